"""What `run`, `play` and `test` do before their first turn and after their last, under the debugger.

Each takes the options of its verb's function, but for those that the launcher refuses.
"""

from pathlib import Path

from botalk.cli import status
from botalk.cli.commands import run
from botalk.cli.commands.play import check_saving, show_result
from botalk.cli.commands.test import Suite
from botalk.cli.display.match import Notes, clock
from botalk.cli.display.streams import note
from botalk.cli.display.world import Printer, RelayingWorld
from botalk.cli.options.match import MatchOptions
from botalk.cli.options.reloading import Live
from botalk.cli.options.saving import Saving
from botalk.cli.options.society import SocietyOptions
from botalk.debugging.adapter.launching import Program
from botalk.debugging.debuggees import MatchDebuggee, SocietyDebuggee, TestsDebuggee
from botalk.match.result import finish
from botalk.testing.library import Library
from botalk.testing.running import Case, Outcome

_NOT_LIVE = Live(reload=False, applies_values=False, pace=0)


class SocietyProgram(Program):
    def __init__(self, wanted: SocietyOptions, saving: Saving) -> None:
        self._loaded = loaded = wanted.load(traced=True)
        saving.check_modules(loaded.agents.modules)
        self._saving, self.saves = saving, saving.file is not None
        self._printer = Printer(loaded.faults)
        self.debuggee = SocietyDebuggee(
            loaded.agents.modules,
            loaded.start,
            RelayingWorld,
            self._printer.show,
            lambda society: run.has_ended(society, loaded, _NOT_LIVE),
        )

    def conclude(self) -> int:
        society = self.debuggee.society
        self._saving.write(lambda: self._loaded.content(society, self._printer.faults.counts))
        if self.saves and not self.debuggee.over:
            self._saving.tell(f"turn {society.turn}")
        return run.conclude(self._printer)


class MatchProgram(Program):
    debuggee: MatchDebuggee

    def __init__(self, wanted: MatchOptions, saving: Saving, as_json: bool, quiet: bool) -> None:
        check_saving(saving, wanted)
        self._loaded = loaded = wanted.load(traced=[1, 2])
        self._saving, self.saves = saving, saving.file is not None
        self._notes, self._as_json = Notes(quiet, loaded.faults), as_json
        self.debuggee = MatchDebuggee(loaded.start, self._notes, loaded.seconds)

    def conclude(self) -> int:
        match = self.debuggee.match
        try:
            self._saving.write(lambda: self._loaded.content(match, self._notes.faults.counts))
            if self.saves and not self.debuggee.over:
                self._saving.tell(f"the match at {clock(match.game.time)}")
        finally:
            result = finish(match, self._loaded.setup)
            show_result(result, self._as_json)
        return status.FAILED if result["faults"] else status.FINE


class TestsProgram(Program):
    def __init__(
        self, paths: tuple[str, ...], wanted: str, turns: int, seed: int, junit: Path | None
    ) -> None:
        library = Library(traced=True)
        self._suite = suite = Suite(paths, wanted, junit, library)
        if not suite.cases:
            raise status.Refusal("\n".join(line for each in suite.outcomes for line in each.failure))
        cases = [each for each in suite.cases if isinstance(each, Case)]
        self.debuggee = TestsDebuggee(cases, library, seed, turns, self._show)

    def _show(self, output: str | Outcome) -> None:
        if isinstance(output, Outcome):
            self._suite.add(output)
        else:
            note(output)

    def conclude(self) -> int:
        for each in self._suite.cases:
            if isinstance(each, Outcome):
                self._suite.add(each)
        return self._suite.conclude()
