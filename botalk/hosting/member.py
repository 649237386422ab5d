"""A member, as the server knows them: their upload, the worker that runs it, and the turns that it loses."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from botalk.hosting.journal import Journal
from botalk.hosting.messages import Load, Look, Play, Played, Reply, Request, Save, Start
from botalk.hosting.store import Entry
from botalk.hosting.terms import Terms
from botalk.hosting.workers import PLAYING, Worker, WorkerEnded

# So many turns' CPU time can be saved up.
_SAVED_TURNS = 5
_TURNS_BETWEEN_NOTICES = 50
# A process that ends this often, each time soon after its start, is not started again.
_MOST_FAILURES = 3
_SOON_SECONDS = 60


class Round(NamedTuple):
    number: int
    settings: dict[str, Any]
    seed: int


class Member:
    def __init__(self, member_id: int, name: str, terms: Terms, warn: Callable[[str], None]) -> None:
        self.id, self.name, self._terms, self._warn = member_id, name, terms, warn
        self.journal = Journal()
        self.entry: Entry | None = None
        # By id, the names of their modules.
        self.agents: dict[int, str] = {}
        self.spent = self.lost_turns = 0
        # The keys that its avatar has yet to obey, one a turn.
        self.keys = deque[str](maxlen=3)
        # Its first worker has neither started nor failed to.
        self.is_starting = False
        self._minds: bytes | None = None
        self._supervisor: asyncio.Task[None] | None = None
        self._worker: Worker | None = None
        self._has_news = asyncio.Event()
        self._is_loading = self._is_overspending = False
        self._playing: asyncio.Task[None] | None = None
        self._played: Played | None = None
        self._cpu_seconds = self._credit = 0.0
        self._turn = self._next_notice = 0

    @property
    def has_society(self) -> bool:
        return self._supervisor is not None and not self._supervisor.done()

    def start(self, entry: Entry, current: Round, minds: bytes | None = None) -> None:
        """In place of any society that it had."""
        self.stop()
        self.entry, self._minds, self.is_starting = entry, minds, True
        self._supervisor = asyncio.create_task(self._supervise(current))

    def reload(self, entry: Entry) -> None:
        self.entry = entry
        self.journal.faults.clear()
        self._has_news.set()

    def stop(self) -> None:
        if self._supervisor is not None:
            self._supervisor.cancel()
        self.entry = self._supervisor = self._worker = self._played = self._playing = self._minds = None
        self.agents, self.spent, self.lost_turns, self._next_notice = {}, 0, 0, 0
        self.is_starting = self._is_overspending = False
        self.journal.faults.clear()

    async def _supervise(self, current: Round) -> None:
        failures = 0
        while failures < _MOST_FAILURES:
            began = time.monotonic()
            try:
                await self._serve(current)
            except WorkerEnded as ending:
                failures = failures + 1 if time.monotonic() - began < _SOON_SECONDS else 1
                # What it held may be what ended it.
                if ending.is_own_doing or failures > 1:
                    self._minds = None
                self._tell_of(ending, gives_up=failures == _MOST_FAILURES)
                self._worker = None
                self.is_starting = False
        self.agents = {}

    def _tell_of(self, ending: WorkerEnded, *, gives_up: bool) -> None:
        if gives_up:
            sequel = f"That makes {_MOST_FAILURES} times, so they are out until you send them again."
        else:
            sequel = "They go on from the last stored turn." if self._minds else "They start anew."
        self.journal.notice(f"Your agents' process {ending}. {sequel}")
        self._warn(f"{self.name}'s process {ending}.")

    async def _serve(self, current: Round) -> None:
        """It ends only by raising WorkerEnded, or by being cancelled."""
        assert self.entry is not None
        worker = await Worker.start(self._terms.process_megabytes, PLAYING)
        ending = asyncio.create_task(worker.ending())
        ending.add_done_callback(lambda _: self._has_news.set())
        try:
            loaded, budget = self.entry.upload, self._terms.budget
            seed = current.seed + self.id
            self._hear(
                await worker.ask(Start(self.name, current.settings, seed, budget, loaded, self._minds))
            )
            self._worker, self._credit = worker, _SAVED_TURNS * self._terms.cpu_seconds
            self.is_starting = False
            while not ending.done():
                if loaded is self.entry.upload:
                    self._has_news.clear()
                    await self._has_news.wait()
                else:
                    loaded, self._is_loading = self.entry.upload, True
                    self._hear(await worker.ask(Load(loaded)))
                    self._is_loading = False
            raise ending.result()
        finally:
            self._is_loading = False
            await worker.stop()

    def _hear(self, reply: Reply) -> None:
        self._cpu_seconds = reply.cpu_seconds
        self._minds = reply.minds or self._minds
        self.journal.add(reply.lines)
        if reply.agents is not None:
            self.agents = reply.agents

    async def _ask(self, worker: Worker | None, request: Request) -> Reply | None:
        """At the member's cost. None if that worker has ended, which the supervisor deals with."""
        if worker is not None:
            with suppress(WorkerEnded):
                reply = await worker.ask(request)
                if worker is self._worker:
                    self._credit -= reply.cpu_seconds - self._cpu_seconds
                    self._hear(reply)
                    return reply
        return None

    def earn(self) -> None:
        """One turn's CPU time."""
        self._credit = min(self._credit + self._terms.cpu_seconds, _SAVED_TURNS * self._terms.cpu_seconds)

    @property
    def is_in_debt(self) -> bool:
        return self._credit < 0

    def begin_turn(self, play: Play) -> asyncio.Task[None] | None:
        """Gives what the world should wait for, while `deserves_waiting`."""
        self._turn = play.turn
        self.earn()
        if self._worker is None:
            return None
        if self._playing is not None and not self._playing.done():
            if not self._is_loading:
                self._lose_turn("they are still at work on an earlier one")
        elif self.is_in_debt:
            self._lose_turn(f"they used more than {self._terms.cpu_seconds * 1000:g} ms of CPU time a turn")
        elif self._played is None:
            self._playing = asyncio.create_task(self._play(self._worker, play))
            return None if self._is_overspending else self._playing
        return None

    async def _play(self, worker: Worker, play: Play) -> None:
        if reply := await self._ask(worker, play):
            self._played, self.spent = reply.played, reply.spent
            self._is_overspending = reply.overspent is not None
            if reply.played is None:
                self._lose_turn(reply.overspent or "")

    def _lose_turn(self, cause: str) -> None:
        self.lost_turns += 1
        if self._turn >= self._next_notice:
            self._next_notice = self._turn + _TURNS_BETWEEN_NOTICES
            total = f" That makes {self.lost_turns:,} in all." if self.lost_turns > 1 else ""
            self.journal.notice(f"Your agents lose turn {self._turn}: {cause.rstrip('.')}.{total}")

    def deserves_waiting(self) -> bool:
        """It is within its own time, so if it is late, that is because the machine is busy."""
        used = self._worker.cpu_seconds() if self._worker else None
        return used is not None and used - self._cpu_seconds < self._terms.cpu_seconds

    def take_played(self) -> Played | None:
        played, self._played = self._played, None
        return played

    def begin_saving(self) -> asyncio.Task[bytes | None]:
        """The minds before any later turn; or earlier ones, in the middle of an overspent turn."""
        return asyncio.create_task(self._save(self._worker))

    async def _save(self, worker: Worker | None) -> bytes | None:
        await self._ask(worker, Save())
        return self._minds

    async def mind(self, agent_id: int) -> bytes | None:
        """As JSON."""
        reply = await self._ask(self._worker, Look(agent_id)) if agent_id in self.agents else None
        return reply.mind if reply else None
