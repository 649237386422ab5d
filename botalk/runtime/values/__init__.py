"""Botalk's values, and what its operators do with them. Nothing here knows what an agent is."""
