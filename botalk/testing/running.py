"""Running one test, and saying why it failed."""

import time
from dataclasses import dataclass
from pathlib import Path

from botalk.runtime import Agent, FaultReport, Module
from botalk.runtime.faults import indented_calls
from botalk.runtime.hooks import triggering
from botalk.runtime.observer import Observer, Place, Plan, plans_of
from botalk.testing.library import Library
from botalk.testing.world import TestWorld
from botalk.worlds.rts.game import SetupError


@dataclass(frozen=True)
class Case:
    path: Path
    module: Module
    name: str
    line: int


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


class _Progress(Observer):
    """Follows the run of the test's plan."""

    def __init__(self, case: Case, agent_id: int) -> None:
        self.finished = False
        self._case = case
        self._agent_id = agent_id
        self._agent: Agent | None = None

    def born(self, agent: Agent) -> None:
        if agent.id == self._agent_id:
            self._agent = agent

    def ended(self, agent: Agent, place: Place | None, plan: Plan) -> None:
        self.finished |= place is None and self._is_the_test(agent, plan)

    def faulted(self, agent: Agent, report: FaultReport, plan: Plan | None, handled: bool) -> None:
        self.finished |= handled and self._is_the_test(agent, plan)

    def _is_the_test(self, agent: Agent, plan: Plan | None) -> bool:
        return agent is self._agent and plan is not None and plan.name == self._case.name

    def held_at(self) -> tuple[int, str] | None:
        """The line that holds it up, and how. None if it is neither triggered nor waiting."""
        status = plans_of(self._agent).get(self._case.name) if self._agent else None
        if status is not None and status.waiting is not None:
            return status.waiting.place.line, "it waits here"
        return (self._case.line, "its conditions never held") if status and status.triggered else None


def run(case: Case, library: Library, seed: int, turns: int) -> Outcome:
    began = time.perf_counter()
    world = TestWorld(library, case.path, seed)
    try:
        failure = _failure(case, world, library, turns)
    except SetupError as error:
        failure = [str(error)]
    left_out = world.line_count - len(world.lines)
    log = (*([f"({left_out:,} earlier lines are left out)"] if left_out else []), *world.lines)
    return Outcome(case.path, case.name, world.society.turn, time.perf_counter() - began, tuple(failure), log)


def _failure(case: Case, world: TestWorld, library: Library, turns: int) -> list[str]:
    file, society = case.module.source, world.society
    progress = _Progress(case, society.add(triggering(case.module, case.name)))
    society.observe(progress)
    while True:
        world.step()
        if world.faults:
            return [
                line
                for fault in world.faults
                for line in (
                    *str(fault).split("\n"),
                    *_source(library, fault.file, fault.line),
                    *([f"  values: {fault.values}"] if fault.values else []),
                    *indented_calls(fault),
                )
            ]
        if progress.finished:
            return []
        line, how = progress.held_at() or (case.line, None)
        if how is None:
            cause = f"the test was detriggered or removed, or its agent died, in turn {society.turn}"
        elif society.stopped:
            cause = f"an agent said `!Stop` in turn {society.turn}, before the test ended: {how}"
        elif world.at_rest:
            cause = f"the test cannot end, as nothing more can happen after turn {society.turn}: {how}"
        elif society.turn >= turns:
            cause = f"the test did not end by turn {turns}, the limit that --turns sets: {how}"
        else:
            continue
        return [f"{file}:{line}: {cause}", *_source(library, file, line)]


def _source(library: Library, file: str, line: int) -> list[str]:
    lines = library.sources.get(file, "").split("\n")
    return [f"  {line} | {text.strip()}" for text in lines[line - 1 : line] if text.strip()]
