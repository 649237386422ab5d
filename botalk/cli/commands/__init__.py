"""One thin file a verb. botalk/cli/verbs.py lists them."""
