"""A results file: a line of JSON for each task. It is locked while in use, and only ever added to."""

import codecs
import json
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import FileIO
from pathlib import Path
from typing import Generic

import portalocker

from botalk.batch.lines import LineFormat, OtherFormat, Record, plain_cause
from botalk.worlds.rts.game import SetupError


@contextmanager
def open_journal(path: Path, form: LineFormat[Record], user: str, option: str) -> Iterator["Journal[Record]"]:
    """Locks the file itself, so under all its names. The system unlocks it however this process ends.

    `user` and `option` are for messages: what keeps results there, and how another place is chosen.
    Raises SetupError if the file cannot be used.
    """
    elsewhere = f"choose another place with {option}"
    with _explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        file = FileIO(path, "a+")
    with file:
        with _explained(path):
            if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
                raise SetupError(f"cannot keep results in {path}: it is not a plain file")
            try:
                portalocker.lock(file.fileno(), portalocker.LOCK_EX | portalocker.LOCK_NB)
            except portalocker.AlreadyLocked:
                raise SetupError(f"another {user} is using {path}; wait for it, or {elsewhere}") from None
            journal = Journal(path, file, form, elsewhere)
            if sys.platform != "win32":
                _sync_folder(path.resolve().parent)
        yield journal


class Journal(Generic[Record]):
    """The file is not changed until a result is added, so a command that is refused leaves it as it was."""

    def __init__(self, path: Path, file: FileIO, form: LineFormat[Record], elsewhere: str) -> None:
        """`elsewhere` is the advice that ends each refusal."""
        # Those that it had when it was opened.
        self.records: list[Record] = []
        self._form = form
        self._path = path
        self._file = file
        self._elsewhere = elsewhere
        file.seek(0)
        # After a power cut, a file may end in zeros where its data had not arrived.
        content = file.readall().rstrip(b"\0")
        self._size = file.tell()
        if not (encoding := json.detect_encoding(content)).startswith("utf-8"):
            raise SetupError(f"{path} is saved as {encoding[:6].upper()}; save it as UTF-8, or {elsewhere}")
        lines = content.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
        # For the first `add` to mend: the bytes that a crash left at the end, and a missing line break.
        self._debris, self._separator = self._size - len(content), b""
        if lines and not content.endswith((b"\n", b"\r")):
            if form.is_torn(lines[-1]):
                self._debris += len(lines.pop())
            else:
                self._separator = b"\n"
        for number, line in enumerate(lines, 1):
            if line.strip():
                self._read(line, number)

    def add(self, line: bytes) -> None:
        """It is on the disk when this returns."""
        data = self._separator + line
        with _explained(self._path):
            if self._debris:
                self._file.truncate(self._size - self._debris)
            self._debris, self._separator = 0, b""
            while data:
                data = data[self._file.write(data) :]
            os.fsync(self._file.fileno())

    def _read(self, line: bytes, number: int) -> None:
        try:
            self.records.append(self._form.read(line))
        except OtherFormat as other:
            raise SetupError(
                f"{self._path} has results in format {other}, and this Botalk reads format "
                f"{self._form.number}; {self._elsewhere}"
            ) from None
        except ValueError as error:
            raise SetupError(
                f"line {number} of {self._path} is not a result: {plain_cause(error)}; "
                f"mend or remove that line, or {self._elsewhere}"
            ) from error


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
        raise SetupError(f"cannot keep results in {path}: {error.strerror}") from error
