"""The trace, the profile and the report of `botalk test`, which runs a society for each test."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from botalk.cli.display.streams import note
from botalk.cli.options.profiling import Profiling
from botalk.cli.options.reporting import write_report
from botalk.cli.options.tracing import Trace, Tracing
from botalk.runtime.observer import Place
from botalk.testing.library import Library
from botalk.testing.running import Case, Outcome
from botalk.testing.world import TestWorld

if TYPE_CHECKING:
    from botalk.report.recording import Recording


@dataclass
class _Recorded:
    case: Case
    recording: "Recording"
    # None until the test has ended.
    outcome: Outcome | None = None


@dataclass
class Watcher:
    library: Library
    trace: Trace
    profiling: Profiling
    # Each test's recording replaces the one before, until one of them is of a failure.
    is_recording: bool
    recorded: _Recorded | None = None

    @contextmanager
    def watch(self, case: Case, world: TestWorld) -> Iterator[Callable[[], None]]:
        self.profiling.follow(world.society)
        step = self._recorded_step(case, world) if self.is_recording else world.step
        test = case.full_name, Place(case.module.source, case.line)
        with self.trace.following(world.society, [case.module], test):
            yield step

    def ended(self, outcome: Outcome) -> None:
        # A test that another has replaced fails without running, and so has no recording.
        if self.recorded and self.recorded.outcome is None:
            self.recorded.outcome = outcome
            self.is_recording = not outcome.failure

    def write_report(self, report: Path, **if_unfinished: object) -> None:
        if (recorded := self.recorded) is None:
            note(f"No test ran, so {report} was not written.")
            return
        outcome = recorded.outcome
        test = {"failure": outcome and outcome.failure}
        write_report(
            report,
            recorded.recording,
            is_whole=outcome is not None,
            test=test,
            **({} if outcome else if_unfinished),
        )
        note(f"It shows {recorded.case.full_name}.")

    def _recorded_step(self, case: Case, world: TestWorld) -> Callable[[], None]:
        from botalk.report.recording import Recording

        recording = Recording(case.full_name, world.society, self.library.sources)
        if world.chosen:
            recording.show_world(world.chosen)
        self.recorded = _Recorded(case, recording)

        def step() -> None:
            world.step()
            if world.game:
                recording.show_game(world.game)

        return lambda: recording.record(step)


@contextmanager
def watching_tests(
    library: Library, tracing: Tracing, profiling: Profiling, report: Path | None
) -> Iterator[Watcher]:
    with tracing.opened() as trace:
        watcher = Watcher(library, trace, profiling, is_recording=report is not None)
        try:
            yield watcher
        finally:
            if report:
                watcher.write_report(report)
