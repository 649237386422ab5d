"""A society of agents, as a host program drives it."""

import time
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING

from botalk.runtime.agent import Agent
from botalk.runtime.chance import first_state
from botalk.runtime.copying import freeze, freeze_key
from botalk.runtime.cycle import Step, steps_of_turn, whole_process
from botalk.runtime.mail import Reference, _open_forget
from botalk.runtime.module import Module
from botalk.runtime.spawning import numbered, tell_parent
from botalk.runtime.stage import Stage
from botalk.runtime.values import EXACT, Belief, Value
from botalk.runtime.world import World

if TYPE_CHECKING:
    from botalk.runtime.reloading.renewal import Renewal


class Society:
    """Agents that take turns together in one world. The same programs, world and seed give the same run."""

    def __init__(self, world: World | None = None, *, seed: int = 0, first_id: int = 1) -> None:
        _check_id(first_id)
        self._stage = Stage(World() if world is None else world)
        self._seed = seed
        self._newcomers: dict[int, Agent] = {}
        self._highest_id = first_id - 1
        self._renewal: Renewal | None = None
        # What a spawned module runs as. A match adds the modules that all of a bot's agents have.
        self._outfit: Callable[[Module], Module] = lambda module: module
        self._stepping = False
        # What is left of a paused turn, one agent to a step, and what the host has told since the pause.
        self._rest: Iterator[Step] | None = None
        self._held: list[tuple[int, object]] = []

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
        """Whether nothing more can happen until the host adds, removes, tells or reloads."""
        return self._stage.at_rest and not (self._newcomers or self._renewal or self.paused)

    @property
    def paused(self) -> bool:
        """Whether a turn has run out of time, and waits for the next `step`."""
        return self._rest is not None and not self._stepping

    @property
    def agents(self) -> list[int]:
        """The ids of its agents, ascending."""
        return sorted([*self._stage.agents, *self._newcomers])

    def add(self, module: Module, *, id: int | None = None) -> int:
        """Adds an agent, which runs its Init sections in the next turn, and gives its id."""
        _check_module("add", module)
        agent_id = self._highest_id + 1 if id is None else id
        _check_id(agent_id)
        if agent_id in self._stage.agents or agent_id in self._newcomers:
            raise ValueError(f"there is already an agent {agent_id}")
        self._admit(agent_id, module)
        return agent_id

    def _admit(self, agent_id: int, module: Module, parent: int = 0) -> None:
        stage, chance = self._stage, first_state(self._seed, agent_id)
        self._highest_id = max(self._highest_id, agent_id)
        self._newcomers[agent_id] = Agent(stage, agent_id, stage.newest(module), chance, parent)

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
        self._post(id, told)

    def forget(self, id: int, name: str, key: str | float | None = None) -> None:
        """Has an agent remove a belief, or all of that name, in the next turn's Mail step."""
        self._agent(id)
        if not isinstance(name, str):
            raise TypeError("a belief has a string for its name")
        about = Reference(freeze(name), *([] if key is None else [freeze_key(key)]))
        self._post(id, (_open_forget, id, about))

    def _post(self, agent_id: int, letter: object) -> None:
        if self.paused:
            # Its place among the agents' own mail must not depend on where the pause fell.
            self._held.append((agent_id, letter))
        else:
            self._stage.post.setdefault(agent_id, []).append(letter)

    def beliefs(self, id: int, name: str) -> dict[Value, Belief]:
        """A frozen copy of an agent's beliefs of one name, by key, oldest first."""
        return {key: freeze(held) for key, held in self._agent(id).beliefs.get(name, {}).items()}

    def reload(self, *modules: Module) -> None:
        """From the next turn, agents run these in place of the modules that came from the same files."""
        from botalk.runtime.reloading.renewal import Renewal

        for module in modules:
            _check_module("reload", module)
        self._renewal = Renewal(self._stage, modules, self._renewal)
        if self._stage.tracer is not None:
            self._stage.tracer.follow(modules)

    def step(self, *, seconds: float | None = None) -> bool:
        """Runs one turn, or the rest of a paused one. Gives False if it has paused after so many seconds.

        An exception from the world, other than `Fault`, passes out and ends the society.
        """
        if seconds is not None and not seconds >= 0:
            raise ValueError(f"a time slice is 0 seconds or more, not {seconds!r}")
        with whole_process():
            if self._stepping:
                raise RuntimeError("this society is in the middle of a turn, or an exception ended one")
            self._stepping = True
            if seconds is None:
                for work, agents in self._rest or self._begin_turn():
                    if agents:
                        work(agents)
            elif not self._finishes_within(seconds):
                self._stepping = False
                return False
            self._end_turn()
            self._stepping = False
            return True

    def _begin_turn(self) -> Iterator[Step]:
        newcomers = [self._newcomers[agent_id] for agent_id in sorted(self._newcomers)]
        renewal, self._renewal, self._newcomers = self._renewal, None, {}
        return steps_of_turn(self._stage, newcomers, renewal)

    def _finishes_within(self, seconds: float) -> bool:
        deadline = time.perf_counter() + seconds
        if self._rest is None:
            self._rest = ((work, [agent]) for work, agents in self._begin_turn() for agent in agents)
        for work, agent in self._rest:
            work(agent)
            if time.perf_counter() >= deadline:
                return False
        return True

    def _end_turn(self) -> None:
        stage = self._stage
        if stage.births:
            for child, parent, module in numbered(stage.births, self._highest_id + 1):
                self._admit(child, self._outfit(stage.newest(module)), parent)
                tell_parent(stage, parent, child, module)
            stage.births = []
        orders, stage.orders = stage.orders, []
        stage.world.end_turn(orders)
        if self._rest is not None:
            for agent_id, letter in self._held:
                self._post(agent_id, letter)
            self._rest, self._held = None, []

    def _agent(self, agent_id: int) -> Agent:
        agent = self._stage.agents.get(agent_id) or self._newcomers.get(agent_id)
        if agent is None:
            raise KeyError(f"there is no agent {agent_id!r}")
        return agent


def _check_id(agent_id: object) -> None:
    if type(agent_id) is not int or not 0 < agent_id <= EXACT:
        raise ValueError(f"an agent's id is a whole number from 1 to 2**53, not {agent_id!r}")


def _check_module(method: str, module: object) -> None:
    if not isinstance(module, Module):
        raise TypeError(f"{method}() needs a Module from botalk.load(), not {type(module).__name__}")
