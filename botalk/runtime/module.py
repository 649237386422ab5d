"""A compiled module: the code that all its agents share."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from functools import cached_property
from typing import Any, Protocol

from botalk.runtime.agent import Agent
from botalk.runtime.meter import enter_call, meter
from botalk.runtime.outside import order
from botalk.runtime.values import Clause, Perception, Plan, Value

SECTIONS = ("InitBeliefs", "InitPerceptions", "InitPlans")
_LINE_NOTE = re.compile(r"# line (\d+)$")


class Finder(Protocol):
    def __call__(self, link: str, /) -> Module: ...


class Module:
    """A loaded module, to give to `Society.add`. Only `name` is public; generated code calls the rest."""

    def __init__(self, name: str, link: str, source: str, python: str, find: Finder) -> None:
        self.name = name
        # Unique within a program, where two files may have one name.
        self.link = link
        self.source = source
        self.used: list[Module] = []
        # The globals of its generated code, where a tracer puts its stand-ins.
        self.namespace: dict[str, Any] = {}
        self._python = python
        self._find = find
        self._sections: dict[str, Clause] = {}
        self._commands: dict[str, Clause] = {}

    def __repr__(self) -> str:
        return f"<Module {self.name}>"

    def uses(self, *links: str) -> None:
        self.used = [self._find(link) for link in links]

    def borrow(self, link: str, command: str) -> Clause:
        return self._find(link)._commands[command]

    def section(self, name: str) -> Callable[[Clause], None]:
        return lambda clause: self._sections.__setitem__(name, clause)

    def command(self, name: str) -> Callable[[Clause], Clause]:
        def define(body: Clause) -> Clause:
            def counted(*arguments: Value) -> Value:
                enter_call()
                try:
                    return body(*arguments)
                finally:
                    meter.depth -= 1

            self._commands[name] = counted
            return counted

        return define

    def world_command(self, name: str, *labels: str) -> Clause:
        """A command without a body. It has no generated frame, so the world's faults blame its caller."""

        def give(me: Agent, *arguments: Value) -> Value:
            return order(me, name, dict(zip(labels, arguments, strict=True)))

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
        return tuple(m._sections[name] for name in SECTIONS for m in self.lineage if name in m._sections)

    @cached_property
    def _python_lines(self) -> list[str]:
        return self._python.split("\n")

    def source_line(self, python_line: int) -> int:
        """The Botalk line that a generated line came from, by the note at its end or the nearest above."""
        for index in range(python_line - 1, -1, -1):
            if note := _LINE_NOTE.search(self._python_lines[index]):
                return int(note[1])
        return 1


def combined(name: str, source: str, parts: list[Module]) -> Module:
    """A module that uses these and adds nothing. The caller must know that they do not clash."""
    module = Module(name, "", source, "", {part.link: part for part in parts}.__getitem__)
    module.used = parts
    return module
