"""Holding a whole society to a budget of work, agents and memory. docs/limits.md states the rules."""
