"""A compiled module: the code that all its agents share."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from itertools import count
from typing import Any, Protocol

from botalk.runtime.agent import Agent
from botalk.runtime.meter import enter_call, meter
from botalk.runtime.outside import order, sense
from botalk.runtime.spawning import spawn
from botalk.runtime.values import Clause, Perception, Plan, Value

SECTIONS = ("InitBeliefs", "InitPerceptions", "InitPlans")
_LINE_NOTE = re.compile(r"# line (\d+)$")
_loaded = count()


class Finder(Protocol):
    def __call__(self, link: str, /) -> Module: ...


class Module:
    """A loaded module, to give to `Society.add`. Only `name` is public; generated code calls the rest."""

    def __init__(self, name: str, link: str, source: str, python: str, find: Finder) -> None:
        self.name = name
        # Unique within a program, where two files may have one name.
        self.link = link
        self.source = source
        # What a reload knows it by. A module that only combines others has none.
        self.file = os.path.abspath(source) if link else ""  # noqa: PTH100 - Path's keeps `..`
        self.used: list[Module] = []
        # The links of the modules that it spawns, by the names that it calls them.
        self.children: dict[str, str] = {}
        # The globals of its generated code, where a tracer puts its stand-ins.
        self.namespace: dict[str, Any] = {}
        self.python = python
        self.serial = next(_loaded)
        self.find = find
        self.sections: dict[str, Clause] = {}
        self._commands: dict[str, Clause] = {}
        self._bodies: dict[str, Clause] = {}

    def __repr__(self) -> str:
        return f"<Module {self.name}>"

    def uses(self, *links: str) -> None:
        self.used = [self.find(link) for link in links]

    def borrow(self, link: str, command: str) -> Clause:
        return self.find(link)._commands[command]

    def section(self, name: str) -> Callable[[Clause], None]:
        return lambda clause: self.sections.__setitem__(name, clause)

    def command(self, name: str) -> Callable[[Clause], Clause]:
        def define(body: Clause) -> Clause:
            def counted(*arguments: Value) -> Value:
                enter_call()
                try:
                    if arguments[0].stage.latest:
                        return self._latest_body(arguments[0], name)(*arguments)
                    return body(*arguments)
                finally:
                    meter.depth -= 1

            self._bodies[name] = body
            self._commands[name] = counted
            return counted

        return define

    def _latest_body(self, me: Agent, name: str) -> Clause:
        """A run that outlives a reload calls the new command, if that still takes the same arguments."""
        own = self._bodies[name]
        new = me.stage.newest(self)._bodies.get(name, own)
        return new if parameters(new) == parameters(own) else own

    def spawner(self, children: dict[str, str]) -> Clause:
        self.children = children
        return partial(spawn, self)

    def child(self, name: str) -> Module:
        """It is looked for only now, since it may use or spawn this module in turn."""
        return self.find(self.children[name])

    def world_command(self, name: str, *labels: str) -> Clause:
        """A command without a body. It has no generated frame, so the world's faults blame its caller."""

        def give(me: Agent, *arguments: Value) -> Value:
            hand_over = sense if name in me.stage.world.senses else order
            return hand_over(me, name, dict(zip(labels, arguments, strict=True)))

        self._commands[name] = give
        return give

    def plan(
        self, name: str, line: int, priority: float = 0, on: tuple[str, ...] = (), **clauses: Any
    ) -> Plan:
        return Plan(self, name, line, rank=-priority, on=tuple(dict.fromkeys(on)), **clauses)

    def perception(self, name: str, line: int, every: float = 1, **clauses: Any) -> Perception:
        return Perception(self, name, line, every=max(1, math.ceil(every)), **clauses)

    @cached_property
    def lineage(self) -> tuple[Module, ...]:
        """The modules that it uses, depth first and each once, then itself."""
        return (*dict.fromkeys(module for used in self.used for module in used.lineage), self)

    @cached_property
    def init_sections(self) -> tuple[Clause, ...]:
        return tuple(m.sections[name] for name in SECTIONS for m in self.lineage if name in m.sections)

    @cached_property
    def python_lines(self) -> list[str]:
        return self.python.split("\n")

    @cached_property
    def _variables(self) -> dict[Plan | Perception, str]:
        return {made: name for name, made in self.namespace.items() if type(made) in (Plan, Perception)}

    def variable_of(self, made: Plan | Perception) -> str:
        """The global that holds a plan or perception as it was written."""
        return self._variables[made.origin or made]

    def source_line(self, python_line: int) -> int:
        """The Botalk line that a generated line came from, by the note at its end or the nearest above."""
        for index in range(python_line - 1, -1, -1):
            if note := _LINE_NOTE.search(self.python_lines[index]):
                return int(note[1])
        return 1


def parameters(function: Clause) -> tuple[str, ...]:
    return function.__code__.co_varnames[: function.__code__.co_argcount]


def with_all_they_need(modules: Iterable[Module]) -> list[Module]:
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
