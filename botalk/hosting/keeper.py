"""The server's writes to its store, in a thread, so that a slow or full disk does not stop the world."""

import asyncio
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec

from botalk.hosting.limits import STEP_SECONDS
from botalk.hosting.saved import SavedWorld
from botalk.hosting.store import Entry, Store, StoreError

_EVERY_SECONDS = 5


class Keeper:
    def __init__(self, folder: Path, tell: Callable[[str], None]) -> None:
        self._store, self._tell = Store(folder), tell
        self._thread = ThreadPoolExecutor(1)
        self._storing: asyncio.Task[None] | None = None
        self._last_began = -float(_EVERY_SECONDS)
        self.is_failing = False

    def close(self) -> None:
        self._thread.shutdown()
        self._store.close()

    async def put_entry(self, member: int, entry: Entry | None) -> None:
        """Raises StoreError."""
        await asyncio.wrap_future(self._thread.submit(self._store.put_entry, member, entry))

    def is_due(self, *, at_once: bool) -> bool:
        if self._storing is not None and not self._storing.done():
            return False
        return (at_once and not self.is_failing) or time.monotonic() >= self._last_began + _EVERY_SECONDS

    def begin_storing(self, world: SavedWorld, saves: Mapping[str, asyncio.Task[bytes | None]]) -> None:
        """The world as it is now, with the minds that these give, in one transaction."""
        self._last_began = time.monotonic()
        self._storing = asyncio.create_task(self._put_turn(msgspec.json.encode(world), world.round, saves))

    async def finish(self) -> None:
        if self._storing is not None:
            await self._storing

    async def _put_turn(
        self, world: bytes, number: int, saves: Mapping[str, asyncio.Task[bytes | None]]
    ) -> None:
        if saves:
            await asyncio.wait(saves.values(), timeout=STEP_SECONDS)
        # A society that gives none keeps its earlier minds.
        minds = {society: data for society, save in saves.items() if save.done() and (data := save.result())}
        try:
            await asyncio.wrap_future(self._thread.submit(self._store.put_turn, world, number, minds))
        except StoreError as error:
            if not self.is_failing:
                self._tell(f"Warning: {error}. The world goes on, but a restart would lose its latest turns.")
            self.is_failing = True
        else:
            if self.is_failing:
                self._tell("The world is being stored again.")
            self.is_failing = False
