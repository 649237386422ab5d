"""The limits that stop endless loops and endless growth. docs/limits.md states them for users.

They count passes, calls and sizes, never time, so that a simulation is the same on every machine.
"""
