"""All that a tool may know of a running society: the `Observer`'s events, and views of an agent's mind.

The trace, `--why`, the report, `botalk test` and tuning are built on this. Looking runs no code of an agent.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from botalk.runtime.bdi.agent import Agent, PlanState
from botalk.runtime.bdi.events import Observer
from botalk.runtime.bdi.frames import Frame, innermost_frame, running_frames, sites_of
from botalk.runtime.bdi.given_orders import GivenOrder
from botalk.runtime.bdi.marks import MARK_SECONDS, Mark
from botalk.runtime.bdi.messages import (
    BROADCAST,
    Content,
    Message,
    Reference,
    Request,
    Sending,
    Withdrawal,
    as_message,
)
from botalk.runtime.bdi.places import call_stack, described, origin
from botalk.runtime.bdi.run_status import (
    Level,
    RunStatus,
    Waiting,
    holds_of,
    intention_count,
    is_held,
    run_in_hand,
    runs_of,
    waiting_of,
)
from botalk.runtime.bdi.runs import DROPPED, Answer, Stop
from botalk.runtime.values.code import Module, Place, Plan
from botalk.runtime.values.kinds import Belief, Key
from botalk.runtime.values.sites import Site

__all__ = [
    "BROADCAST",
    "DROPPED",
    "MARK_SECONDS",
    "Agent",
    "Answer",
    "Content",
    "Frame",
    "GivenOrder",
    "Level",
    "Mark",
    "Message",
    "Observer",
    "Observers",
    "Place",
    "Plan",
    "PlanStatus",
    "Reference",
    "Request",
    "RuleStatus",
    "RunStatus",
    "Sending",
    "Site",
    "Stop",
    "Waiting",
    "Withdrawal",
    "beliefs_of",
    "call_stack",
    "described",
    "events_of",
    "holds_of",
    "innermost_frame",
    "intention_count",
    "is_executing",
    "mail_of",
    "origin",
    "perceptions_of",
    "plans_of",
    "pursues_goals",
    "rules_of",
    "run_in_hand",
    "running_frames",
    "runs_of",
    "sites_of",
]

_GOAL_FUNCTIONS = ("achieve_goal", "attempt_goal", "intend")


class PlanStatus(NamedTuple):
    plan: Plan
    triggered: bool
    # How many events a handler has yet to take.
    queued: int
    waiting: Waiting | None
    # By `!Suspend`.
    held: bool


class RuleStatus(NamedTuple):
    """The rules of one name."""

    name: str
    places: list[Place]
    # How many beliefs they derive now, and those. None if only running them could tell.
    size: int | None
    derived: Iterable[Belief]
    # When last run, they asked the world or the society, whose answers change unannounced.
    asks_outside: bool


def plans_of(agent: Agent) -> dict[str, PlanStatus]:
    """By name, oldest first. Each module's Dying has the module after its name."""
    return {name: _status(agent, state) for name, state in agent.plans.items()}


def _status(agent: Agent, state: PlanState) -> PlanStatus:
    queued, held = len(state.queue or ()), is_held(agent, state.plan)
    return PlanStatus(state.plan, state.trigger_sequence != 0, queued, waiting_of(state.run), held)


def events_of(agent: Agent, handler: str) -> list[Belief]:
    """Those in the queue of that plan, oldest first."""
    state, pending = agent.plans[handler], agent.pending
    if isinstance(pending, Belief) and pending.name in state.plan.on:
        return [pending]
    return [event for _, event in state.queue or ()]


def is_executing(agent: Agent, what: str | int) -> bool:
    """Whether the run of the plan of that name, or the intention of that id, is the one that is acting."""
    running = agent.society.running
    if isinstance(what, int):
        return agent.agenda is not None and running is agent.agenda.intentions[what]
    return running is not None and running in (agent.plans[what], agent.plans[what].run)


def perceptions_of(agent: Agent) -> dict[str, bool]:
    """By name, whether each is active."""
    return {name: state.activation_sequence != 0 for name, state in agent.perceptions.items()}


def mail_of(agent: Agent) -> Iterator[tuple[int, int, Message]]:
    """The mail in flight to it and then from it, with the turn in which each is opened, and its receiver."""
    boxes = (agent.turn, agent.society.inbox), (agent.turn + 1, agent.society.outbox)
    for turn, box in boxes:
        yield from ((turn, agent.id, as_message(mail)) for mail in box.get(agent.id, ()))
    for turn, box in boxes:
        for receiver, mailbox in box.items():
            if receiver != agent.id:
                messages = map(as_message, mailbox)
                yield from ((turn, receiver, each) for each in messages if each.sender == agent.id)


def rules_of(agent: Agent) -> Iterator[RuleStatus]:
    for rules, kept in () if agent.rules is None else agent.rules.known():
        name, asks_outside = rules[0].name, kept is not None and bool(kept.probes)
        # A generated function's `def` has no line of the source, but its body has.
        places = [r.module.place(max(line or 0 for *_, line in r.run.__code__.co_lines())) for r in rules]
        if kept is None or asks_outside:
            yield RuleStatus(name, places, None, (), asks_outside)
        else:
            stored = len(agent.beliefs.get(name, ()))
            derived = islice(kept.beliefs.values(), stored, None)
            yield RuleStatus(name, places, len(kept.beliefs) - stored, derived, False)


def pursues_goals(module: Module) -> bool:
    """Whether it has an `!Achieve`, `!Attempt` or `!Intend`. Generated code imports only what it uses."""
    return any(name in module.namespace or f"{name}_at" in module.namespace for name in _GOAL_FUNCTIONS)


def beliefs_of(agent: Agent) -> Mapping[str, Mapping[Key, Belief]]:
    """The stored ones, by name and key, oldest first. These are the agent's own, and change with it."""
    return agent.beliefs


class Observers(Observer):
    """Tells each of several observers, in turn, of the events that it does not ignore."""

    def __init__(self, *observers: Observer) -> None:
        for event, ignoring in vars(Observer).items():
            if not event.startswith("_"):
                methods = [getattr(each, event) for each in observers]
                if heeding := [each for each in methods if getattr(each, "__func__", None) is not ignoring]:
                    setattr(self, event, heeding[0] if len(heeding) == 1 else _all(heeding))


def _all(methods: list[Callable[..., None]]) -> Callable[..., None]:
    def tell(*arguments: Any) -> None:
        for method in methods:
            method(*arguments)

    return tell
