"""Runs the Python functions that `[host] python` names, as a bot's commands without a body."""

from botalk.helpers.supplying import Helpers

__all__ = ["Helpers"]
