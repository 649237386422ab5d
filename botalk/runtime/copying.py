"""Deep copies: between agents, for `!Copy`, and to and from the world."""

import math
from collections.abc import Mapping
from numbers import Integral, Real

from botalk.runtime.meter import MAX_NESTING, build, too_deep
from botalk.runtime.values import (
    EXACT,
    LISTS,
    RECORDS,
    SCALARS,
    UNCHANGING,
    Belief,
    FrozenList,
    FrozenRecord,
    Plan,
    Value,
    as_key,
)

_CONTAINER_WORK = 6


def private_copy(value: Value) -> Value:
    """A copy that shares with the original only what cannot change."""
    return _copy(value, UNCHANGING, {}, 0)


def copy(value: Value) -> Value:
    """`!Copy`: frozen parts become ordinary ones."""
    return _copy(value, SCALARS, {}, 0)


def _copy(value: Value, shared: frozenset[type], copies: dict[int, Value], depth: int) -> Value:
    kind = type(value)
    if kind in shared:
        return value
    # Frozen parts may be shared by chance of the world's caching, which a copy must not reveal.
    if kind not in UNCHANGING and id(value) in copies:
        return copies[id(value)]
    if depth > MAX_NESTING:
        raise too_deep()
    depth += 1
    result: Value
    if kind in LISTS:
        build(2 + len(value), _CONTAINER_WORK + len(value))
        result = copies[id(value)] = []
        result += [item if type(item) in shared else _copy(item, shared, copies, depth) for item in value]
    elif kind in RECORDS:
        build(6 + 2 * len(value), _CONTAINER_WORK + len(value))
        result = copies[id(value)] = {}
        for key, item in value.items():
            result[key] = item if type(item) in shared else _copy(item, shared, copies, depth)
    elif kind is Belief:
        result = copies[id(value)] = Belief(value.name, value.key, {}, value.believe_true, value.source)
        result.data = _copy(value.data, shared, copies, depth)
    elif value.captured:
        captured = tuple(_copy(item, UNCHANGING, copies, depth) for item in value.captured)
        result = copies[id(value)] = value.holding(captured)
    else:
        result = value
    return result


def freeze(value: object) -> Value:
    """Python data as a value that no agent can change. What is frozen already costs nothing.

    Takes None, booleans, finite numbers, strings, lists, tuples and mappings; anything else is a TypeError.
    """
    kind = type(value)
    if kind is FrozenRecord or kind is FrozenList or kind is str or value is None:
        return value
    return _freeze(value, {})


def _freeze(value: Value, copies: dict[int, tuple[Value, Value]]) -> Value:
    kind = type(value)
    if kind is int:
        return value if -EXACT <= value <= EXACT else float(value)
    if kind is float and not math.isfinite(value):
        raise ValueError(f"Botalk has no number {value}")
    if kind in UNCHANGING or kind is Plan:
        return value
    if id(value) in copies:
        return copies[id(value)][0]
    result: Value
    # Each original is kept beside its copy, or a temporary's id could be met again.
    if isinstance(value, list | tuple):
        result = FrozenList()
        copies[id(value)] = result, value
        list.extend(result, [_freeze(item, copies) for item in value])
    elif isinstance(value, Mapping):
        result = FrozenRecord()
        copies[id(value)] = result, value
        dict.update(result, {freeze_key(key): _freeze(item, copies) for key, item in value.items()})
    elif kind is Belief:
        result = Belief(value.name, value.key, {}, value.believe_true, value.source)
        copies[id(value)] = result, value
        result.data = _freeze(value.data, copies)
    elif isinstance(value, str):
        result = str.__str__(value)
    elif isinstance(value, Real):
        result = _freeze(int(value) if isinstance(value, Integral) else float(value), copies)
    else:
        raise TypeError(f"Botalk has no value of type {kind.__name__}")
    return result


def freeze_key(key: object) -> Value:
    if type(key) is str:
        return key
    if not isinstance(key, str | Real):
        raise TypeError(f"a key is a string or a number, not {type(key).__name__}")
    return as_key(freeze(key))
