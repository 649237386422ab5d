"""Bots, and the matches that they play."""
