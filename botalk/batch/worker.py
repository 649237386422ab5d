"""A worker process of the pool. It calls a function with each spec that it is sent, until its pipe closes.

The system closes the pipe even if the parent is killed. A thread watches for that, and raises SystemExit in
the main thread by a signal, so that a match under way closes its game.
"""

import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from queue import SimpleQueue
from types import FrameType
from typing import Any


class _Ended(SystemExit):
    """A plain SystemExit within a bot's helper would be taken for the helper's own, which is a fault."""


def serve(function: Callable[[Any], object], connection: Connection, folder: Path) -> None:
    # The terminal's signals are for the parent alone, which would otherwise report failed tasks.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.setsid()
    signal.signal(signal.SIGTERM, _exit)
    os.chdir(folder)
    specs: SimpleQueue[object] = SimpleQueue()
    threading.Thread(target=_listen, args=(connection, specs, threading.get_ident()), daemon=True).start()
    while spec := specs.get():
        with suppress(OSError):
            connection.send(function(spec))


def _listen(connection: Connection, specs: SimpleQueue[object], main_thread: int) -> None:
    try:
        with suppress(EOFError, OSError):
            while True:
                specs.put(connection.recv())
    finally:
        if sys.platform == "win32":
            # No signal cuts a wait short there, so an idle main thread needs waking too.
            signal.raise_signal(signal.SIGTERM)
            specs.put(None)
        else:
            signal.pthread_kill(main_thread, signal.SIGTERM)


def _exit(number: int, _frame: FrameType | None) -> None:
    # A second signal must not cut the closing of the game short.
    signal.signal(number, lambda *_: None)
    raise _Ended(128 + number)
