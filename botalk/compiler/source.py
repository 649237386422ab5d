"""The text of a source file: decoding it, and finding places in it."""

import codecs
import re
from bisect import bisect_right
from dataclasses import dataclass, field
from pathlib import Path

from botalk.compiler.diagnostic import Diagnostic
from botalk.compiler.limits import MAX_BYTES, MAX_LINES, MAX_MEGABYTES

_SAVE_AS_UTF8 = "save it as UTF-8"
_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_SAMPLE_SIZE = 4096


@dataclass(frozen=True)
class Source:
    """A file's text, with no byte-order mark and only "\\n" for line ends."""

    path: Path
    text: str
    # Filled on first use. In Python 3.11, cached_property takes a lock that a fork could leave locked.
    _starts: list[int] = field(default_factory=list, init=False, repr=False, compare=False)

    @classmethod
    def of(cls, path: Path, raw_text: str) -> "Source":
        return cls(path, raw_text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))

    @property
    def _line_starts(self) -> list[int]:
        if not self._starts:
            self._starts[:] = [0, *(found.end() for found in re.finditer("\n", self.text))]
        return self._starts

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, both from 1, in characters."""
        offset = max(0, min(offset, len(self.text)))
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def offset(self, line: int, column: int) -> int:
        """The reverse of `position`. A place past the end of its line, or of the text, is that end."""
        start, end = self._line_range(line)
        return max(start, min(start + column - 1, end))

    def line_text(self, line: int) -> str:
        """A line without its line end; empty past the end of the text."""
        start, end = self._line_range(line)
        return self.text[start:end]

    def _line_range(self, line: int) -> tuple[int, int]:
        starts = self._line_starts
        if line < 1:
            return 0, 0
        if line > len(starts):
            return len(self.text), len(self.text)
        return starts[line - 1], starts[line] - 1 if line < len(starts) else len(self.text)


def read_source(path: Path) -> tuple[Source, list[Diagnostic]]:
    """Read and decode a file. With an error, the Source is only good for showing it. Raises OSError."""
    with path.open("rb") as file:
        return decode_source(path, file.read(MAX_BYTES + 1))


def decode_source(path: Path, data: bytes) -> tuple[Source, list[Diagnostic]]:
    """The same for bytes that stand for the file at `path`, wherever they came from."""
    if len(data) > MAX_BYTES:
        return Source(path, ""), [_too_large()]
    if refusal := _wrong_kind_of_file(data):
        return Source(path, ""), [refusal]
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8"
    try:
        source = Source.of(path, data.decode(encoding))
    except UnicodeDecodeError as error:
        offset = len(Source.of(path, data[: error.start].decode(encoding, "replace")).text)
        source = Source.of(path, data.decode(encoding, "replace"))
        return source, [_undecodable(encoding, data[error.start], offset)]
    return source, size_errors(source)


def size_errors(source: Source) -> list[Diagnostic]:
    """The `limit` error of a text that is too long, wherever it came from."""
    text = source.text
    if len(text) > MAX_BYTES:
        return [_too_large()]
    lines = text.count("\n") + (not text.endswith("\n"))
    if lines <= MAX_LINES:
        return []
    start = len(text) - len(text.split("\n", MAX_LINES)[-1])
    message = f"this file has {lines:,} lines, and the limit is {MAX_LINES:,}"
    return [Diagnostic("error", "limit", message, start, start + 1, "split it into modules")]


def _too_large() -> Diagnostic:
    message = f"this file is larger than the limit of {MAX_MEGABYTES} MB"
    return Diagnostic("error", "limit", message, 0, 0, "split it into modules")


def _wrong_kind_of_file(data: bytes) -> Diagnostic | None:
    sample = data[:_SAMPLE_SIZE]
    if sample.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)) or _spells_agent(sample, "utf-32"):
        return _encoding_error("this file is saved as UTF-32", _SAVE_AS_UTF8)
    if sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return None
    if _spells_agent(sample, "utf-16"):
        return _encoding_error("this file is saved as UTF-16 without a byte-order mark", _SAVE_AS_UTF8)
    # A string or comment may hold any character, so control bytes alone do not make a file binary.
    if _CONTROL_BYTE.search(sample) and not re.search(rb"Agent\s*:", sample):
        return _encoding_error("this is a binary file, not Botalk source", None)
    return None


def _spells_agent(sample: bytes, encoding: str) -> bool:
    return any("Agent".encode(f"{encoding}-{order}") in sample for order in ("le", "be"))


def _undecodable(encoding: str, byte: int, offset: int) -> Diagnostic:
    if encoding == "utf-16":
        message = "this file starts as UTF-16, but is damaged or cut short here"
        hint = _SAVE_AS_UTF8
    else:
        message = f"this file is not UTF-8: the byte 0x{byte:02X} is not valid here"
        hint = f"it may be in an older encoding such as Windows-1252 or Latin-1; {_SAVE_AS_UTF8}"
    return Diagnostic("error", "encoding", message, offset, offset + 1, hint)


def _encoding_error(message: str, hint: str | None) -> Diagnostic:
    return Diagnostic("error", "encoding", message, 0, 0, hint)
