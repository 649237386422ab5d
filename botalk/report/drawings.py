"""The marks that agents put on the map with `!Draw`."""

import math

from botalk.report.places import Places
from botalk.report.timeline import Timeline
from botalk.runtime import Agent
from botalk.runtime.observer import Mark, Observer, Place

# At one time: of an agent, and in all.
_MAX_OWN_MARKS = 500
_MAX_MARKS = 2000


class Drawings(Observer):
    """An agent's marks last until it draws in a later turn, dies, or `lifetime` turns have passed."""

    def __init__(self, places: Places) -> None:
        self.snapshots = Timeline(1, max_frames=2000, max_bytes=800_000)
        self.left_out = 0
        # With no game, no game time passes.
        self.lifetime = math.inf
        self._places = places
        # By an agent's id, the turn in which it last drew, and what.
        self._drawn: dict[int, tuple[int, list[tuple[object, ...]]]] = {}
        self._count = 0

    def drew(self, agent: Agent, place: Place | None, mark: Mark) -> None:
        turn, marks = self._drawn.get(agent.id, (None, []))
        if turn != agent.turn:
            self._erase(agent.id)
            marks = []
        if len(marks) < _MAX_OWN_MARKS and self._count < _MAX_MARKS:
            marks.append((self._places.link(place), *mark))
            self._drawn[agent.id] = agent.turn, marks
            self._count += 1
        else:
            self.left_out += 1

    def died(self, agent: Agent) -> None:
        self._erase(agent.id)

    def _erase(self, agent_id: int) -> None:
        self._count -= len(self._drawn.pop(agent_id, (None, []))[1])

    def after_turn(self, turn: int, *, is_last: bool = False) -> None:
        for agent_id in [each for each, (since, _) in self._drawn.items() if turn >= since + self.lifetime]:
            self._erase(agent_id)
        # Snapshots begin with the first mark.
        if (self._drawn or self.snapshots.frames) and (is_last or self.snapshots.is_due(turn)):
            self.snapshots.table("marks").replace(
                {str(each): marks for each, (_, marks) in self._drawn.items()}
            )
            self.snapshots.snapshot(turn)
