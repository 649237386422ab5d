"""The results of matches, as their file holds them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from botalk.batch.journal import Journal, open_journal
from botalk.match.result import Result
from botalk.tournament.lines import LINES, to_line
from botalk.tournament.schedule import ScheduledMatch
from botalk.tournament.spec import Played


@contextmanager
def open_results(path: Path, user: str = "tournament", option: str = "--results") -> Iterator["Results"]:
    """As `open_journal`."""
    with open_journal(path, LINES, user, option) as journal:
        yield Results(journal)


class Results:
    def __init__(self, journal: Journal[tuple[str, Result]]) -> None:
        # Of lines with one key, the first counts.
        self.by_key = dict(reversed(journal.records))
        self.added = 0
        self._journal = journal

    def add(self, match: ScheduledMatch, played: Played) -> None:
        """It is on the disk when this returns."""
        self._journal.add(to_line(match, played))
        self.by_key[match.key] = played.result
        self.added += 1
