"""Running one test, and saying why it failed."""

import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from botalk.helpers import Helpers
from botalk.runtime import Agent, FaultReport, Module
from botalk.runtime.faults import indented_calls
from botalk.runtime.hooks import triggering
from botalk.runtime.observer import Observer, Place, Plan, PlanStatus, Stop, plans_of, run_in_hand, runs_of
from botalk.testing.answers import FailedAnswers
from botalk.testing.chosen_world import ChosenTestWorld
from botalk.testing.library import Library
from botalk.testing.stage import Stage
from botalk.testing.waits import waits_around
from botalk.testing.world import TestWorld
from botalk.worlds.rts.game import GameError, SetupError


@dataclass(frozen=True)
class Case:
    path: Path
    module: Module
    name: str
    line: int

    @property
    def full_name(self) -> str:
        return f"{self.path}::{self.name}"


@dataclass(frozen=True)
class Outcome:
    path: Path
    name: str
    turns: int = 0
    seconds: float = 0
    # Why it failed, with the cause on the first line; empty if it passed.
    failure: tuple[str, ...] = ()
    log: tuple[str, ...] = ()
    # Its file did not compile, so it stands for all the tests there.
    broken: bool = False


class _Hindrance(NamedTuple):
    """Where a test is held up, how, and what else bears on that."""

    place: Place
    how: str
    details: list[str]


class _Progress(Observer):
    """Follows the run of the test's plan."""

    def __init__(self, case: Case, agent_id: int) -> None:
        self.finished = False
        # If its own While or Deadline has stopped it: why, and where it was waiting.
        self.stop: tuple[str, _Hindrance] | None = None
        self._case = case
        self._agent_id = agent_id
        self._living: dict[int, Agent] = {}

    def born(self, agent: Agent) -> None:
        self._living[agent.id] = agent

    def died(self, agent: Agent) -> None:
        del self._living[agent.id]

    def ended(self, agent: Agent, place: Place | None, plan: Plan) -> None:
        self.finished |= place is None and self._is_the_test(agent, plan)

    def faulted(self, agent: Agent, report: FaultReport, plan: Plan | None, handled: bool) -> None:
        self.finished |= handled and self._is_the_test(agent, plan)

    def stopped(
        self, agent: Agent, place: Place, what: Plan | str, stop: Stop, inside: Sequence[Plan]
    ) -> None:
        run = run_in_hand(agent)
        is_outermost = run is None or (run.id is None and run.stack.depth == len(inside))
        if isinstance(what, Plan) and is_outermost and self._is_the_test(agent, what):
            self.finished |= what.on_fail is not None
            if hindrance := self.hindrance():
                self.stop = stop.cause, hindrance

    def _is_the_test(self, agent: Agent, plan: Plan | None) -> bool:
        return agent.id == self._agent_id and plan is not None and plan.name == self._case.name

    def is_pending(self) -> bool:
        """Whether it is triggered or waiting."""
        status = self._status()
        return status is not None and (status.triggered or status.waiting is not None)

    def _status(self) -> PlanStatus | None:
        tester = self._living.get(self._agent_id)
        return plans_of(tester).get(self._case.name) if tester else None

    def hindrance(self) -> _Hindrance | None:
        status = self._status()
        if status is None or not self.is_pending():
            return None
        tester, waiting = self._living[self._agent_id], status.waiting
        own = next((run for run in runs_of(tester) if (run.id, run.goal) == (None, self._case.name)), None)
        how = "it waits here" if waiting else "its conditions never held"
        return _Hindrance(
            waiting.place if waiting else Place(self._case.module.source, self._case.line),
            "it is held by `!Suspend`" if status.held else how,
            waits_around(own, tester, self._living),
        )


# Stands around the turns of a test, and gives the way to take one.
Watch = Callable[[Case, TestWorld], AbstractContextManager[Callable[[], None]]]


def run(
    case: Case, library: Library, stage: Stage, seed: int, turns: int, watch: Watch | None = None
) -> Outcome:
    test = CaseRun(case, library, stage, seed, turns, stage.new_helpers())
    with nullcontext(test.world.step) if watch is None else watch(case, test.world) as step:
        while (outcome := test.step(step)) is None:
            pass
    return outcome


class CaseRun:
    """One test, a turn at a time."""

    def __init__(
        self, case: Case, library: Library, stage: Stage, seed: int, turns: int, helpers: Helpers
    ) -> None:
        self._began = time.perf_counter()
        self._case, self._library, self._turns = case, library, turns
        kind = ChosenTestWorld if case.path in stage.choices else TestWorld
        self.world = kind(library, stage, case.path, seed, helpers)
        society = self.world.society
        self._progress = _Progress(case, self.world.start(triggering(case.module, case.name)))
        self.world.begin()
        self._answers = FailedAnswers(lambda: society.agents)
        society.observe(self._progress)
        society.observe(self._answers)

    def step(self, take_turn: Callable[[], None]) -> Outcome | None:
        """`take_turn` steps the world. Gives the outcome if the test has ended."""
        try:
            if not self.world.society.turn:
                self.world.supply(self._case.module)
            take_turn()
            failure = self._failure()
        except (SetupError, GameError) as error:
            failure = str(error).split("\n")
        if failure is None:
            return None
        case, world, seconds = self._case, self.world, time.perf_counter() - self._began
        left_out = world.line_count - len(world.lines)
        log = (*([f"({left_out:,} earlier lines are left out)"] if left_out else []), *world.lines)
        return Outcome(case.path, case.name, world.society.turn, seconds, tuple(failure), log)

    def _failure(self) -> list[str] | None:
        """Empty if it has passed, and None if it goes on."""
        world, society, progress, library = self.world, self.world.society, self._progress, self._library
        if world.faults:
            return [line for fault in world.faults for line in _fault_lines(fault, library, self._answers)]
        if progress.finished:
            return []
        if progress.stop is not None:
            cause = f"the test was stopped in turn {society.turn} ({progress.stop[0]})"
        elif not progress.is_pending():
            cause = f"the test was detriggered or removed, or its agent died, in turn {society.turn}"
        elif society.stopped:
            cause = f"an agent said `!Stop` in turn {society.turn}, before the test ended"
        elif world.last_turn is not None and society.turn > world.last_turn:
            cause = f"the world was over after turn {world.last_turn}, and the test did not end in the next"
        elif world.at_rest:
            cause = f"the test cannot end, as nothing more can happen after turn {society.turn}"
        elif society.turn >= self._turns:
            cause = f"the test did not end by turn {self._turns}, the limit that --turns sets"
        else:
            return None
        found = progress.stop[1] if progress.stop else progress.hindrance()
        place, how, details = found or (Place(self._case.module.source, self._case.line), "", [])
        heading = f"{place}: {cause}" + f": {how}" * bool(how)
        return [heading, *_source(library, *place), *(f"  {line}" for line in details)]


def _fault_lines(fault: FaultReport, library: Library, answers: FailedAnswers) -> list[str]:
    return [
        *str(fault).split("\n"),
        *_source(library, fault.file, fault.line),
        *([f"  values: {fault.values}"] if fault.values else []),
        *indented_calls(fault),
        *(f"  {line}" for line in answers.cause(fault.agent, Place(fault.file, fault.line), fault.message)),
    ]


def _source(library: Library, file: str, line: int) -> list[str]:
    lines = library.sources.get(file, "").split("\n")
    return [f"  {line} | {text.strip()}" for text in lines[line - 1 : line] if text.strip()]
