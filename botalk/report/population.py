"""The living agents, and which of them a report follows."""

from itertools import chain, islice, zip_longest

from botalk.report.places import Places
from botalk.runtime import Agent, Module

MAX_AGENTS = 1000
_MAX_REMEMBERED = 20_000


class Population:
    def __init__(self, places: Places) -> None:
        self.living: dict[int, Agent] = {}
        self.most = 0
        self._places = places
        # None while a birth or a death has made it out of date.
        self._followed: dict[int, Agent] | None = {}
        # The kinds of those who were followed, since beliefs and messages outlive their senders.
        self._remembered: dict[int, int] = {}

    def add(self, agent: Agent) -> None:
        self.living[agent.id] = agent
        self.most = max(self.most, len(self.living))
        self._followed = None

    def remove(self, agent: Agent) -> None:
        del self.living[agent.id]
        self._followed = None

    def expect(self, agent_id: int, module_name: str) -> None:
        """A child's parent is sent news from it before it is born."""
        self._remembered[agent_id] = self._places.kind(module_name)

    def kind_of(self, agent_id: int) -> int | None:
        agent = self.living.get(agent_id)
        return self._remembered.get(agent_id) if agent is None else self._places.kind(agent.module)

    @property
    def followed(self) -> dict[int, Agent]:
        """Of too many agents, the oldest of each module in turn."""
        if self._followed is None:
            by_module: dict[Module, list[Agent]] = {}
            for agent in self.living.values():
                by_module.setdefault(agent.module, []).append(agent)
            in_turn = filter(None, chain.from_iterable(zip_longest(*by_module.values())))
            self._followed = {agent.id: agent for agent in islice(in_turn, MAX_AGENTS)}
            if len(self._remembered) > _MAX_REMEMBERED:
                forgotten = len(self._remembered) - _MAX_REMEMBERED // 2
                self._remembered = dict(islice(self._remembered.items(), forgotten, None))
            self._remembered |= {each.id: self._places.kind(each.module) for each in self._followed.values()}
        return self._followed
