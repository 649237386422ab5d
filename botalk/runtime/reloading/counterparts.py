"""What stands in the new code for a module, a plan or a perception of the old."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from itertools import takewhile
from typing import TypeAlias

from botalk.runtime.module import Module, combined, parameters
from botalk.runtime.values import Clause, Perception, Plan, bind

_Home: TypeAlias = tuple[object, ...]
_CLAUSES = ("execute", "conditions", "on_trigger", "on_fail", "perceive")
_KIND = re.compile(r"__(?:plan|perception)(?=(_\d+)?$)")
_LINE_NOTE = re.compile(r" *# line \d+$")
_ENDLESS_WAITING = re.compile(r"^( +)while next_pass\(\):\n(\1 .*\n)*?\1 +yield ", re.MULTILINE)


class Counterparts:
    """Whatever has no counterpart stands for itself."""

    def __init__(self, by_file: Mapping[str, Module]) -> None:
        self._by_file = by_file
        self.module = cache(self._module)
        self._homes = cache(_homes)

    def _module(self, old: Module) -> Module:
        if old.file:
            return self._by_file.get(old.file, old)
        parts = [self.module(part) for part in old.used]
        if parts == old.used:
            return old
        named_after_a_part = old.name == old.used[-1].name
        return combined(parts[-1].name if named_after_a_part else old.name, old.source, parts)

    def plan(self, old: Plan) -> Plan:
        new = self._made(old)
        if not isinstance(new, Plan):
            return old
        return new.holding(old.captured) if old.captured else new

    def perception(self, old: Perception) -> Perception:
        new = self._made(old)
        if not isinstance(new, Perception):
            return old
        if isinstance(old.perceive, partial):
            return replace(new, perceive=bind(new.perceive, old.perceive.args), origin=new)
        return new

    def _made(self, old: Plan | Perception) -> Plan | Perception | None:
        """The values that the old one has captured must fit the new."""
        new = self._homes(self.module(old.module))[0].get(self._home(old))
        return new if new is not None and _captured_names(new) == _captured_names(old) else None

    def are_one(self, first: Plan | Perception, second: Plan | Perception) -> bool:
        """Whether they come from one definition, in any versions of its file."""
        return first.module.file == second.module.file and self._home(first) == self._home(second)

    def _home(self, made: Plan | Perception) -> _Home:
        return self._homes(made.module)[1][made.origin or made]


def _homes(module: Module) -> tuple[dict[_Home, Plan | Perception], dict[Plan | Perception, _Home]]:
    """Where each plan and perception is written, both ways round. An edit elsewhere does not change that."""
    found: dict[_Home, Plan | Perception] = {}
    functions: list[tuple[_Home, Clause]] = [((name,), each) for name, each in module.sections.items()]
    for around, function in functions:
        namesakes: Counter[_Home] = Counter()
        for made in map(module.namespace.get, function.__code__.co_names):
            if isinstance(made, Plan | Perception):
                name = (*around, type(made), made.name)
                namesakes[name] += 1
                found[home := (*name, namesakes[name])] = made
                functions += [((*home, part), each) for part in _CLAUSES if (each := _function(made, part))]
    return found, {made: home for home, made in found.items()}


def is_stuck(running: Plan, new: Plan) -> bool:
    """Whether a run would never come to the new code, as it waits in a `while (true)`."""
    old_text = _execute_text(running)
    return old_text != _execute_text(new) and _ENDLESS_WAITING.search(old_text) is not None


def _function(made: Plan | Perception, clause: str) -> Clause | None:
    """As it was generated: a tracer or captured values may have wrapped the one in use."""
    name = _KIND.sub(f"__{clause}", made.module.variable_of(made))
    return made.module.namespace.get(name)


def _captured_names(made: Plan | Perception) -> tuple[str, ...]:
    for function in filter(None, (_function(made, clause) for clause in _CLAUSES)):
        names = parameters(function)
        return names[: names.index("me")]
    return ()


def _execute_text(plan: Plan) -> str:
    function = _function(plan, "execute")
    lines = plan.module.python_lines[function.__code__.co_firstlineno :] if function else []
    return "".join(_LINE_NOTE.sub("", line) + "\n" for line in takewhile(bool, lines))
