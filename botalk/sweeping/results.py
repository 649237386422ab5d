"""A sweep's results file: a line for each run that has ended, and one for each CSV that was made of them."""

import hashlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Annotated

import msgspec

from botalk.batch.journal import Journal, open_journal
from botalk.batch.lines import LineFormat
from botalk.sweeping.variables import Scalar

FORMAT = 1
_Count = Annotated[int, msgspec.Meta(ge=0)]


class Result(msgspec.Struct, frozen=True):
    turns: _Count
    faults: _Count
    first_fault: str | None
    figures: dict[str, int | float]
    measures: dict[str, Scalar | None]
    # The digests of the modules that the world itself loaded, by path. No key can cover those.
    files: dict[str, str]


class _RunLine(msgspec.Struct):
    format: int
    run_key: str
    result: Result


class _CsvLine(msgspec.Struct):
    format: int
    csv_digest: str


def _convert(record: object) -> _RunLine | _CsvLine:
    if isinstance(record, dict) and "csv_digest" in record:
        return msgspec.convert(record, _CsvLine)
    return msgspec.convert(record, _RunLine)


_LINES = LineFormat(FORMAT, ("run_key", "csv_digest"), _convert)


@contextmanager
def open_results(path: Path) -> Iterator["Results"]:
    """As `open_journal`."""
    with open_journal(path, _LINES, "sweep", "--results") as journal:
        yield Results(journal)


class Results:
    def __init__(self, journal: Journal[_RunLine | _CsvLine]) -> None:
        self._journal = journal
        self._by_key: dict[str, list[Result]] = {}
        self._csv_digests: set[str] = set()
        self._digest_of = cache(digest_of)
        for line in journal.records:
            if isinstance(line, _CsvLine):
                self._csv_digests.add(line.csv_digest)
            else:
                self._by_key.setdefault(line.run_key, []).append(line.result)

    def earlier(self, key: str, measures: Collection[str]) -> Result | None:
        """One that has these measures, and whose files have not changed."""
        for result in self._by_key.get(key, ()):
            is_current = all(self._digest_of(path) == digest for path, digest in result.files.items())
            if is_current and all(name in result.measures for name in measures):
                return result
        return None

    def add(self, key: str, seed: int, values: Mapping[str, Scalar], result: Result) -> None:
        """It is on the disk when this returns."""
        fields = {"run_key": key, "seed": seed, "values": values, "result": msgspec.structs.asdict(result)}
        self._journal.add(_LINES.write(fields))

    def has_made(self, csv: Path) -> bool:
        return digest_of(csv) in self._csv_digests

    def add_csv(self, content: bytes) -> None:
        if (digest := _digest(content)) not in self._csv_digests:
            self._journal.add(_LINES.write({"csv_digest": digest}))
            self._csv_digests.add(digest)


def digest_of(path: str | Path) -> str | None:
    """None if it is no plain file that can be read."""
    try:
        return _digest(Path(path).read_bytes()) if Path(path).is_file() else None
    except OSError:
        return None


def _digest(content: bytes) -> str:
    """Line endings are no part of it, since Git may change them."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]
