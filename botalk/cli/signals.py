"""Lets a command clean up when it is sent SIGTERM or SIGHUP."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from botalk.cli import status


@contextmanager
def graceful_shutdown() -> Iterator[None]:
    """SIGTERM and SIGHUP end a match as Ctrl-C does, unless they are ignored, as under nohup."""
    numbers = [
        number
        for number in signal.Signals
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) is signal.SIG_DFL
    ]

    def end(number: int, _frame: FrameType | None) -> None:
        # A signal often comes twice, to the process and to its group. The second must not stop the clean-up.
        for each in numbers:
            signal.signal(each, lambda *_: None)
        raise status.Terminated(number)

    try:
        for number in numbers:
            signal.signal(number, end)
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
