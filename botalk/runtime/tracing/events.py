"""The lines of a trace. docs/debugging.md lists the kinds, and the fields of each."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from botalk.runtime.observer import Agent, Place, run_in_hand


@dataclass(frozen=True, slots=True)
class Event:
    # None for what is said of the whole run.
    agent: Agent | None
    kind: str
    # For a person to read, after the kind.
    text: str
    place: Place | None
    fields: dict[str, object]
    # The id of the intention that it belongs to, and how many called plans its run is inside.
    intention: int | None = None
    depth: int = 0


class Log:
    """Where events go, and whose are wanted."""

    def __init__(self, output: Callable[[Event], None], only: Collection[int | str]) -> None:
        """`only` has ids and module names, or is empty for all."""
        self._output = output
        self.only = frozenset(only)

    def follows(self, me: Agent) -> bool:
        only = self.only
        return not only or me.id in only or any(each.name in only for each in me.module.lineage)

    def write(
        self,
        me: Agent | None,
        kind: str,
        text: str,
        place: Place | None,
        depth: int | None = None,
        /,
        **fields: object,
    ) -> None:
        """With no `depth`, the event has that of its run."""
        if me is None or self.follows(me):
            self.write_anyway(me, kind, text, place, depth, fields)

    def write_anyway(
        self,
        me: Agent | None,
        kind: str,
        text: str,
        place: Place | None,
        depth: int | None,
        fields: dict[str, object],
    ) -> None:
        """Even if that agent is not followed."""
        run = me and run_in_hand(me)
        if depth is None:
            depth = run.stack.depth if run else 0
        self._output(Event(me, kind, text, place, fields, run.id if run else None, depth))
