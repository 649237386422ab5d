"""What `run`, `play` and `test` do before their first turn and after their last, under the debugger.

Each takes the options of its verb's function, but for those that the launcher refuses.
"""

import pickle
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

from botalk.cli import status
from botalk.cli.commands import play, run
from botalk.cli.commands.test import Suite, stage_for
from botalk.cli.display.match import Notes, clock
from botalk.cli.display.streams import note
from botalk.cli.display.world import Printer, RelayingWorld
from botalk.cli.options.match import MatchOptions
from botalk.cli.options.outputs import check_distinct
from botalk.cli.options.profiling import Profiling
from botalk.cli.options.reloading import Live
from botalk.cli.options.reporting import INTERRUPTED, write_report
from botalk.cli.options.saving import Saving
from botalk.cli.options.society import Moment, SocietyOptions
from botalk.cli.options.tracing import Tracing
from botalk.cli.options.watching_tests import Watcher
from botalk.cli.options.worlds import WorldOptions
from botalk.debugging.adapter.launching import Program
from botalk.debugging.debuggees import MatchDebuggee, Relay, SocietyDebuggee, TestsDebuggee, WorldCopy
from botalk.helpers import Helpers
from botalk.match.playing import Match
from botalk.match.result import finish
from botalk.report.match_recording import MatchRecording
from botalk.report.recording import Recording
from botalk.runtime.hooks import ObservableSociety
from botalk.runtime.saving import Snapshot
from botalk.testing.library import Library
from botalk.testing.running import Case, Outcome
from botalk.worlds.rts.model import MOST_PLAYERS

_NOT_LIVE = Live(reload=False, applies_values=False, pace=0)


class _VerbProgram(Program):
    """What the three share: a trace, whose lines are given once, and a report of the latest play."""

    def __init__(self, tracing: Tracing, report: Path | None, save: Path | None = None) -> None:
        self._files = ExitStack()
        self._trace = self._files.enter_context(tracing.opened(lambda: self.debuggee.is_new_output()))
        self._report = report
        self._recording: Recording | None = None
        self.writes_at_end = bool(save or report)

    def close(self) -> None:
        self._files.close()

    def _write_report(self, **more: object) -> None:
        if self._report and self._recording:
            is_whole = self.debuggee.over
            ending = None if is_whole else INTERRUPTED
            write_report(self._report, self._recording, is_whole=is_whole, ending=ending, **more)


class SocietyProgram(_VerbProgram):
    def __init__(self, wanted: SocietyOptions, saving: Saving, report: Path | None, tracing: Tracing) -> None:
        self._loaded = loaded = run.load(wanted, saving, report, tracing, traced=True)
        super().__init__(tracing, report, saving.file)
        self._saving, self._printer = saving, Printer(loaded.faults)
        helpers = loaded.import_helpers()
        helpers.record()
        self.debuggee = SocietyDebuggee(
            loaded.agents.modules,
            lambda _: loaded.start(self._world),
            partial(self._make_world, helpers),
            self._printer.show,
            lambda society: run.has_ended(society, self._world, loaded, _NOT_LIVE),
            self._watch if tracing or report else None,
            self._copy_world if loaded.world else None,
        )
        run.check_world(self._world, loaded, saving, tracing)

    def _make_world(self, helpers: Helpers, relay: Relay) -> RelayingWorld:
        self._world = RelayingWorld(relay, helpers)
        return self._world

    def _copy_world(self) -> WorldCopy | None:
        """Never with `deepcopy`, which silently resets some objects, such as PettingZoo's environments."""
        chosen = self._world.chosen
        if chosen is None or chosen.obstacle_to_saving():
            return None
        saved = chosen.save_state()
        try:
            state = pickle.dumps(saved)
        except Exception:
            # It is more than plain data, and pickling may run any of its code.
            return None

        def restore(snapshot: Snapshot) -> ObservableSociety:
            return self._loaded.restore(ObservableSociety, self._world, Moment(snapshot, pickle.loads(state)))

        return WorldCopy(restore, len(state))

    @contextmanager
    def _watch(self, society: ObservableSociety) -> Iterator[Callable[[], object]]:
        recording = run.recording_of(society, self._world, self._loaded) if self._report else None
        self._recording = recording
        with self._trace.following(society, self._loaded.agents.modules):
            yield (lambda: recording.record(society.step)) if recording else society.step

    def conclude(self) -> int:
        society = self.debuggee.society
        try:
            self._saving.write(
                lambda: self._loaded.content(society, self._world, self._printer.faults.counts)
            )
            if self._saving.file and not self.debuggee.over:
                self._saving.tell(f"turn {society.turn}")
        finally:
            self._write_report()
        return run.conclude(self._printer, self._world)


class MatchProgram(_VerbProgram):
    debuggee: MatchDebuggee

    def __init__(
        self,
        wanted: MatchOptions,
        saving: Saving,
        as_json: bool,
        quiet: bool,
        report: Path | None,
        hide_others: bool,
        tracing: Tracing,
    ) -> None:
        if wanted.setup.budget:
            raise status.Refusal("--budget cannot be debugged: the debugger goes back only to whole turns")
        self._hides_others = hide_others
        if wanted.setup.human:
            raise status.Refusal("a human player cannot play under the debugger, which stops and goes back")
        self._loaded = loaded = play.load(wanted, saving, report, tracing, traced=range(1, MOST_PLAYERS + 1))
        super().__init__(tracing, report, saving.file)
        self._saving, self._notes, self._as_json = saving, Notes(quiet, loaded.faults), as_json
        watch = self._watch if tracing or report else None
        self.debuggee = MatchDebuggee(loaded.start, self._notes, loaded.seconds, watch)

    @contextmanager
    def _watch(self, match: Match) -> Iterator[Callable[[], None]]:
        recording = MatchRecording(match, hides_others=self._hides_others) if self._report else None
        self._recording = recording
        with self._trace.following(match.sides[0].society, self._loaded.bots[1].modules):
            yield (recording or match).step

    def conclude(self) -> int:
        match = self.debuggee.match
        try:
            self._saving.write(lambda: self._loaded.content(match, self._notes.faults.counts))
            if self._saving.file and not self.debuggee.over:
                self._saving.tell(f"the match at {clock(match.game.time)}")
        finally:
            result = finish(match, self._loaded.setup)
            play.show_result(result, self._as_json)
            self._write_report(result=result)
        return status.FAILED if result["faults"] else status.FINE


class TestsProgram(_VerbProgram):
    def __init__(
        self,
        paths: tuple[str, ...],
        wanted: str,
        world: WorldOptions,
        turns: int,
        seed: int,
        junit: Path | None,
        report: Path | None,
        tracing: Tracing,
    ) -> None:
        check_distinct({"--trace-file": tracing.file, "--report": report, "--junit": junit})
        tracing.check_file()
        library = Library(traced=True)
        self._suite = suite = Suite(paths, wanted, junit, library)
        if not suite.cases:
            raise status.Refusal("\n".join(line for each in suite.outcomes for line in each.failure))
        super().__init__(tracing, report)
        self._watcher = Watcher(library, self._trace, Profiling(profile=False), is_recording=bool(report))
        cases = [each for each in suite.cases if isinstance(each, Case)]
        stage = self._files.enter_context(closing(stage_for(world, suite)))
        self.debuggee = TestsDebuggee(cases, library, stage, seed, turns, self._show, self._watcher)

    def _show(self, output: str | Outcome) -> None:
        if isinstance(output, Outcome):
            self._suite.add(output)
        else:
            note(output)

    def conclude(self) -> int:
        for each in self._suite.cases:
            if isinstance(each, Outcome):
                self._suite.add(each)
        if self._report:
            self._watcher.write_report(self._report, ending=INTERRUPTED)
        return self._suite.conclude()
