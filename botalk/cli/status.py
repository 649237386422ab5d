"""Exit statuses, and the exceptions that end a command."""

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


class Terminated(KeyboardInterrupt):
    """SIGTERM or SIGHUP arrived. As a KeyboardInterrupt, it gets the same clean-up as Ctrl-C."""

    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.number = number
