"""Reading and assigning the parts of a value: steps and properties."""

import sys
from collections.abc import Callable

from botalk.runtime.faults import Fault
from botalk.runtime.limits.bounds import MAX_ITEMS, too_many
from botalk.runtime.limits.meter import build, meter
from botalk.runtime.values.kinds import (
    DERIVED,
    LISTS,
    NUMBERS,
    RECORDS,
    SCALARS,
    Belief,
    Key,
    Value,
    as_key,
    kind_of,
    wrong_kind,
)
from botalk.runtime.values.text import quoted


def entry(holder: Value, name: str) -> Value:
    """`holder|Name`"""
    if type(holder) is Belief:
        return holder.data.get(name)
    if type(holder) in RECORDS:
        return holder.get(name)
    if holder is None:
        return None
    raise Fault(f"{kind_of(holder)} has no entry {quoted(name)}")


def item(holder: Value, at: Value) -> Value:
    """`holder[at]`"""
    kind = type(holder)
    if holder is None or at is None:
        return None
    if kind in LISTS:
        index = at if type(at) is int else as_index(at)
        return holder[index] if 0 <= index < len(holder) else None
    if kind in RECORDS:
        return holder.get(as_key(at))
    if kind is Belief:
        return holder.data.get(as_key(at))
    raise Fault(f"{kind_of(holder)} has no items or entries")


def as_index(at: Value) -> int:
    if type(at) not in NUMBERS:
        raise wrong_kind("an index into a list", "a number", at)
    if at != int(at):
        raise Fault(f"an index into a list needs a whole number, not {quoted(at)}")
    return int(at)


def changeable(holder: Value, action: str) -> Value:
    """The list or dict behind a value that is about to change."""
    meter.impure = True
    if type(holder) is Belief:
        holder = holder.data
    kind = type(holder)
    if kind is dict or kind is list:
        return holder
    if kind in LISTS or kind in RECORDS:
        origin = "a rule" if kind in DERIVED else "the world"
        raise Fault(f"{kind_of(holder)} from {origin} is frozen; `!Copy` gives one that can be changed")
    raise Fault(f"cannot {action} {kind_of(holder)}")


def put(value: Value, holder: Value, at: Value) -> None:
    """`holder[at] = value`. The value comes first because it is evaluated first."""
    target = changeable(holder, "assign to a part of")
    if type(target) is dict:
        key = as_key(at)
        if len(target) >= MAX_ITEMS and key not in target:
            raise too_many("entries in a record")
        target[key] = value
    elif 0 <= (index := as_index(at)) < len(target):
        target[index] = value
    elif index != len(target):
        raise Fault(f"index {quoted(at)} is outside a list of {len(target)}")
    elif index >= MAX_ITEMS:
        raise too_many("items in a list")
    else:
        target.append(value)
    if meter.on_change is not None:
        meter.on_change(holder, at, value)


def update(operator: Callable[[Value, Value], Value], value: Value, holder: Value, at: Value) -> None:
    """`holder[at] += value`, and `-=`"""
    if type(holder) in SCALARS:
        raise Fault(f"cannot assign to a part of {kind_of(holder)}")
    put(operator(item(holder, at), value), holder, at)


def shrink(table: dict[Key, Value]) -> None:
    """Python keeps the room of removed entries, and walks through it. A budget could count neither."""
    if sys.getsizeof(table) > 1000 + 200 * len(table):
        entries = list(table.items())
        table.clear()
        table.update(entries)


def length(value: Value) -> int:
    kind = type(value)
    if kind in LISTS or kind in RECORDS or kind is str:
        return len(value)
    if kind is Belief:
        return len(value.data)
    if value is None:
        return 0
    raise Fault(f"{kind_of(value)} has no `.length`")


def keys_of(value: Value) -> Value:
    if type(value) not in RECORDS:
        value = _belief_part(value, "data", "keys")
    if value is None:
        return None
    build(len(value) >> 2, len(value) >> 4)
    return list(value)


def _belief_part(value: Value, attribute: str, written: str) -> Value:
    if type(value) is Belief:
        return getattr(value, attribute)
    if value is None:
        return None
    raise Fault(f"{kind_of(value)} has no `.{written}`")


def name_of(value: Value) -> Value:
    return _belief_part(value, "name", "name")


def key_of(value: Value) -> Value:
    return _belief_part(value, "key", "key")


def truth_of(value: Value) -> Value:
    return _belief_part(value, "believe_true", "believeTrue")


def source_of(value: Value) -> Value:
    return _belief_part(value, "source", "source")


def removed_of(value: Value) -> Value:
    return _belief_part(value, "removed", "removed")
