"""A program's modules, and values that refer to them, in a form that can cross to another process."""

import io
import pickle
from collections.abc import Iterable
from typing import Any

from botalk.runtime.values.code import Module, Plan, with_dependencies
from botalk.runtime.values.kinds import Belief, Value, removal_event


class Program:
    """Modules, which have the same numbers wherever this is unpickled."""

    def __init__(self, modules: Iterable[Module]) -> None:
        self.modules = with_dependencies(modules)
        self.numbers = {module: number for number, module in enumerate(self.modules)}

    def __reduce__(self) -> tuple[Any, ...]:
        return Program, (self.modules,)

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


class _Unpickler(pickle.Unpickler):
    def __init__(self, packed: bytes, program: Program) -> None:
        super().__init__(io.BytesIO(packed))
        self._program = program

    def find_class(self, module: str, name: str) -> Any:
        return self._program.plan if name == Program.plan.__qualname__ else super().find_class(module, name)
