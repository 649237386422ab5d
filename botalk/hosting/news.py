"""A count of changes, on which long polls wait."""

import asyncio
from contextlib import suppress


class News:
    def __init__(self, number: int) -> None:
        self.number = number
        self._changed = asyncio.Event()

    def announce(self, count: int = 1) -> None:
        self.number += count
        self._changed.set()
        self._changed = asyncio.Event()

    async def after(self, number: int, seconds: float) -> None:
        """Returns once the count differs from that, or the time is up."""
        if number == self.number:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._changed.wait()
