"""Compiled code as data: modules, and the plans and perceptions in them. Agents share all of it."""

import operator
import os
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import chain, count
from types import FrameType
from typing import Any, NamedTuple, TypeAlias

from botalk.runtime.version import INTERFACE

# A generated function: of a plan's or perception's clause, an Init section or a command.
Clause: TypeAlias = Callable[..., Any]

SECTIONS = ("InitBeliefs", "InitPerceptions", "InitPlans")
PLAN_CLAUSES = ("execute", "conditions", "on_trigger", "on_fail", "maintained", "cleanup")
# The path of all that is typed in a REPL or a debugger.
TYPED = "<input>"
_load_order = count()


class Place(NamedTuple):
    """A line of Botalk source."""

    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class Module:
    """A loaded module, to give to `Society.add`. Only `name` is public."""

    # Of the runtime that its Python was generated for.
    interface = INTERFACE

    def __init__(self, name: str, link: str, source: str, python: str, find: "Finder") -> None:
        self.name = name
        # Its name within its program, which is unique even where two files have one module name.
        self.link = link
        self.source = source
        # A reload matches modules by this. One that only combines others has none.
        self.file = _identity(source) if link else ""
        self.python = python
        # Its Botalk source, if it was loaded from that; else the compiled file that brought it, if one did.
        self.text: str | None = None
        self.compiled_file: str | None = None
        # The globals of its generated code.
        self.namespace: dict[str, Any] = {}
        self.find = find
        self.load_order = next(_load_order)
        self.used: list[Module] = []
        # The links of the modules that it spawns, by the names that it calls them.
        self.children: dict[str, str] = {}
        self.sections: dict[str, Clause] = {}
        # By their paths.
        self.plans: dict[str, Plan] = {}
        self.perceptions: dict[str, Perception] = {}
        # What a user calls each generated function, by its Python name: "plan Walk".
        self.titles: dict[str, str] = {}
        # The variables whose Python names are not their own: each one's name in the source, and its number
        # among those of that name that are in scope together, outermost first.
        self.spellings: Mapping[str, tuple[str, int]] = {}
        # Ascending Python lines, and the source line that each starts.
        self.line_table: tuple[list[int], list[int]] = [], []

    def __repr__(self) -> str:
        return f"<Module {self.name}>"

    def __deepcopy__(self, _memo: object) -> "Module":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        if self.link:
            return operator.call, (self.find, self.link)
        return combined, (self.name, self.source, self.used)

    def child(self, name: str) -> "Module":
        """It is looked for only now, since it may use or spawn this module in turn."""
        return self.find(self.children[name])

    def spawned(self) -> dict[str, "Module"]:
        """Those that it names in a Spawn, by those names."""
        return {name: self.child(name) for name in self.children}

    @cached_property
    def lineage(self) -> tuple["Module", ...]:
        """The modules that it uses, depth first and each once, then itself."""
        # In a combination, the other parts have all that a typed one uses, and after a reload they are newer.
        parts = ((used,) if used.is_typed and not self.link else used.lineage for used in self.used)
        return (*dict.fromkeys(chain.from_iterable(parts)), self)

    @property
    def is_typed(self) -> bool:
        return self.source == TYPED

    @cached_property
    def init_sections(self) -> tuple[Clause, ...]:
        return tuple(m.sections[name] for name in SECTIONS for m in self.lineage if name in m.sections)

    def place(self, python_line: int) -> Place:
        python_lines, source_lines = self.line_table
        above = bisect_right(python_lines, python_line)
        return Place(self.source, source_lines[above - 1] if above else 1)


def _identity(source: str) -> str:
    """A text that came from no file has a name such as `<Guard>`, which is the same in every folder."""
    is_text = source.startswith("<") and source.endswith(">")
    return source if is_text else os.path.abspath(source)  # noqa: PTH100 - Path's keeps `..`


# Gives a module of the same program, by its link.
Finder: TypeAlias = Callable[[str], Module]


def module_of(frame: FrameType) -> Module | None:
    """None unless the frame runs generated code. A host may well have a global named `module` too."""
    module = frame.f_globals.get("module")
    return module if isinstance(module, Module) and module.namespace is frame.f_globals else None


def held_by(frame: FrameType) -> Iterator[Any]:
    """The values of a generated function's variables. `it__` is only left over from a guard."""
    return (value for name, value in frame.f_locals.items() if name != "it__")


def with_dependencies(modules: Iterable[Module]) -> list[Module]:
    """These, and all that they use or spawn, directly or not."""
    found = list(dict.fromkeys(modules))
    seen = set(found)
    for module in found:
        for other in (*module.used, *map(module.child, module.children)):
            if other not in seen:
                seen.add(other)
                found.append(other)
    return found


def combined(name: str, source: str, parts: list[Module]) -> Module:
    """A module that uses these and adds nothing. The caller must know that they do not clash."""
    module = Module(name, "", source, "", {part.link: part for part in parts}.__getitem__)
    module.used = parts
    return module


@dataclass(slots=True, eq=False)
class Definition:
    """A plan or a perception. One that is written inside a clause captures the outer values that it uses."""

    module: Module
    name: str
    line: int
    # The plans and clauses that it is written in, and its name: "Main/Execute/Inner". An edit elsewhere in
    # the file leaves this the same. The second of one name in one clause ends in "#2".
    path: str
    # The names and the values of what it captures. Its generated functions take those first.
    captures: tuple[str, ...] = ()
    captured: tuple[Any, ...] = ()

    @property
    def place(self) -> Place:
        return Place(self.module.source, self.line)


@dataclass(slots=True, eq=False)
class Plan(Definition):
    execute: Clause | None = None
    conditions: Clause | None = None
    on_trigger: Clause | None = None
    on_fail: Clause | None = None
    # Its While, which `conditions` includes, and its Finally.
    maintained: Clause | None = None
    cleanup: Clause | None = None
    deadline: float | None = None
    maintained_line: int = 0
    deadline_line: int = 0
    # The labels of its parameters. Its generated functions take them after `me`.
    parameters: tuple[str, ...] = ()
    # Minus the priority, so that sorting puts the highest first.
    rank: float = 0
    repeat: bool = False
    on: tuple[str, ...] = ()
    achieves: str | None = None
    # Its Execute waits inside a `while (true)`.
    endless: bool = False
    # It has an Execute that never waits, and no conditions, Repeat or Finally.
    is_simple: bool = False
    # These follow from the rest. They let the busiest code ask one question in place of two.
    can_be_triggered: bool = field(init=False)
    can_be_stopped: bool = field(init=False)
    has_sequel: bool = field(init=False)

    def __post_init__(self) -> None:
        self.can_be_triggered = not (self.on or self.parameters)
        self.can_be_stopped = self.maintained is not None or self.deadline is not None
        self.has_sequel = self.repeat or self.cleanup is not None

    @property
    def origin(self) -> "Plan":
        """The plan as it is written, with no values captured."""
        return self.module.plans[self.path]

    def with_captured(self, values: tuple[Any, ...]) -> "Plan":
        origin = self.origin
        clauses: dict[str, Any] = {name: _bound(getattr(origin, name), values) for name in PLAN_CLAUSES}
        return replace(origin, captured=values, **clauses) if values else origin


@dataclass(slots=True, eq=False)
class Perception(Definition):
    perceive: Clause | None = None
    continuous: bool = True
    every: int = 1

    def with_captured(self, values: tuple[Any, ...]) -> "Perception":
        origin = self.module.perceptions[self.path]
        return (
            replace(origin, captured=values, perceive=_bound(origin.perceive, values)) if values else origin
        )


def parameters(function: Clause) -> tuple[str, ...]:
    return function.__code__.co_varnames[: function.__code__.co_argcount]


def _bound(clause: Clause | None, values: tuple[Any, ...]) -> Clause | None:
    return None if clause is None else partial(clause, *values)
