"""The checkpoints of a run: when to take one, and which to keep."""

import gc
import time
from bisect import bisect_right, insort
from collections.abc import Collection
from dataclasses import dataclass, field
from operator import attrgetter

from botalk.collector import collector_paused
from botalk.debugging.breakpoints import Breakpoint
from botalk.debugging.debuggees import Copy, Debuggee
from botalk.runtime.hooks import Visited

_turns = attrgetter("turns")
# Until a society has been copied, this is taken to be what each of its agents costs.
_SECONDS_AN_AGENT = 50e-6
# A replay may be slower than the first run, and must not take checkpoints only because of that.
_PATIENCE_IN_REPLAY = 4
# In seconds. Left to itself, the collector lets dropped societies pile up, and then takes seconds over them.
_RESTORING_BETWEEN_COLLECTIONS = 0.6


@dataclass(frozen=True)
class Spacing:
    """Between two checkpoints lie this many seconds of CPU time, and this many times the cost of one."""

    seconds: float = 0.3
    costs: float = 1.5
    # For them all.
    most_bytes: int = 300_000_000


@dataclass(eq=False)
class Checkpoint:
    # As in `Moment`.
    turns: int
    copy: Copy
    # Until the next checkpoint. It may list more than there was, but never less.
    visited: Visited
    # The hits before it, of the breakpoints that have been counted up to here.
    counts: dict[Breakpoint, int] = field(default_factory=dict)


class Timeline:
    def __init__(self, debuggee: Debuggee, spacing: Spacing) -> None:
        self._debuggee, self._spacing = debuggee, spacing
        first = debuggee.copy()
        assert first is not None
        self._checkpoints = [Checkpoint(0, first, Visited())]
        self._furthest = 0
        self._restoring: float = 0
        # The checkpoint that was last passed, and who has come to a site since then, up to now.
        self._passed, self.recent = self._checkpoints[0], Visited()
        # What the last one cost, and for how many agents.
        self._cost, self._agents = _SECONDS_AN_AGENT, 1
        self._passed_at = time.thread_time()

    def latest(self, turns: int, counted: Collection[Breakpoint] = ()) -> Checkpoint:
        """The last that is not after so many turns, and has the counts of these breakpoints."""
        index = bisect_right(self._checkpoints, turns, key=_turns) - 1
        while index and not all(each in self._checkpoints[index].counts for each in counted):
            index -= 1
        return self._checkpoints[index]

    def restore(self, checkpoint: Checkpoint) -> None:
        began = time.thread_time()
        with collector_paused():
            checkpoint.copy.restore()
        self._restoring += time.thread_time() - began
        if self._restoring > _RESTORING_BETWEEN_COLLECTIONS:
            self._restoring = 0
            gc.collect()

    def between_turns(self, turns: int, counts: dict[Breakpoint, int]) -> None:
        """Takes a checkpoint if one is due."""
        latest = self.latest(turns)
        if latest.turns != turns and self._is_due(turns) and not self._debuggee.over:
            latest = self._take(turns, latest) or latest
        if latest.turns == turns:
            latest.counts |= counts
            self._passed.visited.merge(self.recent)
            self._passed, self.recent, self._passed_at = latest, Visited(), time.thread_time()
            self._thin(turns)
        self._furthest = max(self._furthest, turns)

    def visited(self, start: Checkpoint) -> Visited:
        """From that checkpoint to the next, or to now if that is sooner."""
        return self.recent if start is self._passed else start.visited

    def _is_due(self, turns: int) -> bool:
        cost = self._cost * max(1, len(self._debuggee.society.living) / self._agents)
        gap = max(self._spacing.seconds, self._spacing.costs * cost)
        return time.thread_time() - self._passed_at >= gap * (
            1 if turns > self._furthest else _PATIENCE_IN_REPLAY
        )

    def _take(self, turns: int, previous: Checkpoint) -> Checkpoint | None:
        began = time.thread_time()
        with collector_paused():
            copy = self._debuggee.copy()
            cost = time.thread_time() - began
        if copy is None:
            return None
        self._cost, self._agents = cost, max(1, len(self._debuggee.society.living))
        made = Checkpoint(turns, copy, Visited())
        if turns <= self._furthest:
            made.visited.merge(previous.visited)
        insort(self._checkpoints, made, key=_turns)
        return made

    def _thin(self, now: int) -> None:
        """Leaves wider gaps the further they are from now. The first and the last stay."""
        kept = self._checkpoints

        def worth(index: int) -> float:
            return (kept[index + 1].turns - kept[index - 1].turns) / abs(kept[index].turns - now)

        while sum(each.copy.size + each.visited.size for each in kept) > self._spacing.most_bytes:
            spare = [index for index in range(1, len(kept) - 1) if kept[index].turns != now]
            if not spare:
                return
            index = min(spare, key=worth)
            kept[index - 1].visited.merge(kept.pop(index).visited)
