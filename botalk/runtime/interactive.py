"""A society in which typed code runs for real, between turns. It acts as if at the end of the last one."""

from collections.abc import Iterator
from contextlib import contextmanager
from inspect import isgeneratorfunction
from typing import TYPE_CHECKING, Any, Self

from botalk.runtime.bdi.acting import act_all
from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.exclusive import Exclusive
from botalk.runtime.bdi.intentions import start_intention
from botalk.runtime.bdi.plans import add_plan, remove_plan
from botalk.runtime.bdi.reporting import report
from botalk.runtime.bdi.runs import Call
from botalk.runtime.faults import Fault
from botalk.runtime.hooks import ObservableSociety
from botalk.runtime.limits.meter import meter
from botalk.runtime.mind import mind_of
from botalk.runtime.reloading.dry_run import ReadOnlyWorld
from botalk.runtime.values.code import Module, Plan, combined
from botalk.runtime.values.kinds import Belief, Key, Value
from botalk.runtime.world import World

if TYPE_CHECKING:
    from botalk.runtime.saving import Snapshot

# No belief of a program can have this name.
_VARIABLES = "typed variables"
Variables = dict[int, dict[Key, Value]]


class InteractiveSociety(ObservableSociety):
    def own_mind(self, agent_id: int) -> dict[str, Any]:
        """As `mind`, with the agent's own values."""
        return mind_of(*self._agent_and_mail(agent_id))

    def execute(self, me: Agent, plan: Plan, *arguments: Value) -> dict[Key, Value]:
        """Runs a plan's Execute now. One that waits is an intention, so the record is as `!Intend`'s."""
        assert plan.execute is not None
        with self._acting(me):
            try:
                if isgeneratorfunction(plan.execute):
                    return _pursue(me, plan, arguments)
                return {"Done": True, "Result": plan.execute(me, *arguments), "Error": None}
            except Fault as fault:
                report(me, fault, otherwise=plan.place)
                return {"Done": True, "Result": None, "Error": str(fault)}

    def extend(self, me: Agent, module: Module) -> None:
        """Gives an agent one more module, which uses all that it has, and runs that one's Init sections."""
        parts = [me.module] if me.module.link else me.module.used
        me.module = combined(me.name, me.module.source, [*parts, module])
        self._state.register(me.id, me.module)
        with self._acting(me):
            for section in module.sections.values():
                section(me)

    @contextmanager
    def _acting(self, me: Agent) -> Iterator[None]:
        state = self._state
        with Exclusive(state):
            meter.refill(me)
            me.sender = me.id
            yield
            if me.blocked:
                state.awake.add(me.id)
            if state.births or state.orders:
                self._end_turn()

    def replay(self, turn: int) -> None:
        """Steps to the end of a turn, and shows nothing of it to the world."""
        state = self._state
        world, state.world = state.world, ReadOnlyWorld(state.world, is_for_looking=False)
        while self.turn < turn:
            self.step()
        state.world = world

    def snapshot_with(self, variables: Variables) -> "Snapshot":
        """An agent holds its variables as a belief meanwhile, so that they stay one with what they share."""
        holders = [me for agent_id in variables if (me := self._state.agents.get(agent_id))]
        for me in holders:
            me.beliefs[_VARIABLES] = {0: Belief(_VARIABLES, 0, variables[me.id], True, me.id)}
        try:
            return self.snapshot()
        finally:
            for me in holders:
                del me.beliefs[_VARIABLES]

    @classmethod
    def with_variables(cls, snapshot: "Snapshot", world: World) -> tuple[Self, Variables]:
        """The reverse of `snapshot_with`."""
        made = cls.from_snapshot(snapshot, world)
        holders = (me for me in made.living.values() if _VARIABLES in me.beliefs)
        return made, {me.id: me.beliefs.pop(_VARIABLES)[0].data for me in holders}


def _pursue(me: Agent, plan: Plan, arguments: tuple[Value, ...]) -> dict[Key, Value]:
    """The agent has the plan only until the intention has chosen it."""
    add_plan(me, plan)
    try:
        made = start_intention(me, Call(plan.name, *arguments), me.id, plan.place)
        act_all(me.society, {me: [(made.rank, made.sequence, made, None)]}, made.sequence, [me])
    finally:
        remove_plan(me, plan.name)
    return made.record
