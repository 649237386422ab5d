"""What stands in the new code for a module, a plan or a perception of the old."""

from collections.abc import Mapping
from functools import cache
from types import CodeType
from typing import TypeVar

from botalk.runtime.values.code import Definition, Module, Perception, Plan, combined

Made = TypeVar("Made", Plan, Perception)


class Counterparts:
    """Whatever has no counterpart stands for itself."""

    def __init__(self, by_file: Mapping[str, Module]) -> None:
        self._by_file = by_file
        self.module = cache(self._module)

    def _module(self, old: Module) -> Module:
        if old.file:
            return self._by_file.get(old.file, old)
        parts = [self.module(part) for part in old.used]
        if parts == old.used:
            return old
        named_after_a_part = old.name == old.used[-1].name
        return combined(parts[-1].name if named_after_a_part else old.name, old.source, parts)

    def plan(self, old: Plan) -> Plan:
        return _counterpart(old, self.module(old.module).plans)

    def perception(self, old: Perception) -> Perception:
        return _counterpart(old, self.module(old.module).perceptions)


def _counterpart(old: Made, by_path: Mapping[str, Made]) -> Made:
    """The values that the old one has captured must fit the new."""
    new = by_path.get(old.path)
    return new.with_captured(old.captured) if new is not None and new.captures == old.captures else old


def same_definition(first: Definition, second: Definition) -> bool:
    """Whether they are written in one place, in any versions of its file."""
    return first.module.file == second.module.file and first.path == second.path


def is_stuck(running: Plan, new: Plan) -> bool:
    """Whether a run would never come to the new code, as it waits in a `while (true)` that has changed."""
    return running.endless and _execute_code(running) != _execute_code(new)


def _execute_code(plan: Plan) -> CodeType | None:
    execute = plan.origin.execute
    return None if execute is None else _without_position(execute.__code__)


def _without_position(code: CodeType) -> CodeType:
    constants = tuple(_without_position(each) if type(each) is CodeType else each for each in code.co_consts)
    return code.replace(co_name="", co_firstlineno=1, co_linetable=b"", co_consts=constants)
