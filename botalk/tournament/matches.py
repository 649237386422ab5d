"""Plays the matches that a results file lacks, and adds each as it ends."""

from collections.abc import Callable
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass

from botalk.batch.executor import CallAll
from botalk.batch.pool import Failure
from botalk.tournament.results import Results
from botalk.tournament.schedule import ScheduledMatch
from botalk.tournament.spec import MatchSpec, Played


@dataclass
class Matches:
    results: Results
    play_all: CallAll[MatchSpec, Played | Failure]
    # Opens a progress bar, given the matches done and their total, and gives the function that advances it.
    progress: Callable[[int, int], AbstractContextManager[Callable[[], None]]]

    def play(self, scheduled: list[ScheduledMatch], failed: Callable[[ScheduledMatch, str], None]) -> None:
        # Equal bots share their matches.
        matches = {match.key: match for match in scheduled}
        missing = {key: match.spec for key, match in matches.items() if key not in self.results.by_key}
        with (
            self.progress(len(matches) - len(missing), len(matches)) as advance,
            closing(self.play_all(missing)) as outcomes,
        ):
            for key, outcome in outcomes:
                if isinstance(outcome, Failure):
                    failed(matches[key], outcome.reason)
                else:
                    self.results.add(matches[key], outcome)
                advance()
