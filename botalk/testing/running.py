"""Running one test, and saying why it failed."""

import time
from collections.abc import Generator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from types import GeneratorType

from botalk.runtime import Agent, Module
from botalk.runtime.agent import PlanState
from botalk.runtime.control import Wait
from botalk.runtime.module import combined
from botalk.runtime.plans import trigger
from botalk.runtime.reporting import Contained
from botalk.runtime.values import Clause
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


class _Progress:
    """Triggers the test's plan after its agent's Init, and follows its run."""

    def __init__(self, case: Case) -> None:
        self.ended = False
        self._case = case
        self._state: PlanState | None = None
        self._steps: GeneratorType[Wait, None, None] | None = None
        self.module = combined(case.module.name, case.module.source, [case.module])
        self.module.section("InitPlans")(self._begin)

    def _begin(self, me: Agent) -> None:
        self._state = me.plans.get(self._case.name)
        if self._state is not None:
            plan = self._state.plan
            self._state.plan = replace(
                plan,
                execute=partial(self._execute, plan.execute),
                on_fail=plan.on_fail and partial(self._on_fail, plan.on_fail),
            )
        with Contained(me):
            trigger(me, self._case.name)

    def _execute(self, clause: Clause | None, me: Agent) -> Generator[Wait, None, None]:
        self._steps = clause(me) if clause else None
        yield from self._steps or ()
        self.ended = True

    def _on_fail(self, clause: Clause, me: Agent, error: str) -> None:
        self.ended = True
        clause(me, error)

    @property
    def dropped(self) -> bool:
        state = self._state
        return state is None or state.removed or not (state.mark or state.run)

    def place(self) -> tuple[int, str]:
        """The line that holds it up, and how."""
        frame = self._steps.gi_frame if self._steps else None
        if frame is None:
            return self._case.line, "its conditions never held"
        return self._case.module.source_line(frame.f_lineno), "it waits here"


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
    progress = _Progress(case)
    world.start(progress.module)
    file, society = case.module.source, world.society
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
                )
            ]
        if progress.ended:
            return []
        line, how = progress.place()
        if progress.dropped:
            line = case.line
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
