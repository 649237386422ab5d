"""Files and lines, as the editor has asked to name them."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from botalk.compiler.source import read_source
from botalk.debugging.adapter import arguments
from botalk.debugging.adapter.arguments import Refusal
from botalk.debugging.adapter.transport import Json
from botalk.runtime import Module


class Sources:
    def __init__(self, editor: arguments.Initialize) -> None:
        self._uses_uris = editor.path_format == "uri"
        self._first_line, self._first_column = int(editor.lines_start_at1), int(editor.columns_start_at1)
        # The current folder as the editor names it, perhaps by a link. Else it would open files twice.
        self.folder = Path.cwd()
        self._known: dict[Module, Json] = {}
        # Those whose text the editor gets from us. A reference is a place in this list, counted from 1.
        self._supplied: list[Module] = []

    def line_in(self, editors: int) -> int:
        return editors + 1 - self._first_line

    def line_out(self, line: int) -> int:
        return line - 1 + self._first_line

    def file_in(self, source: arguments.Source) -> str:
        if source.source_reference:
            return self._module(source.source_reference).file
        if source.path is None:
            raise Refusal("a source needs a path or a sourceReference")
        return url2pathname(urlsplit(source.path).path) if self._uses_uris else source.path

    def file_out(self, file: str) -> Json:
        path = Path(file).absolute()
        with suppress(ValueError):
            path = self.folder / path.relative_to(self.folder.resolve())
        return {"name": path.name, "path": path.as_uri() if self._uses_uris else str(path)}

    def position(self, module: Module, line: int) -> Json:
        """The start of a line's text, in the fields of a stack frame."""
        text = "".join((module.text or "").split("\n", line)[line - 1 : line])
        column = len(text) - len(text.lstrip()) + self._first_column
        return {"source": self._source(module), "line": self.line_out(line), "column": column}

    def text(self, reference: int) -> str:
        return self._module(reference).text or ""

    def _source(self, module: Module) -> Json:
        """The file, unless it has changed or gone since the module was loaded or saved."""
        if module not in self._known:
            source = self._known[module] = self.file_out(module.file)
            if module.text is not None and module.text != _text_on_disk(module.file):
                self._supplied.append(module)
                source |= {"sourceReference": len(self._supplied), "origin": "as the program loaded it"}
        return self._known[module]

    def _module(self, reference: int) -> Module:
        if not 0 < reference <= len(self._supplied):
            raise Refusal(f"there is no source with the reference {reference}")
        return self._supplied[reference - 1]


def _text_on_disk(file: str) -> str | None:
    # The name comes from a save, perhaps, and reading a pipe would never end.
    with suppress(OSError, ValueError):
        if Path(file).is_file():
            return read_source(Path(file))[0].text
    return None
