"""The names that a file can use: its own, those of other modules, and those built in."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from botalk.compiler.analysis import Workspace
from botalk.compiler.modules import Finder, Graph, Missing
from botalk.compiler.source import Source
from botalk.compiler.syntax import tokens
from botalk.lsp.catalogue import LIST_OF, builtin_labels, catalogue
from botalk.lsp.completion.code import UNKNOWN, Call, Code, Route, code_tokens
from botalk.lsp.completion.outline import Belief, Outline
from botalk.lsp.completion.reader import Reader

_MOST_NEIGHBOURS = 40
_MOST_NEIGHBOUR_TEXT = 60_000
# Beliefs may be built from one another, even in a ring.
_MOST_HOPS = 8
# No module has this name, and the finder answers a miss with the names that it does have.
_NO_MODULE = "_no_module_"


class Entry(NamedTuple):
    value: Route
    # The belief or the shape that has it.
    holder: str
    built_in: bool = False


class Known:
    """Other files are read only when a question needs them."""

    def __init__(self, path: Path, own: Outline, workspace: Workspace) -> None:
        self.own = own
        self._path = path
        self._workspace = workspace

    @cached_property
    def modules(self) -> list[Outline]:
        """The agent's modules, this one last."""
        if not self.own.uses:
            return [self.own]
        graph = self._linked[1]
        used = [module.source for module in graph.modules if module not in graph.roots]
        return [*(_outline(source) for source in used if source.path != self._path), self.own]

    @cached_property
    def society(self) -> list[Outline]:
        """Also the files nearby, whose agents this one may exchange messages with."""
        finder, graph = self._linked
        nearby = []
        allowance = _MOST_NEIGHBOUR_TEXT
        for path in islice(finder.neighbours(graph), _MOST_NEIGHBOURS):
            with suppress(OSError):
                if path != self._path and len((source := finder.read(path)[0]).text) <= allowance:
                    allowance -= len(source.text)
                    nearby.append(_outline(source))
        return nearby + self.modules

    def usable_modules(self) -> list[str]:
        [missing] = self._link([_NO_MODULE])[1].roots[0].uses
        return missing.other_modules if isinstance(missing, Missing) else []

    @cached_property
    def _linked(self) -> tuple[Finder, Graph]:
        return self._link(self.own.uses)

    def _link(self, uses: list[str]) -> tuple[Finder, Graph]:
        # A header stands in for the file, which would take too long to parse.
        header = self._path.with_name(".header")
        text = f"Agent: Header Uses: {', '.join(uses)}" if uses else "Agent: Header"
        finder = Finder(self._workspace.search_paths, {**self._workspace.overlay, header: text})
        return finder, finder.graph([header])

    def commands(self) -> dict[str, tuple[str, list[str]]]:
        """The module and the labels of each defined command. They hide the built-in ones."""
        return {name: (each.name, labels) for each in self.modules for name, labels in each.commands.items()}

    def labels(self, call: Call) -> list[str] | None:
        if defined := self.commands().get(call.name):
            return defined[1]
        return list(builtin_labels(call.name, call.options)) if call.name in catalogue().commands else None

    def beliefs(self) -> Iterator[tuple[str, Belief]]:
        for outline in reversed(self.society):
            yield from outline.beliefs.items()
        for name, keys, entries in catalogue().innate:
            yield name, Belief(dict.fromkeys(keys), dict.fromkeys(entries, UNKNOWN))

    def entries(self, route: Route, hops: int = 0) -> dict[str, Entry]:
        """What a step into this value can read."""
        value = self.follow(route, hops)
        if value.kind == "record":
            return {name: Entry(part, "record") for name, part in value.parts.items()}
        if value.kind == "shape":
            fields = catalogue().fields.get(value.name, {})
            return {name: Entry(Route("shape", each.type), value.name, True) for name, each in fields.items()}
        entries: dict[str, Entry] = {}
        if value.kind == "belief":
            # A handler's variable may hold a belief of any of several names.
            names = value.name.split()
            for holder, belief in self.beliefs():
                for name, part in belief.entries.items() if holder in names else ():
                    if name not in entries or entries[name].value.kind == "unknown":
                        entries[name] = Entry(part, holder)
        return entries

    def follow(self, route: Route, hops: int = 0) -> Route:
        """The same value with no steps left. One from the world is a "shape", with its type as name."""
        if hops > _MOST_HOPS:
            return UNKNOWN
        value = route._replace(steps=())
        if value.kind == "command" and value.name in self.commands():
            return UNKNOWN
        if given := catalogue().gives.get((value.kind, value.name)):
            first = value.parts.get("", UNKNOWN)
            value = self.follow(first, hops + 1) if given == "argument" else Route("shape", given)
        for step in route.steps:
            if step is not None and (entry := self.entries(value, hops).get(step)):
                value = self.follow(entry.value, hops + 1)
            elif step is None and value.kind == "beliefs":
                value = Route("belief", value.name)
            elif step is None and value.kind == "shape" and value.name.startswith(LIST_OF):
                value = Route("shape", value.name.removeprefix(LIST_OF))
            else:
                return UNKNOWN
        return value


@lru_cache(maxsize=128)
def _outline(source: Source) -> Outline:
    return Reader(Code(code_tokens(tokens(source)))).outline
