"""An agent's intentions, and its runs that are inside calls, as rows of a snapshot."""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from botalk.report.excerpts import call
from botalk.report.places import Link, Places
from botalk.runtime import Agent
from botalk.runtime.observer import Level, Plan, RunStatus, intention_count, runs_of

_MAX_RUNS = 50
# Of a deeper stack, the middle is left out.
_OUTER_LEVELS, _INNER_LEVELS = 3, 7


class Recorded(NamedTuple):
    rows: dict[str, dict[str, object]]
    left_out: int
    # In bytes, roughly.
    size: int
    # The called plans that the rows show.
    called: set[Plan]


class Runs:
    def __init__(self, places: Places, kind_of: Callable[[int], int | None]) -> None:
        self._places = places
        self._kind_of = kind_of

    def of(self, agent: Agent, room: int) -> Recorded:
        """The triggered runs, then the oldest intentions."""
        runs = (run for run in runs_of(agent) if run.id or run.stack.depth or run.asked)
        rows: dict[str, dict[str, object]] = {}
        called: set[Plan] = set()
        size, total = 0, intention_count(agent)
        for run in runs:
            total += run.id is None
            if len(rows) < _MAX_RUNS and size < room:
                row, levels = self._row(agent, run)
                rows[str(run.id or run.goal)] = row
                size += len(ascii(row))
                called.update(level.plan for level in islice(levels, run.id is None, None))
            elif run.id:
                break
        return Recorded(rows, total - len(rows), size, called)

    def _row(self, agent: Agent, run: RunStatus) -> tuple[dict[str, object], list[Level]]:
        stack, waiting, asked = run.stack, run.waiting, run.asked
        hidden = max(0, len(stack) - _OUTER_LEVELS - _INNER_LEVELS)
        outer, inner = stack[:_OUTER_LEVELS], stack[_OUTER_LEVELS + hidden :]
        receiver, goal = asked or (None, "")
        row: dict[str, object] = {
            "id": run.id,
            "title": call(run.goal, run.arguments),
            "state": "held" if run.held else "waiting" if waiting else "intended",
            "place": self._places.link(run.place),
            "stack": [*map(self._level, outer), *[hidden] * (hidden > 0), *map(self._level, inner)],
        }
        if run.sender != agent.id:
            row["sender"] = run.sender, self._kind_of(run.sender)
        if receiver is not None:
            row["asked"] = receiver, self._kind_of(receiver), call(goal)
        elif waiting:
            row["until"] = waiting.cause()
        return row, outer + inner

    def _level(self, level: Level) -> tuple[str, Link]:
        return call(level.plan.name, level.arguments), self._places.link(level.place)
