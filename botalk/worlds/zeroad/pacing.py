"""Keeping steps to the wall clock."""

import time
from collections.abc import Callable

# After a longer hold-up, the rest is given up, or the game would race.
_MOST_SECONDS_MADE_UP = 0.4


class Pacer:
    """A step is due an interval after the last was due, so the time that it or the bot takes adds nothing."""

    def __init__(
        self, clock: Callable[[], float] = time.monotonic, sleep: Callable[[float], None] = time.sleep
    ) -> None:
        self._clock, self._sleep = clock, sleep
        self._due: float | None = None

    def wait(self, interval: float) -> None:
        now = self._clock()
        self._due = now if self._due is None else max(self._due + interval, now - _MOST_SECONDS_MADE_UP)
        self._sleep(max(0, self._due - now))
