"""Agents and their reasoning cycle: beliefs, plans, perceptions, mail, and the steps of a turn.

agent.py and state.py hold the data, and the other files are functions on it. `me` is always the agent.
"""
