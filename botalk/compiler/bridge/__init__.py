"""All that talks to SWI-Prolog."""
