"""Does many tasks at once on this machine, in worker processes that each take one at a time.

It uses multiprocessing's processes and pipes directly. The ready-made pools will not do: they cannot stop a
match so that its game is closed, and they outlive a killed parent.
"""

import multiprocessing
import os
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Mapping
from contextlib import ExitStack, chdir, suppress
from dataclasses import dataclass
from multiprocessing import resource_tracker
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any, TypeVar

from botalk.batch.worker import serve

Spec = TypeVar("Spec")
Outcome = TypeVar("Outcome")
# A forked worker would hold the lock on the results file, and a copy of SWI-Prolog.
_SPAWN = multiprocessing.get_context("spawn")
# Windows cannot wait on more pipes at once.
_MOST_WORKERS = 61 if sys.platform == "win32" else sys.maxsize
# How long workers have to close their games.
_GRACE_SECONDS = 10


@dataclass(frozen=True)
class Failure:
    """Why a task could not be done. A worker that gives one gets no more tasks."""

    reason: str


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def call_all(
    function: Callable[[Spec], Outcome], specs: Mapping[str, Spec], jobs: int
) -> Generator[tuple[str, Outcome | Failure]]:
    """Gives each outcome as it arrives, under its spec's key. Closing the generator ends the workers."""
    waiting = deque(specs)
    busy: dict[_Worker, str] = {}
    workers: list[_Worker] = []
    try:
        while waiting or busy:
            while waiting and len(busy) < min(jobs, _MOST_WORKERS):
                if len(workers) == len(busy):
                    workers.append(_Worker(function))
                worker = next(each for each in workers if each not in busy)
                busy[worker] = key = waiting.popleft()
                worker.give(specs[key])
            ready = wait([worker.connection for worker in busy])
            for worker in [each for each in busy if each.connection in ready]:
                outcome = worker.outcome()
                if isinstance(outcome, Failure):
                    # Whatever went wrong must not touch the next task.
                    _end([worker])
                    workers.remove(worker)
                yield busy.pop(worker), outcome
    finally:
        _end(workers)


class _Worker:
    def __init__(self, function: Callable[[Any], object]) -> None:
        self.connection, theirs = _SPAWN.Pipe()
        self.process = _SPAWN.Process(target=serve, args=(function, theirs, Path.cwd()), daemon=True)
        # Python imports first from the folder it starts in, where a compiled agent could hide a module.
        with theirs, chdir(Path(__file__).parent), ExitStack() as stack:
            if sys.platform != "win32":
                # The worker inherits a blocked Ctrl-C, which covers the time until it can ignore the signal.
                # multiprocessing's own helper process is started first, because that unblocks it.
                resource_tracker.ensure_running()
                mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
                stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
            self.process.start()

    def give(self, spec: object) -> None:
        # If it has died, `outcome` will say how.
        with suppress(OSError):
            self.connection.send(spec)

    def outcome(self) -> Any:
        try:
            return self.connection.recv()
        except (EOFError, OSError):
            _end([self])
            status = self.process.exitcode or 0
            if status < 0:
                return Failure(f"its worker was ended by signal {-status} ({signal.strsignal(-status)})")
            return Failure(f"its worker exited with status {status}")


def _end(workers: list[_Worker]) -> None:
    deadline = time.monotonic() + _GRACE_SECONDS
    try:
        for worker in workers:
            worker.connection.close()
        for worker in workers:
            worker.process.join(max(0, deadline - time.monotonic()))
    finally:
        for worker in workers:
            worker.process.kill()
            worker.process.join()
