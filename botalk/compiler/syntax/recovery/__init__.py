"""Reading on after a syntax error, so that one pass reports every mistake in a file."""
