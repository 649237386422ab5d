"""A society of agents, as a host program drives it."""

import os
import time
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import TYPE_CHECKING, Any, Self

from botalk.collector import collector_paused
from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.births import numbered, tell_parent
from botalk.runtime.bdi.cycle import Step, steps_of_turn
from botalk.runtime.bdi.exclusive import Exclusive
from botalk.runtime.bdi.messages import Mail, Message, Reference
from botalk.runtime.bdi.rule_base import RuleBase
from botalk.runtime.bdi.state import SocietyState
from botalk.runtime.builtins.rng import first_state
from botalk.runtime.errors import SaveError, reading_save
from botalk.runtime.interrupts import DeferredInterrupt
from botalk.runtime.limits.meter import meter
from botalk.runtime.mind import plain_mind_of
from botalk.runtime.reloading.reload import Reload
from botalk.runtime.values.code import Module
from botalk.runtime.values.freezing import freeze, freeze_from, freeze_key, whole_number
from botalk.runtime.values.kinds import EXACT, Belief, Key, Value
from botalk.runtime.world import World

if TYPE_CHECKING:
    from botalk.runtime.saving import Snapshot


class Society:
    """Agents that take turns together in one world. The same programs, world and seed give the same run."""

    _pauses_on_interrupt = True

    def __init__(self, world: World | None = None, *, seed: int = 0, first_id: int = 1) -> None:
        if (whole_seed := whole_number(seed)) is None:
            raise TypeError(f"a seed is a whole number, not {seed!r}")
        self._state = SocietyState(World() if world is None else world)
        self._state.counterpart = self._counterpart
        self._seed = whole_seed
        self._highest_id = _as_id(first_id) - 1
        self._newcomers: dict[int, Agent] = {}
        self._reload: Reload | None = None
        self._stepping = False
        # What is left of a paused turn, one agent to a step, and what the host has sent since the pause.
        self._rest: Iterator[Step] | None = None
        self._held: list[tuple[int, Mail]] = []

    @property
    def turn(self) -> int:
        """The turn under way or last finished; 0 before the first."""
        return self._state.turn

    @property
    def stopped(self) -> bool:
        """Whether an agent has said `!Stop`."""
        return self._state.stopped

    @property
    def idle(self) -> bool:
        """Whether nothing more can happen until the host adds, removes, tells or reloads."""
        return self._state.at_rest and not (self._newcomers or self._reload or self.paused)

    @property
    def paused(self) -> bool:
        """Whether a turn has run out of time or been interrupted, and waits for the next `step`."""
        return self._rest is not None and not self._stepping

    @property
    def agents(self) -> list[int]:
        """The ids of its agents, ascending."""
        return sorted([*self._state.agents, *self._newcomers])

    def add(self, module: Module, *, id: int | None = None) -> int:
        """Adds an agent, which runs its Init sections in the next turn, and gives its id."""
        _check_module("add", module)
        agent_id = _as_id(self._highest_id + 1 if id is None else id)
        if agent_id in self._state.agents or agent_id in self._newcomers:
            raise ValueError(f"there is already an agent {agent_id}")
        self._admit(agent_id, module)
        return agent_id

    def _admit(self, agent_id: int, module: Module, parent: int = 0) -> None:
        state, rng = self._state, first_state(self._seed, agent_id)
        self._highest_id = max(self._highest_id, agent_id)
        self._newcomers[agent_id] = Agent(state, agent_id, state.newest(module), rng, parent)

    def remove(self, id: int) -> None:
        """Kills an agent: in the next turn it runs its Dying plans, and is gone."""
        agent_id = self._agent(id).id
        if self._newcomers.pop(agent_id, None) is None:
            self._state.dead.add(agent_id)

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
        agent_id = self._agent(id).id
        if not isinstance(name, str) or not isinstance(data, Mapping | None):
            raise TypeError("a belief has a string for its name and a mapping for its data")
        entries = dict(freeze_from(data or {}, "the data of ", name))
        self._post(agent_id, Belief(freeze(name), freeze_key(key), entries, bool(believe_true), agent_id))

    def forget(self, id: int, name: str, key: str | float | None = None) -> None:
        """Has an agent remove a belief, or all of that name, in the next turn's Mail step."""
        agent_id = self._agent(id).id
        if not isinstance(name, str):
            raise TypeError("a belief has a string for its name")
        about = Reference(freeze(name), *([] if key is None else [freeze_key(key)]))
        self._post(agent_id, Message("Forget", agent_id, about))

    def _post(self, agent_id: int, mail: Mail) -> None:
        if self.paused:
            # Its position among the agents' own mail must not depend on where the pause fell.
            self._held.append((agent_id, mail))
        else:
            self._state.outbox.setdefault(agent_id, []).append(mail)

    def beliefs(self, id: int, name: str) -> dict[Value, Belief]:
        """A frozen copy of an agent's beliefs of one name, by key: stored, oldest first, then derived.

        Raises `Fault` if one of their rules does.
        """
        me = self._agent(id)
        group = me.beliefs.get(name, {}) if me.rules is None else _derived_for_host(me, me.rules, name)
        return {key: freeze(held) for key, held in group.items()}

    def mind(self, id: int) -> dict[str, Any]:
        """A copy of an agent's beliefs, plans, intentions and mail, as data that JSON can hold."""
        return plain_mind_of(*self._agent_and_mail(id))

    def _agent_and_mail(self, given: object) -> tuple[Agent, list[Mail]]:
        me = self._agent(given)
        return me, [*self._state.outbox.get(me.id, ()), *(mail for to, mail in self._held if to == me.id)]

    def reload(self, *modules: Module) -> None:
        """From the next turn, agents run these in place of the modules that came from the same files."""
        for module in modules:
            _check_module("reload", module)
        self._reload = Reload(self._state, modules, self._reload)
        if self._state.observer is not None:
            self._state.observer.reloaded(modules)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes all that `restore` needs, with the world's `save_state`. Raises SaveError or OSError."""
        # Imported only when needed, here and below: most programs never save.
        from botalk.runtime.saving import society_content, write_save

        world = self._state.world
        world_state = world.save_state() if isinstance(world, World) else None
        with collector_paused():
            write_save(path, society_content(self._snapshot(), world_state))

    @classmethod
    def restore(cls, path: str | os.PathLike[str], world: World | None = None) -> Self:
        """The society that was saved there, in this world. Raises SaveError, OSError or ToolMissing."""
        from botalk.runtime.saving import read_save, society_and_world

        with collector_paused():
            content = read_save(path)
            with reading_save(path):
                snapshot, world_state = society_and_world(content)
                made = cls._from_snapshot(snapshot, world)
            # So that the collector need not look through them.
            del content, snapshot
        if world_state is not None and isinstance(world, World):
            world.restore_state(world_state)
        return made

    def _snapshot(self) -> "Snapshot":
        from botalk.runtime.saving.snapshots import Parts, take_snapshot

        with Exclusive(self._state):
            if self.paused:
                raise SaveError("this society has paused in the middle of a turn: `step()` finishes that")
            if self._stepping:
                raise SaveError("this society is in the middle of a turn, or an exception ended one")
            return take_snapshot(
                Parts(self._state, self._seed, self._highest_id, self._newcomers, self._reload)
            )

    @classmethod
    def _from_snapshot(cls, snapshot: "Snapshot", world: World | None = None) -> Self:
        """As with pickle, a subclass's `__init__` is not called."""
        made = cls.__new__(cls)
        Society.__init__(made, world)
        Society._adopt(made, snapshot)
        return made

    def _adopt(self, snapshot: "Snapshot") -> None:
        from botalk.runtime.saving.snapshots import restore_snapshot

        parts = restore_snapshot(snapshot, self._state)
        self._state, self._seed, self._highest_id, self._newcomers, self._reload = parts

    def __reduce__(self) -> tuple[Any, ...]:
        """For pickle and `copy`. The world comes afterwards, since it may refer to the society."""
        own = vars(Society())
        added = {name: value for name, value in vars(self).items() if name not in own}
        return self._from_snapshot, (self._snapshot(),), (self._state.world, added)

    def __setstate__(self, state: tuple[World, dict[str, object]]) -> None:
        self._state.world, added = state
        vars(self).update(added)

    def _counterpart(self, agent_id: int, module: Module) -> Agent:
        """Of an agent of the society that this is a copy of. A world may have kept one that has died."""
        return self._state.agents.get(agent_id) or Agent(self._state, agent_id, module, 0)

    def step(self, *, seconds: float | None = None) -> bool:
        """Runs one turn, or the rest of a paused one. Gives False if it has paused after so many seconds.

        Ctrl-C pauses the turn between two agents, and then raises KeyboardInterrupt. An exception from the
        world, other than `Fault`, passes out and ends the society.
        """
        if seconds is not None and not seconds >= 0:
            raise ValueError(f"a time slice is 0 seconds or more, not {seconds!r}")
        with (
            DeferredInterrupt(wanted=self._pauses_on_interrupt) as interrupt,
            Exclusive(self._state),
        ):
            if self._stepping:
                raise RuntimeError("this society is in the middle of a turn, or an exception ended one")
            self._stepping = True
            if finished := self._take_steps(seconds, interrupt):
                self._end_turn()
            self._stepping = False
            return finished

    def _take_steps(self, seconds: float | None, interrupt: DeferredInterrupt) -> bool:
        steps, deadline = self._rest or self._begin_turn(), None
        if seconds is not None:
            deadline = time.perf_counter() + float(seconds)
            steps = self._rest = self._rest or _one_by_one(steps)
        for work, agents in steps:
            if agents:
                interrupt.agents = iter(agents)
                work(interrupt.agents)
                if interrupt.unvisited is not None:
                    self._rest = _one_by_one(chain([(work, interrupt.unvisited)], steps))
                    return False
                if deadline is not None and time.perf_counter() >= deadline:
                    return False
        return True

    def _begin_turn(self) -> Iterator[Step]:
        newcomers = [self._newcomers[agent_id] for agent_id in sorted(self._newcomers)]
        reload, self._reload, self._newcomers = self._reload, None, {}
        if reload is None:
            return steps_of_turn(self._state, newcomers)
        return steps_of_turn(self._state, newcomers, reload.begin(newcomers))

    def _end_turn(self) -> None:
        state = self._state
        if state.births:
            for child, parent, module in numbered(state.births, self._highest_id + 1):
                self._admit(child, self._module_to_spawn(state.newest(module)), parent)
                tell_parent(state, parent, child, module)
            state.births = []
        orders, state.orders = state.orders, []
        state.world.end_turn(orders)
        if self._rest is not None:
            for agent_id, mail in self._held:
                self._post(agent_id, mail)
            self._rest, self._held = None, []

    def _module_to_spawn(self, named: Module) -> Module:
        return named

    def _agent(self, given: object) -> Agent:
        agent_id = whole_number(given) or 0
        agent = self._state.agents.get(agent_id) or self._newcomers.get(agent_id)
        if agent is None:
            raise KeyError(f"there is no agent {given!r}")
        return agent


def _derived_for_host(me: Agent, rules: RuleBase, name: str) -> dict[Key, Belief]:
    """It leaves no trace, so that when an agent meets a limit does not depend on who has looked."""
    with Exclusive(me.society):
        built, me.built, me.rules = me.built, 0, rules.copy()
        meter.refill(me)
        try:
            return me.rules.group(me, name)
        finally:
            me.built, me.rules = built, rules


def _one_by_one(steps: Iterable[Step]) -> Iterator[Step]:
    return ((work, [agent]) for work, agents in steps for agent in agents)


def _as_id(given: object) -> int:
    agent_id = whole_number(given)
    if agent_id is None or isinstance(given, bool) or not 0 < agent_id <= EXACT:
        raise ValueError(f"an agent's id is a whole number from 1 to 2**53, not {given!r}")
    return agent_id


def _check_module(method: str, module: object) -> None:
    if not isinstance(module, Module):
        raise TypeError(f"{method}() needs a Module from botalk.load(), not {type(module).__name__}")
