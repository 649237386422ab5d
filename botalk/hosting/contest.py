"""The lasting world: its turns, its rounds, and who is in it.

All of it runs in the server's event loop. Members' code runs in workers, and writing to the store in a
thread, so neither can hold up a turn or a request.
"""

import asyncio
import secrets
import time
from collections.abc import Callable
from contextlib import suppress

import msgspec

from botalk.hosting import teams
from botalk.hosting.keeper import Keeper
from botalk.hosting.member import Member, Round
from botalk.hosting.news import News
from botalk.hosting.saved import Result, SavedWorld
from botalk.hosting.store import Entry, Store, StoreError
from botalk.hosting.terms import Terms
from botalk.hosting.upload import Upload
from botalk.worlds.grid.rules import Grid
from botalk.worlds.grid.settings import Settings, settings_from

_IDLE_SECONDS = 0.1
_POLL_SECONDS = 0.03
# How long a turn waits for members who are within their own CPU time.
_PATIENCE_SECONDS = 3
# How much longer a first turn waits, for each society that is starting.
_START_SECONDS = 2


class Contest:
    """Make it inside the event loop. `settings` are those of the file, and `tell` prints for its owner."""

    def __init__(self, store: Store, keeper: Keeper, settings: Settings, tell: Callable[[str], None]) -> None:
        self._store, self._keeper, self._tell = store, keeper, tell
        self.terms = Terms.of(settings.host)
        self.members: dict[int, Member] = {}
        # Counts the changes to what everyone may see. As a journal's, it starts from the clock.
        self.news = News(time.time_ns() // 1000)
        self._ending = asyncio.Event()
        control, saved = store.control(), store.world()
        self._is_paused = control.paused
        if saved is None:
            self._earlier: list[Result] = []
            self._set_up(control.round, settings, _new_seed())
        else:
            self._earlier = saved.results
            self._set_up(saved.round, settings_from(saved.settings), saved.state.seed)
            self.grid.restore(saved.state)
            for gone in saved.members.keys() - store.members().keys():
                teams.remove_team(self.grid, saved.members[gone])
        self._follow_members()
        self._is_unstored = True

    def _set_up(self, number: int, settings: Settings, seed: int) -> None:
        self.round, self.grid = Round(number, msgspec.to_builtins(settings), seed), Grid(settings, seed)

    @property
    def status(self) -> str:
        return "over" if self.grid.over else "paused" if self._is_paused else "running"

    @property
    def results(self) -> list[Result]:
        """Of every round, this one too."""
        return [*self._earlier, Result(self.round.number, self.grid.state.turn, self.grid.state.scores)]

    def member_with(self, token: str) -> Member | None:
        """The store is asked each time, so that a token is good, or void, from the moment that it is said."""
        member_id = self._store.member_with(token)
        if member_id is not None and member_id not in self.members:
            self._follow_members()
        return self.members.get(member_id or 0)

    async def accept(self, member: Member, upload: Upload) -> bool:
        """An upload that has passed its check. Gives whether it is a reload. Raises StoreError."""
        old = None if upload.restart else member.entry
        entry = Entry(upload, old.society if old else secrets.token_hex(8))
        await self._keeper.put_entry(member.id, entry)
        if old and member.has_society:
            member.reload(entry)
            return True
        if member.id in self.members and not self._ending.is_set():
            teams.remove_agents(self.grid, member)
            member.start(entry, self.round)
            self._changed()
        return False

    async def withdraw(self, member: Member) -> None:
        """Raises StoreError."""
        await self._keeper.put_entry(member.id, None)
        member.stop()
        if member.id in self.members:
            teams.remove_agents(self.grid, member)
            self._changed()

    def end(self) -> None:
        self._ending.set()

    async def run(self) -> None:
        """Until `end`, and then it stores the last turn."""
        await self._let_societies_start()
        due = time.monotonic()
        while not self._ending.is_set():
            with suppress(StoreError):
                await self._follow_control()
            is_running = self.status == "running"
            if self._is_unstored and self._keeper.is_due(at_once=not is_running):
                self._begin_storing()
            if is_running:
                # A turn that ran over is made up for, but the next is never cut to less than half.
                due = max(due + self.terms.period, time.monotonic() + self.terms.period / 2)
                await self._turn(due)
            else:
                await self._idle()
        await self._keeper.finish()
        self._begin_storing()
        await self._keeper.finish()

    async def _let_societies_start(self) -> None:
        """So that nobody loses turns to a restart, or begins a round behind the others."""
        starting = self._with_societies()
        deadline = time.monotonic() + _PATIENCE_SECONDS + _START_SECONDS * len(starting)
        while starting and not self._ending.is_set() and time.monotonic() < deadline:
            await asyncio.sleep(_IDLE_SECONDS)
            starting = [each for each in starting if each.is_starting]

    async def _idle(self) -> None:
        await asyncio.sleep(_IDLE_SECONDS)
        self._is_unstored |= self._keeper.is_failing
        for member in self.members.values():
            member.earn()
            member.keys.clear()

    async def _turn(self, due: float) -> None:
        views = teams.views(self.grid, self.members.values())
        awaited = {task: member for member, play in views if (task := member.begin_turn(play))}
        with suppress(TimeoutError):
            await asyncio.wait_for(self._ending.wait(), due - time.monotonic())
        patience = time.monotonic() + _PATIENCE_SECONDS
        while awaited and time.monotonic() < patience:
            _, pending = await asyncio.wait(awaited, timeout=_POLL_SECONDS)
            awaited = {task: awaited[task] for task in pending if awaited[task].deserves_waiting()}
        teams.play_turn(self.grid, self.members.values())
        self._changed()
        if self.grid.over:
            self._tell(f"Round {self.round.number} is over.")

    def _changed(self) -> None:
        self._is_unstored = True
        self.news.announce()

    def _with_societies(self) -> list[Member]:
        return [each for each in self.members.values() if each.has_society]

    def _begin_storing(self) -> None:
        names = {each.id: each.name for each in self.members.values()}
        world = SavedWorld(self.round.number, self.round.settings, self.grid.state, names, self._earlier)
        saves = {each.entry.society: each.begin_saving() for each in self._with_societies() if each.entry}
        self._keeper.begin_storing(world, saves)
        self._is_unstored = False

    async def _follow_control(self) -> None:
        control = self._store.control()
        self._follow_members()
        if control.paused != self._is_paused:
            self._is_paused = control.paused
            self._tell(f"{'Paused' if control.paused else 'Going on'} after turn {self.grid.state.turn:,}.")
            self._changed()
        if control.round > self.round.number:
            await self._keeper.finish()
            self._begin_round(control.round, self._store.settings_asked_for())
            self._begin_storing()
            await self._let_societies_start()

    def _begin_round(self, number: int, settings: Settings) -> None:
        self._earlier = self.results
        self._set_up(number, settings, _new_seed())
        self._tell(f"Round {number} begins.")
        for member in self.members.values():
            self.grid.state.scores[member.name] = 0
            member.journal.notice(f"Round {number} begins.")
            if member.entry:
                member.start(member.entry, self.round)
        self._changed()

    def _follow_members(self) -> None:
        names = self._store.members()
        for gone in [self.members.pop(each) for each in self.members.keys() - names.keys()]:
            gone.stop()
            gone.journal.notice("The host has removed you.")
            teams.remove_team(self.grid, gone.name)
            self._changed()
        for member_id in sorted(names.keys() - self.members.keys()):
            member = self.members[member_id] = Member(member_id, names[member_id], self.terms, self._tell)
            self.grid.state.scores.setdefault(member.name, 0)
            if entry := self._store.entry(member_id):
                minds = self._store.minds(member_id, entry.society, self.round.number)
                member.start(entry, self.round, minds)
                if minds is None:
                    member.journal.notice(
                        "The host restarted before it had stored your agents. They start anew."
                    )
            self._changed()


def _new_seed() -> int:
    return secrets.randbits(48)
