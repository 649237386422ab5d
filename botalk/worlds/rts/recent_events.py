"""What has lately happened to one player's agents, for `!EventsSince`."""

from collections import deque
from collections.abc import Mapping, Sequence
from math import ceil
from typing import Annotated, Any, TypeAlias

import msgspec

from botalk.runtime.values.kinds import FrozenList, FrozenRecord
from botalk.worlds.rts.saved import Number

# A minute.
KEPT_TURNS = 300

# How many turns ago, the agent and its events.
SavedEvents: TypeAlias = list[
    tuple[Annotated[int, msgspec.Meta(ge=0, lt=KEPT_TURNS)], int, list[dict[str, Number | str]]]
]


class RecentEvents:
    def __init__(self) -> None:
        # The current turn first, and within a turn by agent.
        self._turns: deque[dict[int, Sequence[FrozenRecord]]] = deque(
            ({} for _ in range(KEPT_TURNS)), KEPT_TURNS
        )

    def begin_turn(self, player: int, events: Mapping[tuple[int, int], Sequence[FrozenRecord]]) -> None:
        self._turns.appendleft({agent: told for (owner, agent), told in events.items() if owner == player})

    def since(self, agent: int, turn: float, now: int) -> FrozenList:
        """Those of the turns after `turn`, up to and with `now`, oldest first."""
        turns = min(KEPT_TURNS, ceil(now - turn))
        return FrozenList(
            FrozenRecord({**event, "Turn": now - age})
            for age in reversed(range(turns))
            for event in self._turns[age].get(agent, ())
        )

    def save(self) -> SavedEvents:
        saved: list[Any] = [
            (age, agent, [dict(each) for each in told])
            for age, turn in enumerate(self._turns)
            for agent, told in turn.items()
        ]
        return saved

    def restore(self, saved: SavedEvents) -> None:
        for age, agent, told in saved:
            self._turns[age][agent] = [FrozenRecord(each.items()) for each in told]
