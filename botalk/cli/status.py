"""Exit statuses, and the exceptions that end a command."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

FINE = 0
# Errors in the program, or faults that it did not handle.
FAILED = 1
# Wrong usage, a missing tool, or anything else that kept the command from doing its job.
REFUSED = 2
# As a shell reports death by a signal: this, plus the signal's number.
SIGNALLED = 128
INTERRUPTED = 130
CLOSED_PIPE = 141


class Refusal(Exception):
    """The command cannot do as it was asked. The user sees only this one-line message, and status 2."""


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns a failure to write that file into a Refusal."""
    try:
        yield
    except OSError as error:
        raise Refusal(f"cannot write {path}: {error.strerror}") from error


class Terminated(KeyboardInterrupt):
    """SIGTERM or SIGHUP arrived. As a KeyboardInterrupt, it gets the same clean-up as Ctrl-C."""

    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.number = number
