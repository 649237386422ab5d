"""The cursor of a request: the code around it, what Prolog makes of that, and the modules within reach."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from weakref import WeakKeyDictionary

from botalk.compiler.bridge import editing
from botalk.compiler.bridge.editing import Call, Definition, Imported, Suggestion
from botalk.compiler.modules import Finder, Module, identity, with_used
from botalk.compiler.parsed_file import ParsedFile, parsed_file
from botalk.compiler.source import Source
from botalk.compiler.syntax.unfinished import Unfinished, parse_unfinished
from botalk.lsp import programs
from botalk.lsp.server import BotalkServer

_MOST_NEIGHBOURS = 40
_MOST_NEIGHBOUR_TEXT = 60_000


@dataclass(frozen=True, eq=False)
class Exports:
    """What one module defines."""

    name: str
    definitions: list[Definition]

    def of(self, kind: str) -> dict[str, list[str]]:
        """The names of this kind, each with the labels of its first definition."""
        found: dict[str, list[str]] = {}
        for each in self.definitions:
            if each.kind == kind:
                found.setdefault(each.name, each.labels)
        return found


# An entry goes when the compiler forgets that version of the file.
_known: WeakKeyDictionary[ParsedFile, Exports] = WeakKeyDictionary()


def _exports(file: ParsedFile) -> Exports:
    if file not in _known:
        _known[file] = Exports(file.summary.name, editing.definitions(file.tree))
    return _known[file]


class Cursor:
    def __init__(
        self, source: Source, code: Unfinished, inferred: programs.Inferred, overlay: Mapping[Path, str]
    ) -> None:
        self.code = code
        self._path = source.path
        self._finder = Finder(overlay)
        header, uses, _ = code.tree.args
        self.uses: list[str] = [name.args[0] for name in uses]
        self._inferred = inferred
        file = self._inferred.module.file
        # What the cursor's item defined at the last check gives way to what it defines now.
        start, end = code.item[0], code.item[1] + len(file.text) - len(source.text)
        others = [each for each in _exports(file).definitions if not start <= each.start < end]
        self.own = Exports(header.args[0], others)
        used = [each for each in self._used() if each is not self._inferred.module]
        # The agent's modules, this one last.
        self.modules = [*(_exports(each.file) for each in used), self.own]
        links = [each.link for each in (*used, self._inferred.module)]
        self._imported = [
            Imported(name, labels, link)
            for link, module in zip(links, self.modules, strict=True)
            for name, labels in module.of("command").items()
        ]
        self.place = editing.place(code.tree, self._imported, code.typed.start, code.before.end)
        others += self.place.definitions

    def _used(self) -> list[Module]:
        """The modules that this one uses, directly or not, each after those that it uses."""
        reached = set(with_used([self._inferred.module]))
        return [module for module in self._inferred.inference.modules.values() if module in reached]

    def suggestions(self) -> list[Suggestion]:
        program, link = self._inferred.program, self._inferred.module.link
        return editing.suggestions(program, link, self.code.tree, self._imported, self.code.typed.start)

    @cached_property
    def society(self) -> list[Exports]:
        """Also the rest of the program and the files nearby, which this agent may exchange messages with."""
        program = self._inferred.inference.modules.values()
        others = [_exports(each.file) for each in program if each is not self._inferred.module]
        seen = {identity(each.source.path) for each in program}
        finder, nearby, allowance = self._finder, [], _MOST_NEIGHBOUR_TEXT
        neighbours = finder.neighbours([(self._path, finder.project_of(self._path))])
        for path in islice((each for each in neighbours if identity(each) not in seen), _MOST_NEIGHBOURS):
            with suppress(OSError):
                source, errors = finder.read(path)
                if len(source.text) <= allowance:
                    allowance -= len(source.text)
                    nearby.append(_exports(parsed_file(source, errors)))
        return [*nearby, *(each for each in others if each not in self.modules), *self.modules]

    def usable_modules(self) -> list[str]:
        return self._finder.module_names(self._path.parent, self._finder.project_of(self._path))

    def commands(self) -> dict[str, tuple[str, list[str]]]:
        """The module and the labels of each defined command. They hide the built-in ones."""
        return {name: (m.name, labels) for m in self.modules for name, labels in m.of("command").items()}

    def labels(self, call: Call) -> list[str] | None:
        if call.group != "goals" or not call.options:
            return call.labels
        # A receiver is more likely to run another file's plans than this agent's.
        modules: Iterable[Exports] = self.society if len(call.options) > 1 else reversed(self.society)
        goal = call.options[0]
        return next((found[goal] for each in modules if goal in (found := each.of("callable"))), None)


def cursor_at(server: BotalkServer, source: Source, offset: int) -> Cursor | None:
    code = parse_unfinished(source, offset)
    if code is None:
        return None
    return Cursor(source, code, programs.lately_inferred(server, source, code.item), server.overlay())
