"""A program's modules, and values that refer to them, in a form that can cross to another process."""

import io
import pickle
from collections.abc import Iterable
from typing import Any

from botalk.runtime.linking import Unit, link
from botalk.runtime.values.code import Finder, Module, Plan, with_dependencies
from botalk.runtime.values.kinds import Belief, Value, removal_event

_Units = dict[str, Unit]


class Program:
    """Modules, which have the same numbers wherever this is unpickled."""

    def __init__(self, modules: Iterable[Module]) -> None:
        self.modules = with_dependencies(modules)
        self.numbers = {module: number for number, module in enumerate(self.modules)}

    def __reduce__(self) -> tuple[Any, ...]:
        # Each compiled file is a program of its own, and two programs may have one link.
        programs: dict[Finder, _Units] = {}
        for module in self.modules:
            programs.setdefault(module.find, {})[module.link] = Unit(module.python, module.source)
        return _relinked, ([(programs[module.find], module.link) for module in self.modules],)

    def pack(self, value: object) -> bytes:
        packed = io.BytesIO()
        pickler = pickle.Pickler(packed, pickle.HIGHEST_PROTOCOL)
        pickler.dispatch_table = {Plan: self._reduce_plan, Belief: _reduce_belief}
        pickler.dump(value)
        return packed.getvalue()

    def unpack(self, packed: bytes) -> Any:
        return _Unpickler(packed, self).load()

    def _reduce_plan(self, plan: Plan) -> tuple[Any, ...]:
        return Program.plan, (self.numbers[plan.module], plan.path, plan.captured)

    def plan(self, module: int, path: str, captured: tuple[Value, ...]) -> Plan:
        return self.modules[module].plans[path].with_captured(captured)


def _reduce_belief(belief: Belief) -> tuple[Any, ...]:
    """Several times as quick as pickle's own way with slots."""
    parts = belief.name, belief.key, belief.data, belief.believe_true, belief.source
    return removal_event if belief.removed else Belief, parts


def _relinked(places: list[tuple[_Units, str]]) -> Program:
    programs = {id(units): units for units, _ in places}
    linked = {key: link(units) for key, units in programs.items()}
    return Program(linked[id(units)][name] for units, name in places)


class _Unpickler(pickle.Unpickler):
    def __init__(self, packed: bytes, program: Program) -> None:
        super().__init__(io.BytesIO(packed))
        self._program = program

    def find_class(self, module: str, name: str) -> Any:
        return self._program.plan if name == Program.plan.__qualname__ else super().find_class(module, name)
