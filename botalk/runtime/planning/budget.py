"""The bound on one search. It counts work, never time, so a search ends alike on every machine."""

from botalk.runtime.limits.meter import spend

# In the meter's units. Whatever a search keeps is charged for as well, so this also bounds its memory.
MAX_SEARCH_WORK = 8_000_000


class Exhausted(Exception):
    """The search has reached its bound."""


class Budget:
    def __init__(self) -> None:
        self._left = MAX_SEARCH_WORK

    def spend(self, work: int) -> None:
        spend(min(work, self._left))
        if work > self._left:
            raise Exhausted
        self._left -= work
