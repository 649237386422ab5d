"""A society of agents, as a host program drives it."""

from collections.abc import Mapping

from botalk.runtime.agent import Agent
from botalk.runtime.chance import first_state
from botalk.runtime.copying import freeze, freeze_key
from botalk.runtime.cycle import run_turn, whole_process
from botalk.runtime.module import Module
from botalk.runtime.stage import Stage
from botalk.runtime.values import EXACT, Belief, Value
from botalk.runtime.world import World


class Society:
    """Agents that take turns together in one world. The same programs, world and seed give the same run."""

    def __init__(self, world: World | None = None, *, seed: int = 0) -> None:
        self._stage = Stage(World() if world is None else world)
        self._seed = seed
        self._newcomers: dict[int, Agent] = {}
        self._highest_id = 0
        self._mid_turn = False

    @property
    def turn(self) -> int:
        """The turn under way or last finished; 0 before the first."""
        return self._stage.turn

    @property
    def stopped(self) -> bool:
        """Whether an agent has said `!Stop`."""
        return self._stage.stopped

    @property
    def idle(self) -> bool:
        """Whether nothing more can happen until the host adds, removes or tells an agent."""
        stage = self._stage
        return not (
            self._newcomers or stage.awake or stage.post or stage.dead or stage.timers or stage.perceiving
        )

    @property
    def agents(self) -> list[int]:
        """The ids of its agents, ascending."""
        return sorted([*self._stage.agents, *self._newcomers])

    def add(self, module: Module, *, id: int | None = None) -> int:
        """Adds an agent, which runs its Init sections in the next turn, and gives its id."""
        if not isinstance(module, Module):
            raise TypeError(f"add() needs a Module from botalk.load(), not {type(module).__name__}")
        agent_id = self._highest_id + 1 if id is None else id
        if type(agent_id) is not int or not 0 < agent_id <= EXACT:
            raise ValueError(f"an agent's id is a whole number from 1 to 2**53, not {agent_id!r}")
        if agent_id in self._stage.agents or agent_id in self._newcomers:
            raise ValueError(f"there is already an agent {agent_id}")
        self._highest_id = max(self._highest_id, agent_id)
        self._newcomers[agent_id] = Agent(self._stage, agent_id, module, first_state(self._seed, agent_id))
        return agent_id

    def remove(self, id: int) -> None:
        """Kills an agent: in the next turn it runs its Dying plans, and is gone."""
        self._agent(id)
        if self._newcomers.pop(id, None) is None:
            self._stage.dead.add(id)

    def tell(
        self,
        id: int,
        name: str,
        key: str | float,
        data: Mapping[str, object] | None = None,
        *,
        believe_true: bool = True,
    ) -> None:
        """Sends an agent a belief, which it stores in the next turn's Mail step."""
        self._agent(id)
        if not isinstance(name, str) or not isinstance(data, Mapping | None):
            raise TypeError("a belief has a string for its name and a mapping for its data")
        told = Belief(freeze(name), freeze_key(key), dict(freeze(data or {})), bool(believe_true), id)
        self._stage.post.setdefault(id, []).append(told)

    def beliefs(self, id: int, name: str) -> dict[Value, Belief]:
        """A frozen copy of an agent's beliefs of one name, by key, oldest first."""
        return {key: freeze(held) for key, held in self._agent(id).beliefs.get(name, {}).items()}

    def step(self) -> None:
        """Runs one turn. An exception from the world, other than `Fault`, passes out and ends the society."""
        with whole_process():
            if self._mid_turn:
                raise RuntimeError("this society is in the middle of a turn, or an exception ended one")
            self._mid_turn = True
            newcomers = [self._newcomers[agent_id] for agent_id in sorted(self._newcomers)]
            self._newcomers = {}
            run_turn(self._stage, newcomers)
            self._mid_turn = False

    def _agent(self, agent_id: int) -> Agent:
        agent = self._stage.agents.get(agent_id) or self._newcomers.get(agent_id)
        if agent is None:
            raise KeyError(f"there is no agent {agent_id!r}")
        return agent
