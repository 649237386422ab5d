"""The state of one agent.

A *sequence number* comes from a counter that the society shares. It records the order in which plans were
triggered, events queued and perceptions activated, and is never 0.
"""

from __future__ import annotations

import operator
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from inspect import currentframe
from types import FrameType
from typing import TYPE_CHECKING, Any, Final, Literal

from botalk.runtime.bdi.rule_base import RuleBase
from botalk.runtime.bdi.runs import Agenda, PlanRun, Run
from botalk.runtime.faults import Overweight
from botalk.runtime.limits.bounds import CALL_WEIGHT, INTENTION_WEIGHT, MAX_WEIGHT
from botalk.runtime.limits.meter import spend
from botalk.runtime.values.code import Module, Perception, Plan, held_by, module_of
from botalk.runtime.values.kinds import Belief, Key, Value
from botalk.runtime.values.weight import weigh

if TYPE_CHECKING:
    from botalk.runtime.bdi.state import SocietyState

# Most agents never fill most of their tables, so they share this one until they do. It is never written to.
EMPTY: Mapping[Any, Any] = {}
SEVERAL: Final = "several"


@dataclass(slots=True, eq=False)
class PlanState:
    """Where one plan stands in one agent."""

    plan: Plan
    # 0 when it is not triggered.
    trigger_sequence: int = 0
    # The agent whose Achieve asked for the next run.
    requester: int = 0
    run: PlanRun | None = None
    # A handler's events with their sequence numbers, or None. A list is cheaper than a deque while short.
    queue: list[tuple[int, Belief]] | deque[tuple[int, Belief]] | None = None
    # It was detriggered since its run began, so Repeat leaves it dormant.
    cancelled: bool = False
    removed: bool = False
    # An unhandled fault has left it dormant. A reload triggers it again.
    faulted: bool = False


@dataclass(slots=True, eq=False)
class PerceptionState:
    perception: Perception
    # 0 when it is not active.
    activation_sequence: int = 0
    due: int = 0


class Agent:
    """An agent, as its `World` meets it. `id`, `name` and `turn` are public."""

    __slots__ = (
        "agenda",
        "beliefs",
        "blocked",
        "built",
        "goals",
        "handler_states",
        "handlers",
        "id",
        "module",
        "needs_think",
        "parent",
        "pending",
        "perceptions",
        "plans",
        "rng",
        "rules",
        "sender",
        "society",
    )

    def __init__(
        self, society: SocietyState, agent_id: int, module: Module, rng: int, parent: int = 0
    ) -> None:
        self.society = society
        self.id = agent_id
        self.module = module
        # The whole state of its random stream.
        self.rng = rng
        known = Belief("KnownAgents", "Me", {"Id": agent_id, "Name": module.name}, True, agent_id)
        self.beliefs: dict[str, dict[Key, Belief]] = {"KnownAgents": {"Me": known}}
        self.rules: RuleBase | None = None
        self.plans: dict[str, PlanState] = {}
        # The plans that achieve each goal.
        self.goals: Mapping[str, tuple[PlanState, ...]] = EMPTY
        # For each name of belief, where its handlers are among `handler_states`. See handlers.py.
        self.handlers: Mapping[str, tuple[int, ...]] = EMPTY
        self.handler_states: tuple[PlanState, ...] = ()
        self.perceptions: Mapping[str, PerceptionState] = EMPTY
        self.sender = self.parent = parent or agent_id
        # The weight of the values that it has made since it was last weighed against its limit.
        self.built = 0
        self.agenda: Agenda | None = None
        # One of its plans waits for a condition or for another run, so its mail, perceptions and acts wake
        # it. The mere passing of turns does not: that takes a timer.
        self.blocked = False
        # It has had a plan with conditions, a goal or a wait. Until then Think has nothing to decide.
        self.needs_think = False
        # While it needs no Think, this spares Act a look through its plans. It is the only plan that has been
        # triggered or has got events since the agent last acted; or SEVERAL, which is never wrong. From Mail
        # to Act of one turn, it can be the only event itself, which is then in no queue.
        self.pending: PlanState | Belief | Literal["several"] | None = None

    @property
    def name(self) -> str:
        """The name of its module."""
        return self.module.name

    @property
    def turn(self) -> int:
        return self.society.turn

    def __str__(self) -> str:
        return f"{self.module.name}#{self.id}"

    def __repr__(self) -> str:
        return f"<Agent {self}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """A world may keep an agent, as in a `Command`, and be copied or pickled with its society."""
        return operator.call, (self.society.counterpart, self.id, self.module)

    def runs(self) -> Iterator[Run]:
        """Those that can wait and are under way, and the intentions that have yet to start."""
        yield from (state.run for state in self.plans.values() if state.run is not None)
        if self.agenda is not None:
            yield from self.agenda.intentions.values()

    def own_agenda(self) -> Agenda:
        if self.agenda is None:
            self.agenda = Agenda()
        return self.agenda

    def check_weight(self) -> None:
        most = MAX_WEIGHT - sum(CALL_WEIGHT * len(run.calls) for run in self.runs())
        if self.agenda is not None:
            most -= INTENTION_WEIGHT * len(self.agenda.intentions)
        weight, visited = weigh(self.holdings(), most)
        if weight > most:
            # What cannot change is shared in one process, but is a copy when it comes from another part.
            society = self.society
            if society.is_a_part and weigh(self.holdings(), most, copies_once=True)[0] <= most:
                society.limit_passed = f"{self} holds too many copies of long texts or derived data"
            raise Overweight("this agent holds too much: does a value grow without end?")
        spend(visited >> 1)

    def holdings(self) -> Iterator[Value]:
        yield self.beliefs
        if self.rules is not None:
            yield from self.rules.holdings()
        for state in self.plans.values():
            yield state.plan
            yield from (event for _, event in state.queue or ())
        for run in self.runs():
            yield from run.holdings()
        for each in self.perceptions.values():
            yield from each.perception.captured
        frame: FrameType | None = currentframe()
        while frame is not None:
            if module_of(frame):
                yield from held_by(frame)
            frame = frame.f_back
