"""Searching a bot's numbers: `search` tries candidates, `study` saves them, `judgement` tests the best."""
