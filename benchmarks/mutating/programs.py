"""What the syntax alone tells of a program: its nodes, its names, and which modules an agent can run."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from botalk.cli.options.inputs import walk
from botalk.compiler.source import Source, read_source
from botalk.compiler.syntax.parser import parse
from botalk.compiler.tree import Node
from botalk.project import FILE_NAME, read_project

ROOT = Path(__file__).resolve().parents[2]
STDLIB = ROOT / "stdlib"
ABOT = STDLIB / "abot"
_WORDS = ("name", "declare", "var", "word", "string", "option")


@dataclass(frozen=True, eq=False)
class Place:
    """A node, and the way from it to the top of its file."""

    source: Source
    node: Node
    parent: "Place | None"

    def around(self) -> Iterator[Node]:
        """The nodes that this one stands in, innermost first."""
        place = self.parent
        while place:
            yield place.node
            place = place.parent

    @property
    def holder(self) -> Node:
        """The node that uses this one's value: brackets do not count."""
        return next(node for node in self.around() if node.kind != "group")


def descendants(node: Node) -> Iterator[Node]:
    yield node
    for child in node.children():
        yield from descendants(child)


def word(node: Node) -> str:
    """The text of a name, variable, key or string."""
    return str(node.args[0])


def command_name(node: Node) -> str | None:
    return word(node.args[0]) if node.kind == "command" else None


def arguments(command: Node) -> list[Node]:
    return [argument.args[1] for argument in command.args[2]]


class Module:
    def __init__(self, path: Path) -> None:
        self.source, errors = read_source(path)
        parsed = parse(self.source)
        if errors or parsed.errors:
            raise SystemExit(f"{path} does not parse; see `botalk check`")
        self.name = word(parsed.tree.args[0])
        self.uses = [word(name) for name in parsed.tree.args[1]]
        self.places = [Place(self.source, parsed.tree, None)]
        for place in self.places:
            self.places.extend(Place(self.source, child, place) for child in place.node.children())

    def nodes(self, *kinds: str) -> list[Node]:
        return [place.node for place in self.places if place.node.kind in kinds]

    @cached_property
    def spawns(self) -> list[str]:
        spawns = (node for node in self.nodes("command") if command_name(node) == "Spawn")
        return [word(each) for node in spawns for each in arguments(node) if each.kind in _WORDS]

    @cached_property
    def beliefs_read(self) -> set[str]:
        names = [node.args[0] for node in self.nodes("belief", "beliefs")]
        events = (each for node in self.nodes("events") for each in descendants(node))
        return {word(name) for name in (*names, *events) if name.kind == "name"}

    @cached_property
    def goals(self) -> set[str]:
        achieved = [node.args[1] for node in self.nodes("clause") if word(node.args[0]) == "Achieves"]
        return {word(name) for name in (*achieved, *(node.args[1] for node in self.nodes("new_plan")))}


@cache
def standard_modules() -> dict[str, Module]:
    return {module.name: module for module in map(Module, walk(str(STDLIB)))}


class Program:
    """The files under a folder, with the standard modules that they use."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.project = read_project(folder / FILE_NAME) if (folder / FILE_NAME).exists() else None
        standard = {module.source.path: module for module in standard_modules().values()}
        self.own = [standard.get(path) or Module(path) for path in walk(str(folder))]
        self.findable = standard_modules() | {module.name: module for module in self.own}
        projects = [self.project] if self.project else []
        self._services = [name for project in projects for name in project.services]
        self._roles = [name for project in projects for role in project.roles for name in role.modules]
        self._everyone = [name for project in projects for name in project.everyone]
        self.is_bot = bool(self._services or self._roles)

    def places(self, *kinds: str) -> list[Place]:
        return [place for module in self.own for place in module.places if place.node.kind in kinds]

    def _with_used(self, names: Iterable[str]) -> list[Module]:
        found = [self.findable[name] for name in dict.fromkeys(names) if name in self.findable]
        for module in found:
            known = standard_modules() if module.source.path.is_relative_to(STDLIB) else self.findable
            found.extend(known[name] for name in module.uses if name in known and known[name] not in found)
        return found

    @cached_property
    def agents(self) -> list[list[Module]]:
        """The modules that one agent may run. An entity may match any of the roles, so they count as one."""
        starts = [[module.name] for module in self.own]
        if self.is_bot:
            starts = [self._roles, *([name] for name in self._services)]
        agents = []
        for start in starts:
            agents.append(self._with_used([*self._everyone, *start]))
            spawned = dict.fromkeys(name for module in agents[-1] for name in module.spawns)
            starts.extend([name] for name in spawned if [name] not in starts)
        return agents

    @cached_property
    def running(self) -> list[Module]:
        return list(dict.fromkeys(module for agent in self.agents for module in agent))

    @cached_property
    def modules(self) -> list[Module]:
        return list(dict.fromkeys([*self._with_used(module.name for module in self.own), *self.running]))

    def nodes(self, *kinds: str) -> list[Node]:
        """Those of the standard modules too, unlike `places`."""
        return [node for module in self.modules for node in module.nodes(*kinds)]

    @cached_property
    def words(self) -> set[str]:
        return {word(node) for node in self.nodes(*_WORDS)} | self.findable.keys()

    @cached_property
    def parameters(self) -> dict[str, list[str]]:
        """The labels of each command that is defined with a body."""
        definitions = (node.args for node in self.nodes("definition"))
        return {word(name): [word(each) for each in labels] for name, labels, body in definitions if body}
