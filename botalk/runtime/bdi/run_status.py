"""Views of an agent's runs, which tools get through `observer.py`."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, overload

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.frames import Frame, waiting_frames
from botalk.runtime.bdi.places import place_of, waiting_place
from botalk.runtime.bdi.runs import Call, Intention, PlanRun, RemoteCall, Run, covers, frame_of
from botalk.runtime.values.code import Place, Plan
from botalk.runtime.values.kinds import Value


class Waiting(NamedTuple):
    """A run at a `wait`, or at a call of another agent's goal."""

    place: Place
    # The turn in which the wait ends at the latest, which may be infinite.
    due: float
    has_condition: bool
    # The agent and the goal, while it waits for an answer.
    asked: tuple[int | None, str] | None
    # The caller's number for that request, and the turn in which it sent it.
    ticket: int = 0
    asked_in: int = 0

    def cause(self, name_of: Callable[[int], str] = "agent {}".format) -> str:
        """What ends the wait, to follow the word "waits". `name_of` names an agent by its id."""
        if self.asked is not None:
            receiver, goal = self.asked
            return f"for {'nobody' if receiver is None else name_of(receiver)} to achieve {goal}"
        ends = ["a condition"] * self.has_condition + [f"turn {self.due:.0f}"] * (self.due != math.inf)
        return f"for {' or '.join(ends)}" if ends else "for ever"


class Level(NamedTuple):
    """One of the plans that a run is inside."""

    plan: Plan
    arguments: tuple[Value, ...]
    # Of its call of the next, or of its wait.
    place: Place


class Stack(Sequence[Level]):
    """The plans that a run is inside, outermost first. It may be deep, so a level is made only if read."""

    def __init__(self, run: Run) -> None:
        self._triggered = (run,) if isinstance(run, PlanRun) else ()
        self._calls = run.calls

    @property
    def depth(self) -> int:
        """How many of the plans were called. Only the innermost call can be without one."""
        return len(self._calls) - (bool(self._calls) and self._calls[-1].plan is None)

    def __len__(self) -> int:
        return len(self._triggered) + self.depth

    @overload
    def __getitem__(self, at: int) -> Level: ...

    @overload
    def __getitem__(self, at: slice) -> list[Level]: ...

    def __getitem__(self, at: int | slice) -> Level | list[Level]:
        if isinstance(at, slice):
            return [self[index] for index in range(len(self))[at]]
        index = range(len(self))[at] - len(self._triggered)
        level: PlanRun | Call = self._calls[index] if index >= 0 else self._triggered[index]
        assert level.plan is not None
        return Level(level.plan, level.arguments, place_of(frame_of(level.steps)) or level.plan.place)


@dataclass(slots=True)
class RunStatus:
    """A view of a run, which is good until its agent next acts."""

    # An intention's id and goal; else None, and the name of the outermost plan.
    id: int | None
    goal: str
    arguments: tuple[Value, ...]
    # The agent that asked for it, or the agent's own id.
    sender: int
    held: bool
    # The sender's number for its request, if it waits for the result; else 0.
    ticket: int
    _run: PlanRun | Intention

    @property
    def place(self) -> Place:
        """Of the `!Intend` or the other agent's call; else of the outermost plan."""
        return self._run.place if isinstance(self._run, Intention) else self._run.plan.place

    @property
    def stack(self) -> Stack:
        """Empty for an intention that has yet to start."""
        return Stack(self._run)

    @property
    def frames(self) -> list[Frame]:
        """Of its Executes, innermost first."""
        return waiting_frames(self._run)

    @property
    def waiting(self) -> Waiting | None:
        """None for an intention that has yet to start."""
        return waiting_of(self._run)

    @property
    def asked(self) -> tuple[int | None, str] | None:
        """As in `Waiting`."""
        waiting = self.waiting
        return None if waiting is None else waiting.asked

    @property
    def owes_answer(self) -> bool:
        return self.ticket != 0


def runs_of(agent: Agent) -> Iterator[RunStatus]:
    """Its waiting runs, then its intentions, each oldest first. There may be very many."""
    for state in agent.plans.values():
        if state.run is not None:
            yield _run_status(agent, state.run, state.plan)
    for each in () if agent.agenda is None else agent.agenda.intentions.values():
        yield _intention_status(agent, each)


def _run_status(agent: Agent, run: PlanRun, newest: Plan) -> RunStatus:
    return RunStatus(None, run.plan.name, run.arguments, run.sender, is_held(agent, newest), 0, run)


def _intention_status(agent: Agent, run: Intention) -> RunStatus:
    held, call = is_held(agent, run), run.call
    return RunStatus(run.id, call.goal, call.arguments, run.sender, held, run.ticket, run)


def is_held(agent: Agent, what: Plan | Intention) -> bool:
    return agent.agenda is not None and covers(agent.agenda.held, what)


def waiting_of(run: Run | None) -> Waiting | None:
    if run is None or run.steps is None:
        return None
    call = run.calls[-1] if run.calls else None
    if isinstance(call, RemoteCall):
        return Waiting(
            waiting_place(run), run.due, False, (call.receiver, call.goal), call.ticket, call.began
        )
    return Waiting(waiting_place(run), run.due, run.until is not None, None)


def intention_count(agent: Agent) -> int:
    return 0 if agent.agenda is None else len(agent.agenda.intentions)


def holds_of(agent: Agent) -> Collection[str | int]:
    """The names, and the ids of intentions, that `!Suspend` holds."""
    return () if agent.agenda is None else agent.agenda.held


def run_in_hand(agent: Agent) -> RunStatus | None:
    """The run whose event an observer is hearing, if it is an intention or is inside a call."""
    run = agent.society.examined or agent.society.running
    if isinstance(run, Intention):
        return _intention_status(agent, run)
    return _run_status(agent, run, run.plan) if isinstance(run, PlanRun) and run.calls else None
