"""The worlds that bots play in: the built-in arena, 0 A.D., and what the two share."""
