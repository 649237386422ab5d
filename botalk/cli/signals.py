"""Lets a command clean up, or finish what it is doing, when it is sent a signal."""

import os
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

from botalk.cli import status

_ENDING = ("SIGTERM", "SIGHUP")
# One Ctrl-C may come twice in this time, to the process and to its group, or through a launcher.
_ECHO_SECONDS = 0.02


@contextmanager
def graceful_shutdown() -> Iterator[None]:
    """SIGTERM and SIGHUP end a match as Ctrl-C does, unless they are ignored, as under nohup."""
    numbers = [
        number
        for number in signal.Signals
        if number.name in _ENDING and signal.getsignal(number) is signal.SIG_DFL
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


@contextmanager
def deferred_signals() -> Iterator[Callable[[], bool]]:
    """Holds Ctrl-C, SIGTERM and SIGHUP back until its end. Gives a function that says whether one has come.

    A Ctrl-C after that leaves at once.
    """
    came: list[tuple[int, float]] = []

    def hold(number: int, _frame: FrameType | None) -> None:
        if came and number == signal.SIGINT and time.monotonic() > came[0][1] + _ECHO_SECONDS:
            os._exit(status.INTERRUPTED)
        came.append((number, time.monotonic()))

    with graceful_shutdown():
        handlers = {
            number: handler
            for number in signal.Signals
            if number.name in ("SIGINT", *_ENDING) and callable(handler := signal.getsignal(number))
        }
        try:
            for number in handlers:
                signal.signal(number, hold)
            yield lambda: bool(came)
        finally:
            for number, handler in handlers.items():
                signal.signal(number, handler)
        if came:
            signal.raise_signal(came[0][0])
