"""A study's matches: each is looked up in its results, or else played and added."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass, replace

from botalk.match.compiled import CompiledBot
from botalk.match.result import Result
from botalk.tournament.executor import PlayAll
from botalk.tournament.fixture import Failure, Fixture
from botalk.tournament.results import Results
from botalk.tournament.schedule import Entry
from botalk.tuning.study import StudyError


@dataclass
class Matches:
    results: Results
    play_all: PlayAll
    # Given how many are done and how many there are, it gives the function to call after each.
    progress: Callable[[int, int], AbstractContextManager[Callable[[], None]]]
    played: int = 0

    def of(self, bots: Mapping[str, CompiledBot], fixtures: Sequence[Fixture]) -> dict[str, list[Result]]:
        """Each bot's results as player 1 of those fixtures. Raises StudyError if one cannot be played."""
        entries = {name: [_entry(name, bot, each) for each in fixtures] for name, bot in bots.items()}
        # Equal candidates share their matches.
        self._play({entry.key: entry for own in entries.values() for entry in own})
        return {name: [self._result(entry) for entry in own] for name, own in entries.items()}

    def _result(self, entry: Entry) -> Result:
        # The judgement pairs matches by seed, so it must be the one that the key stands for.
        return self.results.by_key[entry.key] | {"seed": entry.fixture.setup.seed}

    def _play(self, entries: Mapping[str, Entry]) -> None:
        missing = {key: entry.fixture for key, entry in entries.items() if key not in self.results.by_key}
        failures = []
        with (
            self.progress(len(entries) - len(missing), len(entries)) as advance,
            closing(self.play_all(missing)) as outcomes,
        ):
            for key, outcome in outcomes:
                if isinstance(outcome, Failure):
                    failures.append((entries[key], outcome))
                else:
                    self.results.add(entries[key], outcome)
                    self.played += 1
                advance()
        if failures:
            # To go on without it would make the study depend on luck.
            entry, failure = failures[0]
            setup = entry.fixture.setup
            raise StudyError(
                f"could not play {entry.bot} against {setup.against} on {setup.map}, seed {setup.seed}: "
                f"{failure.reason}. The same command tries again"
            )


def _entry(name: str, bot: CompiledBot, model: Fixture) -> Entry:
    fixture = replace(model, bot=bot)
    return Entry(name, fixture.key(), fixture)
