"""Runs that can wait: a triggered plan's, and intentions.

A run is a stack of records, one for each goal that it has called. No Python frame of the runtime outlives a
wait: all that is left is the generator of each plan's Execute, whose state is a wait and its variables.
"""

import math
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from types import FrameType
from typing import Any, NamedTuple, TypeAlias

from botalk.runtime.faults import Failure, Fault
from botalk.runtime.values.code import Place, Plan, held_by
from botalk.runtime.values.kinds import Belief, Key, Value

Condition: TypeAlias = Callable[[], Value]
# What an Execute yields at a wait: the turns to sleep (0 for none), and a condition that ends it early.
Wait: TypeAlias = tuple[float, Condition | None]
# An Execute under way. It yields a `Wait` or a `Call`, and is sent a call's result.
Steps: TypeAlias = Generator[Any, Value, Value]
# A set of names and intentions' ids. An empty dict is a third of the size of an empty set.
Holds: TypeAlias = dict[str | int, None]

# The error of an intention that was dropped, and of a call that no answer could come to.
DROPPED = "dropped"


class Call:
    """An `!Achieve`, from when it is made until it has a result. What most calls never set is shared."""

    # The turn from which `for n` stops it.
    due: float = math.inf
    # The plans that it has yet to run, and the failure of the last that it did run.
    options: tuple[Plan, ...] = ()
    failure: Failure | None = None
    # The turn in which its plan began, if that can be stopped; or in which it asked another agent.
    began = 0
    # A failure makes it false, and anything else true.
    is_attempt = False

    def __init__(self, goal: str, *arguments: Value) -> None:
        self.goal = goal
        self.arguments = arguments
        self.plan: Plan | None = None
        self.steps: Steps | None = None


class Answer(NamedTuple):
    """How an intention that another agent asked for has ended."""

    goal: str
    # The caller's number for its call.
    ticket: int
    result: Value
    error: str | None


class RemoteCall(Call):
    """A call of another agent's goal. It has no plan, so it is always its run's innermost."""

    # None if the call named nobody.
    receiver: int | None = None
    ticket = 0
    answer: Answer | None = None


# Most runs call nothing, so they share this until they do. It is never written to.
NO_CALLS: list[Call] = []


class Stop(Failure):
    """A While, a Deadline or a `for n` has ended what was waiting."""

    def __init__(self, name: str, cause: str, depth: int, clause: Place | None = None) -> None:
        super().__init__(f"`{name}` stopped: {cause}")
        self.name = name
        self.cause = cause
        # How many of the run's calls go on.
        self.depth = depth
        # Of the While or the Deadline. A `for n` has none, and stops the next call with all its options.
        self.clause = clause
        # It stops the run's outermost plan, which is how that plan was meant to end.
        self.is_quiet = False
        # The While passed a limit, so the plan that ends in this must not be repeated.
        self.passed_limit = False


class Run:
    __slots__ = ("alarm", "calls", "can_be_stopped", "due", "fault", "sender", "sequence", "steps", "until")

    def __init__(self, steps: Steps | None, sequence: int, sender: int) -> None:
        self.steps = steps
        self.sequence = sequence
        self.sender = sender
        # Outermost first.
        self.calls = NO_CALLS
        # False only if none of its plans has a While or a Deadline, and none of its calls a `for n`.
        self.can_be_stopped = False
        # The turn in which its wait ends at the latest, and the condition that ends it earlier.
        self.due: float = 0
        self.until: Condition | None = None
        # The turn for which its timer is set: `due`, or an earlier Deadline.
        self.alarm: float = 0
        # A `Stop`, or a fault in the `until` condition, kept from Think for Act.
        self.fault: Fault | None = None

    @property
    def frame(self) -> FrameType | None:
        """Of the innermost Execute that is under way."""
        return next(self.frames(), None)

    def frames(self, depth: int | None = None) -> Iterator[FrameType]:
        """Innermost first. With a depth, only of that many calls and of what made the first."""
        for steps in (*(call.steps for call in reversed(self.calls[:depth])), self.steps):
            if frame := frame_of(steps):
                yield frame

    def holdings(self) -> Iterator[Value]:
        for frame in self.frames():
            yield from held_by(frame)
        for call in self.calls:
            yield list(call.arguments)
            yield call.plan
            if isinstance(call, RemoteCall) and call.answer is not None:
                yield call.answer.result


def frame_of(steps: Steps | None) -> FrameType | None:
    return None if steps is None else steps.gi_frame  # type: ignore[attr-defined]


class PlanRun(Run):
    """The run of a triggered plan or a handler, if its Execute can wait."""

    __slots__ = ("began", "event", "plan")

    def __init__(
        self, plan: Plan, steps: Steps | None, sequence: int, sender: int, event: Belief | None, began: int
    ) -> None:
        # As in `Run`, whose own method would make each start a fifth slower.
        self.steps, self.sequence, self.sender, self.calls = steps, sequence, sender, NO_CALLS
        self.due = self.alarm = 0
        self.until = self.fault = None
        self.can_be_stopped = plan.can_be_stopped
        self.plan = plan
        self.event = event
        self.began = began

    @property
    def arguments(self) -> tuple[Value, ...]:
        return () if self.event is None else (self.event,)

    @property
    def rank(self) -> float:
        return self.plan.rank


class Intention(Run):
    """A run that makes one call. It has no steps until it starts."""

    __slots__ = ("call", "id", "place", "rank", "record", "ticket")

    def __init__(
        self, number: int, call: Call, rank: float, sequence: int, sender: int, place: Place
    ) -> None:
        super().__init__(None, sequence, sender)
        self.id = number
        self.call = call
        self.rank = rank
        # Of the `!Intend`, or of the other agent's call.
        self.place = place
        self.record: dict[Key, Value] = {
            "Id": number,
            "Goal": call.goal,
            "Done": False,
            "Result": None,
            "Error": None,
        }
        # The sender's number for its call, if it waits for the answer; else 0.
        self.ticket = 0

    def holdings(self) -> Iterator[Value]:
        yield self.record
        yield from super().holdings() if self.calls else self.call.arguments


def only_call(call: Call) -> Steps:
    """All that an intention does."""
    return (yield call)


@dataclass(slots=True)
class Options:
    """The plans for a goal, in the order that they are tried."""

    plans: tuple[Plan, ...]
    # How many arguments they all take, or -1 if they differ.
    arity: int


class Agenda:
    """An agent's goals and intentions. An agent has none until it first uses them."""

    __slots__ = (
        "asked",
        "barred",
        "held",
        "intentions",
        "last_id",
        "last_ticket",
        "options",
        "overflowed_in",
        "serving",
        "watched",
    )

    def __init__(self) -> None:
        # By goal, until a plan is added or removed.
        self.options: dict[str, Options] = {}
        # By id, oldest first. Think looks only at the watched: the others wait for a timer or an answer.
        self.intentions: dict[int, Intention] = {}
        self.watched: dict[int, Intention] = {}
        self.last_id = 0
        # The turn in which there were too many. It takes no more in that turn.
        self.overflowed_in = 0
        # The names and the intentions' ids that are suspended; and those with all that was resumed since
        # the last Think, which waits for the next.
        self.held: Holds = {}
        self.barred: Holds = {}
        # By ticket, its runs that wait for an answer; by caller and ticket, its intentions that owe one.
        self.asked: dict[int, Run] = {}
        self.serving: dict[tuple[int, int], Intention] = {}
        self.last_ticket = 0


def covers(holds: Holds, what: Plan | Intention) -> bool:
    if isinstance(what, Plan):
        return what.name in holds or what.achieves in holds
    return what.id in holds or what.call.goal in holds
