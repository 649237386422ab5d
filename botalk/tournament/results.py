"""The results file: one line of JSON for each match, only ever added to."""

import json
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import FileIO
from pathlib import Path

import portalocker

from botalk.match.result import Result
from botalk.tournament.fixture import Played
from botalk.tournament.schedule import Entry

FORMAT = 1
# How every line begins, which tells a torn line of ours from somebody's file.
_OPENING = f'{{"format": {FORMAT}, "match_key": "'.encode()


class ResultsError(Exception):
    """The file cannot be used. The message says why."""


@contextmanager
def open_results(path: Path, user: str = "tournament", option: str = "--results") -> Iterator["Results"]:
    """Holds the file against other tournaments. The system lets go of it however this process ends.

    `user` and `option` are for messages: what keeps results there, and how another place is chosen.
    """
    with _explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        file = FileIO(path, "a+")
    with file:
        with _explained(path):
            if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
                raise ResultsError(f"cannot keep results in {path}: it is not a plain file")
            try:
                portalocker.lock(file.fileno(), portalocker.LOCK_EX | portalocker.LOCK_NB)
            except portalocker.AlreadyLocked:
                raise ResultsError(
                    f"another {user} is using {path}; wait for it, or choose other {option}"
                ) from None
            results = Results(path, file, option)
            if sys.platform != "win32":
                _sync_folder(path.resolve().parent)
        yield results


class Results:
    def __init__(self, path: Path, file: FileIO, option: str) -> None:
        self.by_key: dict[str, Result] = {}
        self._path = path
        self._file = file
        self._option = option
        file.seek(0)
        content = file.readall()
        *lines, last = content.split(b"\n")
        for number, line in enumerate(lines, 1):
            if line.strip():
                self._read(line, number)
        if _is_torn(last):
            file.truncate(len(content) - len(last))
        else:
            self._read(last, len(lines) + 1)
            self._append(b"\n")

    def add(self, entry: Entry, played: Played) -> None:
        """It is on the disk when this returns."""
        record = {
            "format": FORMAT,
            "match_key": entry.key,
            "bot": entry.bot,
            "against": entry.fixture.setup.against,
            "limit_minutes": entry.fixture.minutes,
            "result": played.result,
            "checkpoints": played.checkpoints,
        }
        with _explained(self._path):
            self._append(json.dumps(record).encode() + b"\n")
        self.by_key[entry.key] = played.result

    def _append(self, data: bytes) -> None:
        while data:
            data = data[self._file.write(data) :]
        os.fsync(self._file.fileno())

    def _read(self, line: bytes, number: int) -> None:
        match _parsed(line):
            case {"format": int(other), "match_key": _} if other != FORMAT:
                raise ResultsError(
                    f"{self._path} has results in format {other}, and this Botalk reads format {FORMAT}; "
                    f"choose other {self._option}"
                )
            case {
                "format": int(),
                "match_key": str(key),
                "result": {
                    "winner": None | 1 | 2,
                    "faults": int(),
                    "minutes": int() | float(),
                    "cycle_ms": {"mean": int() | float()},
                } as result,
            }:
                self.by_key.setdefault(key, dict(result))
            case _:
                raise ResultsError(
                    f"line {number} of {self._path} is not a tournament's result; "
                    f"remove that line, or choose other {self._option}"
                )


def _parsed(line: bytes) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _is_torn(last: bytes) -> bool:
    # After a power cut, a file may end in zeros where its data had not arrived.
    begun = last.rstrip(b"\0")[: len(_OPENING)]
    return _OPENING.startswith(begun) and _parsed(last) is None


def _sync_folder(folder: Path) -> None:
    """So that a new file's name is on the disk too. Windows cannot open a folder."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, portalocker.LockException) as error:
        raise ResultsError(f"cannot keep results in {path}: {error.strerror}") from error
