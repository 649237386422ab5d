"""All that a tool may know of a running society: the `Observer`'s events, and views of an agent's mind.

The trace, `--why`, the report, `botalk test` and tuning are built on this. Looking runs no code of an agent.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from botalk.runtime.bdi.agent import Agent, PlanState
from botalk.runtime.bdi.events import Observer
from botalk.runtime.bdi.messages import BROADCAST, Content, Message, Reference, Sending
from botalk.runtime.bdi.places import waiting_place
from botalk.runtime.values.code import Place, Plan
from botalk.runtime.values.kinds import Belief, Key

__all__ = [
    "BROADCAST",
    "Agent",
    "Content",
    "Message",
    "Observer",
    "Observers",
    "Place",
    "Plan",
    "PlanStatus",
    "Reference",
    "Sending",
    "Waiting",
    "beliefs_of",
    "plans_of",
]


class Waiting(NamedTuple):
    """A run at a `wait`."""

    place: Place
    # The turn in which the wait ends at the latest, which may be infinite.
    due: float
    has_condition: bool


class PlanStatus(NamedTuple):
    plan: Plan
    triggered: bool
    # How many events a handler has yet to take.
    queued: int
    waiting: Waiting | None


def plans_of(agent: Agent) -> dict[str, PlanStatus]:
    """By name, oldest first. Each module's Dying has the module after its name."""
    return {name: _status(state) for name, state in agent.plans.items()}


def _status(state: PlanState) -> PlanStatus:
    run = state.run
    waiting = None if run is None else Waiting(waiting_place(run), run.due, run.until is not None)
    return PlanStatus(state.plan, state.trigger_sequence != 0, len(state.queue or ()), waiting)


def beliefs_of(agent: Agent) -> Mapping[str, Mapping[Key, Belief]]:
    """By name and key, oldest first. These are the agent's own, and change with it."""
    return agent.beliefs


class Observers(Observer):
    """Tells two observers of each event."""

    def __init__(self, first: Observer, second: Observer) -> None:
        for event in vars(Observer):
            if not event.startswith("_"):
                setattr(self, event, _both(getattr(first, event), getattr(second, event)))


def _both(first: Callable[..., None], second: Callable[..., None]) -> Callable[..., None]:
    def tell(*arguments: Any) -> None:
        first(*arguments)
        second(*arguments)

    return tell
