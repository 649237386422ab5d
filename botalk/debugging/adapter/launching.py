"""What the adapter needs of the command line, whose verbs know how to start and end a program."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Protocol

from botalk.debugging.debuggees import Debuggee


class Program(ABC):
    """What a verb would run. It prints as the verb does."""

    debuggee: Debuggee
    # Whether it has a save or a report to write if it is ended early, which can be done only between turns.
    writes_at_end = False

    @abstractmethod
    def conclude(self) -> int:
        """Between turns: does what the verb does after its last, and gives the exit status."""

    @abstractmethod
    def close(self) -> None:
        """Of what it holds besides its debuggee."""


class Launcher(Protocol):
    def verb_for(self, arguments: Sequence[str]) -> tuple[str, list[str]]:
        """The verb and its arguments, for a launch that names only a source file and options."""

    def load(self, verb: str, arguments: Sequence[str]) -> Program: ...

    def explain(self, error: Exception) -> tuple[int, str]:
        """The exit status, and a message for the user."""
