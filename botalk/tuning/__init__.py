"""Searching a bot's numbers: `subject` is the bot, `search` plays candidates, and `study` keeps them."""
