"""A text as an editor sees it: its URI, and positions in it counted in the editor's units."""

import os
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from lsprotocol import types
from pygls.uris import from_fs_path, to_fs_path, uri_scheme

from botalk.compiler.source import Source

_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_BOM = "\ufeff"


@dataclass(frozen=True, eq=False)
class Document:
    uri: str
    source: Source
    encoding: str
    # None for a file that is not open.
    version: int | None = None
    # A byte-order mark, if the editor left one in the text. It counts in positions, but is not in `source`.
    prefix: str = ""
    line_end: str = "\n"

    @classmethod
    def of(cls, uri: str, path: Path, text: str, encoding: str, version: int) -> "Document":
        prefix = _BOM if text.startswith(_BOM) else ""
        return cls(uri, Source.of(path, text), encoding, version, prefix, "\r\n" if "\r\n" in text else "\n")

    @property
    def is_editable(self) -> bool:
        """Editors also open old versions and previews of a file, under schemes of their own."""
        return uri_scheme(self.uri) in ("file", "untitled")

    def width(self, text: str) -> int:
        if text.isascii():
            return len(text)
        codec, size = _UNITS[self.encoding]
        return len(text.encode(codec, "surrogatepass")) // size

    def offset(self, position: types.Position) -> int:
        """A position past the end of its line is that end, and one inside a character is its start."""
        line = self.source.line_text(position.line + 1)
        left = position.character - (self.width(self.prefix) if position.line == 0 else 0)
        column = left
        if not line.isascii():
            column = 0
            while column < len(line) and (left := left - self.width(line[column])) >= 0:
                column += 1
        return self.source.offset(position.line + 1, column + 1)

    def position(self, offset: int) -> types.Position:
        line, column = self.source.position(offset)
        start = self.source.offset(line, 1)
        before = (self.prefix if line == 1 else "") + self.source.text[start : start + column - 1]
        return types.Position(line - 1, self.width(before))

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(end))

    def location(self, start: int, end: int) -> types.Location:
        return types.Location(self.uri, self.range(start, end))

    def file_and_line(self, offset: int) -> str:
        name = self.source.path.name if self.uri.startswith("file:") else self.uri
        return f"{name}:{self.source.position(offset)[0]}"

    def edit(self, start: int, end: int, text: str) -> types.TextEdit:
        return types.TextEdit(self.range(start, end), text.replace("\n", self.line_end))


def file_path(uri: str) -> Path | None:
    """The same for every spelling of a file's URI, such as `file:///C:/a.bt` and `file:///c%3A/a.bt`."""
    # pygls would take localhost for a network share, and cut a name at a `#` that was left unescaped.
    path = to_fs_path(uri.replace("file://localhost/", "file:///").replace("#", "%23"))
    return Path(os.path.abspath(path)) if path else None  # noqa: PTH100 - a link stays a document of its own


def file_uri(path: Path) -> str:
    try:
        return str(from_fs_path(str(path.absolute())))
    except UnicodeEncodeError:
        # pygls cannot spell a name that is not UTF-8.
        return path.absolute().as_uri()


def virtual_path(uri: str, folder: Path) -> Path:
    """A path for a buffer with no file. It can use the folder's modules, but is not found as one of them."""
    return folder / f"{quote(uri, safe='')}.buffer"
