"""The numbers by which a report names files and modules, and the source that its links open."""

from collections.abc import Mapping
from typing import TypeAlias

from botalk.runtime import Module
from botalk.runtime.observer import Place
from botalk.runtime.values.code import with_dependencies

_MAX_SOURCE_BYTES = 1_500_000
# A file's number and a line; None if no line is known.
Link: TypeAlias = tuple[int, int] | None


class Places:
    def __init__(self, sources: Mapping[str, str]) -> None:
        self._sources = dict(sources)
        self._files = {path: number for number, path in enumerate(sources)}
        self._kinds: dict[Module | str, int] = {}

    def link(self, place: Place | None) -> Link:
        return place and (self._files.setdefault(place.file, len(self._files)), place.line)

    def kind(self, module: Module | str) -> int:
        """Of an agent: its module, or just the name of that if it is yet to be born."""
        return self._kinds.setdefault(module, len(self._kinds))

    def kinds(self) -> list[str]:
        return [each if isinstance(each, str) else each.name for each in self._kinds]

    def files(self) -> list[dict[str, str | None]]:
        modules = with_dependencies(each for each in self._kinds if isinstance(each, Module))
        texts = {each.source: each.text for each in modules if each.text}
        files = []
        room = _MAX_SOURCE_BYTES
        for path in self._files:
            text = self._sources.get(path) or texts.get(path)
            size = len(text.encode()) if text else 0
            files.append({"path": path, "text": text if size <= room else None})
            room -= size if size <= room else 0
        return files
