"""The host's end of a worker, the process in which a member's source is compiled or run."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from typing import Self

import msgspec
import psutil

from botalk.hosting.limits import SILENCE_SECONDS
from botalk.hosting.messages import LENGTH, OUT_OF_MEMORY, Reply, Request, framed

# Niceness. The server comes first, then the members' turns. A check is last, but must not starve.
PLAYING, CHECKING = 2, 5
_REPLY = msgspec.msgpack.Decoder(Reply)


class WorkerEnded(Exception):
    """The message completes "the process ...". `is_own_doing` says that it passed a limit."""

    def __init__(self, message: str, *, is_own_doing: bool = False) -> None:
        super().__init__(message)
        self.is_own_doing = is_own_doing


class Worker:
    def __init__(self, process: asyncio.subprocess.Process, megabytes: int) -> None:
        self._process, self._megabytes = process, megabytes
        self._one_at_a_time = asyncio.Lock()
        self._was_silent = False
        self._usage: psutil.Process | None = None

    @classmethod
    async def start(cls, megabytes: int, niceness: int) -> Self:
        """Raises WorkerEnded."""
        try:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "botalk.hosting.worker", str(megabytes)),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=None if os.environ.get("BOTALK_DEBUG") == "1" else asyncio.subprocess.DEVNULL,
                # Ctrl-C must not reach it, since the host then wants its minds.
                process_group=0,
                # The names of a member's files must lead to the same paths wherever the host is started.
                cwd="/",
                limit=1 << 20,
            )
        except OSError as error:
            raise WorkerEnded(f"could not start: {error.strerror}") from error
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, os.getpriority(os.PRIO_PROCESS, 0) + niceness)
        return cls(process, megabytes)

    async def ask(self, request: Request) -> Reply:
        """Raises WorkerEnded. If it is cancelled, the worker is of no more use."""
        requests, replies = self._process.stdin, self._process.stdout
        assert requests is not None and replies is not None
        async with self._one_at_a_time:
            try:
                async with asyncio.timeout(SILENCE_SECONDS):
                    if not requests.is_closing():
                        requests.write(framed(request))
                    (length,) = LENGTH.unpack(await replies.readexactly(LENGTH.size))
                    return _REPLY.decode(await replies.readexactly(length))
            except TimeoutError:
                self._was_silent = True
                self.kill()
            except asyncio.IncompleteReadError:
                pass
            raise await self.ending()

    async def ending(self) -> WorkerEnded:
        """Waits for it."""
        status = await self._process.wait()
        if status == OUT_OF_MEMORY:
            return WorkerEnded(f"passed its limit of {self._megabytes:,} MB", is_own_doing=True)
        if status == -signal.SIGPROF or self._was_silent:
            return WorkerEnded("passed its limit on time", is_own_doing=True)
        if status < 0:
            return WorkerEnded(f"was ended by {signal.Signals(-status).name}")
        return WorkerEnded(f"ended with status {status}")

    def cpu_seconds(self) -> float | None:
        """All that it has used so far; None if it is stopped or gone."""
        with suppress(psutil.Error):
            self._usage = usage = self._usage or psutil.Process(self._process.pid)
            with usage.oneshot():
                if usage.status() not in (psutil.STATUS_STOPPED, psutil.STATUS_ZOMBIE):
                    return sum(usage.cpu_times()[:2])
        return None

    def kill(self) -> None:
        # `Process.kill` would race with asyncio to collect the status of one that has just ended.
        if self._process.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self._process.pid, signal.SIGKILL)

    async def stop(self) -> None:
        self.kill()
        try:
            await self._process.wait()
        except asyncio.CancelledError:
            # The server is ending. Its event loop must outlive the process, to close the pipes.
            await self._process.wait()
            raise
