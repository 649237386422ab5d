"""A grid with one society in it, as `--world grid` has."""

from collections.abc import Mapping
from typing import Any

import msgspec

from botalk.runtime import Agent, Command, Society
from botalk.runtime.hooks import ObservableSociety
from botalk.worlds.grid.model import Body, State
from botalk.worlds.grid.picture import picture_of
from botalk.worlds.grid.rules import Grid
from botalk.worlds.grid.senses import SensingWorld, act_of, has_body
from botalk.worlds.grid.settings import START, Settings
from botalk.worlds.rts.game import SetupError


class GridWorld(SensingWorld):
    def __init__(self, settings: Settings, seed: int) -> None:
        self._grid = Grid(settings, seed)
        super().__init__(self._grid.terrain)
        self._society: ObservableSociety | None = None
        self._bodies: dict[int, Body] = {}
        self._admitted_turn = 0

    def join(self, society: Society) -> None:
        assert isinstance(society, ObservableSociety)
        self._society = society

    @property
    def over(self) -> bool:  # type: ignore[override]
        return self._grid.over

    @property
    def view(self) -> Grid:
        return self._grid

    def body_of(self, agent: Agent) -> Body | None:
        self._admit()
        return self._bodies.get(agent.id)

    def end_turn(self, orders: list[Command]) -> None:
        assert self._society is not None
        self._admit()
        bodies, living = self._bodies, self._society.living
        acts = {order.agent.id: act_of(order) for order in orders}
        self._grid.play(
            [(bodies[each], act) for each, act in acts.items()],
            [(bodies[each], text) for each, text in self.said.items() if each in bodies],
        )
        self.said = {}
        for each in [each for each in bodies if each not in living]:
            self._grid.leave(bodies.pop(each))

    def figures(self) -> Mapping[str, float]:
        return dict(self._grid.scores)

    def picture(self) -> dict[str, Any]:
        return picture_of(self._grid)

    def save_state(self) -> object:
        return msgspec.to_builtins(self._grid.state)

    def restore_state(self, state: Any) -> None:
        self._grid.restore(msgspec.convert(state, State))
        self._bodies = {body.id: body for team in self._grid.state.bodies.values() for body in team.values()}
        self._admitted_turn, self.said = 0, {}

    def _admit(self) -> None:
        """Gives bodies to all of this turn's newcomers at once, so that each of them sees the others."""
        assert self._society is not None
        if self._admitted_turn != self._society.turn:
            self._admitted_turn = self._society.turn
            for agent in self._society.living.values():
                if agent.id not in self._bodies and has_body(agent):
                    self._enter(agent)

    def _enter(self, agent: Agent) -> None:
        team = self._team_of(agent)
        start = self.terrain.start_of(team, agent.id)
        if start is None:
            raise SetupError(
                f"{agent} has nowhere to start: add {agent.name} to a team's `modules`, "
                f"or an {START!r} to the map"
            )
        self._bodies[agent.id] = Body(team, agent.id, start)
        self._grid.enter(self._bodies[agent.id])

    def _team_of(self, agent: Agent) -> str:
        assert self._society is not None
        for name, team in self._grid.settings.teams.items():
            if agent.name in team.modules:
                return name
        if agent.parent in self._bodies:
            return self._bodies[agent.parent].team
        parent = self._society.living.get(agent.parent, agent)
        return agent.name if parent is agent else self._team_of(parent)
