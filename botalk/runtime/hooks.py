"""What Botalk's own tools may do with a society, beyond what a host may. It is not promised to users."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Self

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.beliefs import believe
from botalk.runtime.bdi.counting import RunName as RunName
from botalk.runtime.bdi.counting import SiteCounter as SiteCounter
from botalk.runtime.bdi.counting import Visited as Visited
from botalk.runtime.bdi.counting import is_under_way as is_under_way
from botalk.runtime.bdi.counting import running_caller as running_caller
from botalk.runtime.bdi.counting import running_can_wait as running_can_wait
from botalk.runtime.bdi.counting import running_level as running_level
from botalk.runtime.bdi.counting import running_name as running_name
from botalk.runtime.bdi.cycle import lose_turn
from botalk.runtime.bdi.environment import SuppliedWorld as SuppliedWorld
from botalk.runtime.bdi.exclusive import Exclusive
from botalk.runtime.bdi.plans import trigger
from botalk.runtime.bdi.reporting import Contained
from botalk.runtime.budgeting.metering import meter_program
from botalk.runtime.budgeting.spending import Spending
from botalk.runtime.builtins.world import is_supplied
from botalk.runtime.deadlock import OpenWait, open_waits
from botalk.runtime.faults import Fault
from botalk.runtime.interrupts import DeferredInterrupt
from botalk.runtime.limits.budget import Budget as Budget
from botalk.runtime.limits.meter import charge as charge
from botalk.runtime.looking import RememberingWorld as RememberingWorld
from botalk.runtime.looking import look as look
from botalk.runtime.module import GeneratedModule
from botalk.runtime.observer import Observer, Observers, Site
from botalk.runtime.profiling import Profiler
from botalk.runtime.reloading.starting_values import ValuePolicy
from botalk.runtime.society import Society
from botalk.runtime.values.access import item, put
from botalk.runtime.values.code import Module, combined
from botalk.runtime.values.kinds import Key, Value
from botalk.runtime.world import World

if TYPE_CHECKING:
    from botalk.runtime.saving import Snapshot

_BELIEFS = "InitBeliefs"


class ObservableSociety(Society):
    # A command must end at the first Ctrl-C, even if an agent's output is stuck behind a full pipe.
    _pauses_on_interrupt = False
    # Gives the module that a spawned one runs as. A match adds those that all of a bot's agents have.
    spawn_as: Callable[[Module], Module] | None = None
    _profiler: Profiler | None = None
    _observers: tuple[Observer, ...] = ()
    _spending: Spending | None = None

    @property
    def budget(self) -> Budget | None:
        """A snapshot does not keep it. In a paused turn, only the figures can change."""
        return None if self._spending is None else self._spending.account.budget

    @budget.setter
    def budget(self, budget: Budget | None) -> None:
        if budget is not None and self._spending is not None:
            self._spending.account.budget = budget
        elif budget != self.budget:
            if self._stepping or self.paused:
                raise RuntimeError("a society gets or loses its budget only between turns")
            to_come = [me.module for me in self._newcomers.values()]
            to_come += self._reload.by_file.values() if self._reload else ()
            with Exclusive(self._state):
                self._spending = None if budget is None else Spending(self._state, budget, to_come)

    @property
    def spent(self) -> int:
        """The work of the last step, if there is a budget."""
        return 0 if self._spending is None else self._spending.account.spent

    @property
    def overspent(self) -> str | None:
        """Why the budget cut the last step short, if it did, as a sentence for the author."""
        return None if self._spending is None else self._spending.overspent

    def lose_turn(self) -> None:
        """Counts a turn that the world has had while this one is paused, so that `turn` keeps its time."""
        if not self.paused:
            raise RuntimeError("only a paused society can lose a turn")
        lose_turn(self._state)

    def _take_steps(self, seconds: float | None, interrupt: DeferredInterrupt) -> bool:
        if self._spending is None:
            return super()._take_steps(seconds, interrupt)
        self._rest = self._rest or self._spending.visits(self._begin_turn())
        return self._spending.take(self._rest, seconds)

    def _admit(self, agent_id: int, module: Module, parent: int = 0) -> None:
        self._meter(module)
        super()._admit(agent_id, module, parent)

    def _meter(self, *modules: Module) -> None:
        if self._spending is not None:
            # For its limit on recursion, since expressions can be deep.
            with Exclusive(self._state):
                for module in modules:
                    meter_program(module)

    @property
    def living(self) -> Mapping[int, Agent]:
        """By id, and without those that are yet to be born."""
        return self._state.agents

    @property
    def dying(self) -> frozenset[int]:
        """Those of the living who will be gone in the next turn."""
        return frozenset(self._state.dead)

    def observe(self, observer: Observer) -> None:
        """Tells it of every event, from the next turn, and first of those who live. Call it between turns."""
        self._observers += (observer,)
        self._join_observers()
        for me in self._state.agents.values():
            observer.born(me)

    def stop_observing(self, observer: Observer) -> None:
        """Call it between turns."""
        self._observers = tuple(each for each in self._observers if each is not observer)
        self._join_observers()

    def _join_observers(self) -> None:
        first, *others = self._observers or (None,)
        self._state.observer = Observers(*self._observers) if others else first

    def reload(self, *modules: Module, policy: ValuePolicy | None = None) -> None:
        """The policy is asked about each starting value that has changed, in the next turn."""
        super().reload(*modules)
        assert self._reload is not None
        self._reload.policy = policy
        self._meter(*modules)

    def hear_sites(self, hear: Callable[[Agent, Site], None] | None) -> None:
        """Has it called at each site that an agent comes to, in place of any earlier. It must give None."""
        self._state.on_site = hear

    def hear_faults(self, hear: Callable[[Agent, Fault, bool], None] | None) -> None:
        """Has it called before each fault is reported, with whether an OnFail gets it."""
        self._state.on_fault = hear

    def snapshot(self) -> "Snapshot":
        """Between turns. It has no world, observer or `spawn_as`. Raises SaveError."""
        return self._snapshot()

    @classmethod
    def from_snapshot(cls, snapshot: "Snapshot", world: World | None) -> Self:
        return cls._from_snapshot(snapshot, world)

    def become(self, snapshot: "Snapshot") -> None:
        """Before its first turn. It loses its agents and mail, and keeps its world and observers."""
        self._adopt(snapshot)

    def profile(self, profiler: Profiler) -> None:
        """It takes the place of whatever heard the sites."""
        self._profiler = profiler
        self.hear_sites(profiler.at_site)

    def unprofiled(self) -> AbstractContextManager[None]:
        """Stands around what a world does in a turn that is not the agents' own cost."""
        return nullcontext() if self._profiler is None else self._profiler.paused()

    def step(self, *, seconds: float | None = None) -> bool:
        if self._profiler is None:
            return super().step(seconds=seconds)
        with self._profiler.turn():
            return super().step(seconds=seconds)

    def open_waits(self) -> list[OpenWait]:
        agents = self._state.agents
        return list(open_waits(agents.values(), lambda number: str(agents.get(number, f"#{number}"))))

    def _module_to_spawn(self, named: Module) -> Module:
        return named if self.spawn_as is None else self.spawn_as(named)


class PresetSociety(ObservableSociety):
    """Calls `preset` with each new agent, between its InitBeliefs and its other Init sections.

    It changes its modules to that end, so no other society may use them at the same time.
    """

    def __init__(self, world: World, seed: int, preset: Callable[[Agent], None]) -> None:
        super().__init__(world, seed=seed)
        # Of the agents that it has had.
        self.modules: dict[Module, None] = {}
        self._preset = preset

    def _admit(self, agent_id: int, module: Module, parent: int = 0) -> None:
        if module not in self.modules:
            self.modules[module] = None
            # It may have an earlier society's.
            vars(module).pop("init_sections", None)
            sections, count = module.init_sections, sum(_BELIEFS in each.sections for each in module.lineage)
            module.init_sections = (*sections[:count], self._preset, *sections[count:])
        super()._admit(agent_id, module, parent)


def assign(me: Agent, name: str, steps: Sequence[Key], value: Value) -> None:
    """`Belief:Name|Key|Entry = value`, of a stored belief. With only a key, it sets whether that is true."""
    key, *entries = steps
    holder: Value = me.beliefs[name][key]
    with Contained(me):
        if entries:
            for entry in entries[:-1]:
                holder = item(holder, entry)
            put(value, holder, entries[-1])
        else:
            believe(me, name, key, holder.data, value)


def triggering(module: Module, plan: str) -> Module:
    """The module, with one more Init statement, which triggers a plan."""

    def begin(me: Agent) -> None:
        with Contained(me):
            trigger(me, plan)

    made = combined(module.name, module.source, [module])
    made.sections["InitPlans"] = begin
    return made


def beliefs_only(parts: Sequence[Module]) -> Module:
    """These modules together, with no Init section but InitBeliefs."""
    made = combined("Beliefs", "", list(parts))
    made.init_sections = tuple(each.sections[_BELIEFS] for each in made.lineage if _BELIEFS in each.sections)
    return made


def has_only_beliefs(module: Module) -> bool:
    return module.sections.keys() <= {_BELIEFS}


def stand_in(like: Agent, agent_id: int) -> Agent:
    """An agent that does not live, for giving a world a command in another's name."""
    return Agent(like.society, agent_id, like.module, 0)


def bodiless_commands(module: Module) -> Mapping[str, tuple[str, ...]]:
    """Those that the module itself declares, with their labels."""
    return module.world_labels if isinstance(module, GeneratedModule) else {}


def has_helper(me: Agent, name: str) -> bool:
    return any(is_supplied(me, me.society.newest(each), name) for each in me.module.lineage)


def defined_commands(module: Module) -> dict[str, bool]:
    """Those that an agent of the module can call, and whether each has a body."""
    parts = (each for each in module.lineage if isinstance(each, GeneratedModule))
    return {name: name in part.bodies for part in parts for name in part.commands}
