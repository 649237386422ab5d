"""Watching a society without changing what it does. Nothing here is loaded unless a trace is asked for."""
