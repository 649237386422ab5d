"""The kinds of value. Numbers, strings, booleans, null, lists and records are Python's own."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

from botalk.runtime.faults import Fault

if TYPE_CHECKING:
    from botalk.runtime.module import Module

Value: TypeAlias = Any
Key: TypeAlias = str | int | float
Clause: TypeAlias = Callable[..., Any]

# Beyond this, whole numbers become floats, so that none grows without bound.
EXACT = 2**53


def _refuse(*_: object, **__: object) -> NoReturn:
    raise TypeError("this value is frozen")


class FrozenList(list[Value]):
    """A list from the world. All that it holds is frozen too, so agents can share it."""

    __slots__ = ()
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = extend = insert = pop = remove = clear = sort = reverse = _refuse

    def __reduce__(self) -> tuple[type, tuple[list[Value]]]:
        return FrozenList, (list(self),)


class FrozenRecord(dict[Key, Value]):
    """A record from the world. All that it holds is frozen too, so agents can share it."""

    __slots__ = ()
    __setitem__ = __delitem__ = __ior__ = _refuse
    pop = popitem = clear = update = setdefault = _refuse

    def __reduce__(self) -> tuple[type, tuple[dict[Key, Value]]]:
        return FrozenRecord, (dict(self),)


@dataclass(slots=True, eq=False)
class Belief:
    """One belief. `source` is the id of the agent that sent it, or of the one that made it."""

    name: str
    key: Key
    data: dict[Key, Value]
    believe_true: bool
    source: int

    def __bool__(self) -> bool:
        return self.believe_true


@dataclass(slots=True, eq=False)
class Plan:
    """A plan's clauses. Every agent shares one, unless it has captured values."""

    module: Module
    name: str
    line: int
    execute: Clause | None = None
    conditions: Clause | None = None
    on_trigger: Clause | None = None
    on_fail: Clause | None = None
    # Minus the priority: intentions sort by it.
    rank: float = 0
    repeat: bool = False
    on: tuple[str, ...] = ()
    achieves: str | None = None
    captured: tuple[Value, ...] = ()
    # The plan as written, whose clauses take the captured values first.
    origin: Plan | None = None

    def holding(self, captured: tuple[Value, ...]) -> Plan:
        origin = self.origin or self
        return replace(
            origin,
            execute=bind(origin.execute, captured),
            conditions=bind(origin.conditions, captured),
            on_trigger=bind(origin.on_trigger, captured),
            on_fail=bind(origin.on_fail, captured),
            captured=captured,
            origin=origin,
        )


@dataclass(slots=True, eq=False)
class Perception:
    module: Module
    name: str
    line: int
    perceive: Clause | None = None
    continuous: bool = True
    every: int = 1
    # The perception as written, if this one has captured values.
    origin: Perception | None = None


# The two busiest makers of beliefs fill in a blank one: calling the class costs twice as much.
blank = object.__new__


def bind(clause: Clause | None, captured: tuple[Value, ...]) -> Clause | None:
    return None if clause is None else partial(clause, *captured)


NUMBERS: frozenset[type] = frozenset({int, float, bool})
SCALARS: frozenset[type] = NUMBERS | {str, type(None)}
LISTS: frozenset[type] = frozenset({list, FrozenList})
RECORDS: frozenset[type] = frozenset({dict, FrozenRecord})
UNCHANGING: frozenset[type] = SCALARS | {FrozenList, FrozenRecord}

_KINDS: dict[type, str] = {
    int: "a number",
    float: "a number",
    bool: "a boolean",
    str: "a string",
    type(None): "null",
    list: "a list",
    FrozenList: "a list",
    dict: "a record",
    FrozenRecord: "a record",
    Belief: "a belief",
    Plan: "a plan",
}


def kind_of(value: Value) -> str:
    return _KINDS[type(value)]


def wrong_kind(what: str, wanted: str, value: Value) -> Fault:
    return Fault(f"{what} needs {wanted}, not {kind_of(value)}")


def as_key(key: Value) -> Key:
    """The one spelling of a key, so that `4 / 2` and `2` look the same wherever keys are shown."""
    kind = type(key)
    if kind is str or kind is int:
        return key  # type: ignore[no-any-return]
    if kind is float or kind is bool:
        return int(key) if key == int(key) and abs(key) <= EXACT else float(key)
    raise Fault(f"a key is a string or a number, not {kind_of(key)}")
