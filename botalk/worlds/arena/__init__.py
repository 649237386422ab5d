"""The arena: a small deterministic RTS that needs nothing installed, behind the same contract as 0 A.D."""
