"""How a command ends."""

FINE = 0
# Errors in the program, or faults that it did not handle.
FAILED = 1
# Wrong usage, a missing tool, or anything else that kept the command from doing its job.
REFUSED = 2
# As a shell reports death by SIGINT and by SIGPIPE.
INTERRUPTED = 130
CLOSED_PIPE = 141


class Refusal(Exception):
    """The command cannot do as it was asked. Its one line is all that the user sees."""
