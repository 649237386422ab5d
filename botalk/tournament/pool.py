"""Playing many fixtures at once on this machine.

concurrent.futures will not do: one dead worker breaks its whole pool, and workers outlive a killed parent.
"""

import os
import signal
import subprocess
import sys
import time
from collections import deque
from collections.abc import Generator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Pipe, wait

from botalk.tournament.fixture import Fixture, Played

# How long workers have to close their games.
_GRACE_SECONDS = 10


@dataclass(frozen=True)
class Failure:
    reason: str


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def play_all(fixtures: Mapping[str, Fixture], jobs: int) -> Generator[tuple[str, Played | Failure]]:
    """Gives each outcome as it arrives, under its fixture's key. Closing the generator ends the workers."""
    waiting = deque(fixtures)
    busy: dict[_Worker, str] = {}
    workers: list[_Worker] = []
    try:
        while waiting or busy:
            while waiting and len(busy) < jobs:
                if len(workers) == len(busy):
                    workers.append(_Worker())
                worker = next(each for each in workers if each not in busy)
                busy[worker] = key = waiting.popleft()
                worker.give(fixtures[key])
            ready = wait([worker.connection for worker in busy])
            for worker in [each for each in busy if each.connection in ready]:
                outcome = worker.outcome()
                if isinstance(outcome, Failure):
                    # Whatever went wrong must not touch the next match.
                    _end([worker])
                    workers.remove(worker)
                yield busy.pop(worker), outcome
    finally:
        _end(workers)


class _Worker:
    def __init__(self) -> None:
        self.connection, theirs = Pipe()
        with theirs:
            # -P, or a module that `botalk compile` left in this folder could hide one of Python's own.
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "botalk.tournament.worker", str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                # Ctrl-C is for the parent alone, which would otherwise report failed matches.
                start_new_session=True,
            )

    def give(self, fixture: Fixture) -> None:
        # If it has died, `outcome` will say how.
        with suppress(OSError):
            self.connection.send(fixture)

    def outcome(self) -> Played | Failure:
        try:
            outcome: Played | Failure = self.connection.recv()
        except (EOFError, OSError):
            _end([self])
            status = self.process.returncode
            if status < 0:
                return Failure(f"its worker was ended by signal {-status} ({signal.strsignal(-status)})")
            return Failure(f"its worker exited with status {status}")
        return outcome


def _end(workers: list[_Worker]) -> None:
    deadline = time.monotonic() + _GRACE_SECONDS
    try:
        for worker in workers:
            worker.connection.close()
        for worker in workers:
            with suppress(subprocess.TimeoutExpired):
                worker.process.wait(max(0, deadline - time.monotonic()))
    finally:
        for worker in workers:
            worker.process.kill()
            worker.process.wait()
