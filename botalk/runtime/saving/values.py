"""Values as rows of one table, so that what was shared stays shared, and cycles and depth need no recursion.

A number, a boolean, null or a short text stands for itself. Anything else is `[n]`, the table's row n.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, TypeAlias

from botalk.runtime.errors import SaveError
from botalk.runtime.values.code import Module, Plan
from botalk.runtime.values.kinds import (
    LISTS,
    NUMBERS,
    RECORDS,
    Belief,
    DerivedList,
    DerivedRecord,
    FrozenList,
    FrozenRecord,
    Value,
    removal_event,
)
from botalk.runtime.values.weight import SHORT_TEXT

# What JSON can hold.
Data: TypeAlias = Any

_CONTAINERS: dict[str, type] = {
    "list": list,
    "frozen list": FrozenList,
    "derived list": DerivedList,
    "record": dict,
    "frozen record": FrozenRecord,
    "derived record": DerivedRecord,
}
_NAMES = {kind: name for name, kind in _CONTAINERS.items()}
_AS_THEY_ARE = NUMBERS | {type(None)}


def sparse(fields: dict[str, Data]) -> dict[str, Data]:
    """Without those that are 0, false, null or empty. In a large society that is most of them."""
    return {name: data for name, data in fields.items() if data}


class Writer:
    """Numbers values and modules as it meets them."""

    def __init__(self, modules: Iterable[Module] = ()) -> None:
        self.modules = {module: number for number, module in enumerate(modules)}
        self._values: list[Value] = []
        self._references: dict[int, list[int]] = {}

    def module(self, module: Module) -> int:
        return self.modules.setdefault(module, len(self.modules))

    def value(self, value: Value) -> Data:
        kind = type(value)
        if kind in _AS_THEY_ARE or (kind is str and len(value) <= SHORT_TEXT):
            return value
        reference = self._references.get(id(value))
        if reference is None:
            reference = self._references[id(value)] = [len(self._values)]
            self._values.append(value)
        return reference

    def values(self, values: Iterable[Value]) -> list[Data]:
        return list(map(self.value, values))

    def table(self) -> list[Data]:
        """Call it last."""
        # The list grows meanwhile, by the parts of each row.
        return list(map(self._row, self._values))

    def _row(self, value: Value) -> list[Data]:
        kind = type(value)
        if kind in RECORDS:
            return [_NAMES[kind], *map(self.value, chain.from_iterable(value.items()))]
        if kind is Belief:
            name = "removed belief" if value.removed else "belief"
            key, data = self.value(value.key), self.value(value.data)
            return [name, value.name, key, data, value.believe_true, value.source]
        if kind in LISTS:
            return [_NAMES[kind], *map(self.value, value)]
        if kind is Plan:
            return ["plan", self.module(value.module), value.path, *map(self.value, value.captured)]
        if kind is str:
            return ["text", value]
        # Agents have none of these, but a world's state may.
        if kind is tuple:
            return ["tuple", *map(self.value, value)]
        raise SaveError(
            f"the world's state has a value of type {kind.__name__}; "
            "it may have None, booleans, numbers, strings, lists, tuples and dicts"
        )


class Reader:
    """Makes every value of a table at once."""

    def __init__(self, table: Sequence[Data], modules: Sequence[Module]) -> None:
        self.modules = modules
        self._table = table
        # First empty, since they may contain each other.
        self._values: list[Value] = [
            _CONTAINERS[row[0]]() if row[0] in _CONTAINERS else None for row in table
        ]
        for number, value in enumerate(self._values):
            if value is None:
                self._make(number)
        for value, row in zip(self._values, table, strict=True):
            # A frozen one refuses its own methods.
            if type(value) in RECORDS:
                parts = map(self.value, row[1:])
                dict.update(value, zip(parts, parts, strict=True))
            elif type(value) in LISTS:
                list.extend(value, map(self.value, row[1:]))

    def value(self, data: Data) -> Value:
        if type(data) is dict:
            raise TypeError("a value is no JSON object")
        return self._values[data[0]] if type(data) is list else data

    def values(self, data: Iterable[Data]) -> tuple[Value, ...]:
        return tuple(map(self.value, data))

    def _make(self, number: int) -> None:
        """A value that cannot be filled in later, after those of its parts that cannot either."""
        values, pending = self._values, [number]
        while pending:
            row = self._table[pending[-1]]
            if missing := next(
                (part for part in row if type(part) is list and values[part[0]] is None), None
            ):
                pending.append(missing[0])
                if len(pending) > len(values):
                    raise ValueError("a value is made of itself")
            else:
                values[pending.pop()] = self._made(*row)

    def _made(self, kind: str, *parts: Data) -> Value:
        if kind in ("belief", "removed belief"):
            name, key, data, believe_true, source = parts
            make = Belief if kind == "belief" else removal_event
            return make(name, self.value(key), self.value(data), believe_true, source)
        if kind == "plan":
            return self.modules[parts[0]].plans[parts[1]].with_captured(self.values(parts[2:]))
        if kind == "text":
            return str(*parts)
        if kind == "tuple":
            return self.values(parts)
        raise ValueError(f"there is no kind of value named {kind}")
