"""The commands on lists, records and strings."""

from functools import reduce

from botalk.runtime.builtins.registry import builtin
from botalk.runtime.faults import Fault
from botalk.runtime.limits.bounds import MAX_ITEMS, too_many
from botalk.runtime.limits.meter import build, meter, prepay, spend
from botalk.runtime.values.access import as_index, changeable, entry, item, shrink
from botalk.runtime.values.copying import unfrozen_copy
from botalk.runtime.values.kinds import (
    LISTS,
    NUMBERS,
    RECORDS,
    SCALARS,
    Belief,
    Value,
    as_key,
    kind_of,
    wrong_kind,
)
from botalk.runtime.values.operators import add, equal, join
from botalk.runtime.values.text import quoted
from botalk.runtime.values.weight import comparing, text_weight

# A search in a text may compare about so many characters again at each position.
_LONGEST_RETRIED = 100


def _need_list(command: str, value: Value) -> list[Value]:
    if type(value) not in LISTS:
        raise wrong_kind(f"`!{command}`", "a list", value)
    return value  # type: ignore[no-any-return]


@builtin
def append(items: Value, value: Value) -> None:
    target = changeable(_need_list("Append", items), "append to")
    if len(target) >= MAX_ITEMS:
        raise too_many("items in a list")
    target.append(value)
    if meter.on_change is not None:
        meter.on_change(items, len(target) - 1, value)


@builtin
def remove(holder: Value, at: Value) -> Value:
    target = changeable(holder, "remove from")
    if at is None:
        return None
    key = as_key(at) if type(target) is dict else as_index(at)
    if key not in (target if type(target) is dict else range(len(target))):
        return None
    if type(target) is list:
        spend(len(target) - int(key) >> 10)
    removed = target.pop(key)
    if meter.account is not None and type(target) is dict:
        shrink(target)
    if meter.on_change is not None:
        meter.on_change(holder, at, None)
    return removed


@builtin
def copy(value: Value) -> Value:
    return unfrozen_copy(value)


@builtin
def contains(holder: Value, wanted: Value) -> bool:
    if type(holder) is Belief:
        holder = holder.data
    kind = type(holder)
    if kind in LISTS:
        if type(wanted) in SCALARS:
            spend(len(holder) * (1 + (len(wanted) >> 5 if type(wanted) is str else 0)) >> 3)
            return wanted in holder
        spend(4 * len(holder))
        return any(equal(member, wanted) for member in holder)
    if kind in RECORDS:
        return wanted is not None and as_key(wanted) in holder
    if kind is str:
        if type(wanted) is not str:
            raise wrong_kind("`!Contains` in a string", "a string", wanted)
        spend(len(holder) >> 6)
        prepay(len(holder) * min(len(wanted), _LONGEST_RETRIED) >> 7)
        return wanted in holder
    if holder is None:
        return False
    raise wrong_kind("`!Contains`", "a list, a record or a string", holder)


def check_sortable(what: str, keys: list[Value]) -> None:
    build(len(keys) >> 2, 2 * len(keys))
    prepay(len(keys) * len(keys).bit_length() >> 3)
    kinds = set(map(type, keys))
    if not (kinds <= NUMBERS or kinds == {str}):
        found = " and ".join(sorted({kind_of(key) for key in keys}))
        raise Fault(f"`{what}` needs all numbers or all strings, not {found}")
    if kinds == {str}:
        spend(sum(map(len, keys)) >> 6)


@builtin
def sort(items: Value) -> list[Value]:
    check_sortable("!Sort", _need_list("Sort", items))
    return sorted(items)


@builtin
def sort_by(items: Value, name: Value) -> list[Value]:
    _need_list("SortBy", items)
    prepay(len(items) * (1 + comparing(name)))
    keys: list[Value]
    if type(name) is str:
        keys = [each.data.get(name) if type(each) is Belief else entry(each, name) for each in items]
    else:
        keys = [item(each, name) for each in items]
    check_sortable("!SortBy", keys)
    return [items[index] for index in sorted(range(len(keys)), key=keys.__getitem__)]


@builtin
def reverse(items: Value) -> list[Value]:
    build(len(_need_list("Reverse", items)) >> 2, len(items) >> 6)
    return items[::-1]  # type: ignore[no-any-return]


@builtin
def split(whole: Value, separator: Value) -> list[str]:
    for value in (whole, separator):
        if type(value) is not str:
            raise wrong_kind("`!Split`", "a string", value)
    prepay(len(whole) * min(len(separator), _LONGEST_RETRIED) >> 6)
    count = whole.count(separator) + 1 if separator else len(whole)
    if count > MAX_ITEMS:
        raise too_many("items in a list")
    build(2 * count + text_weight(whole), count + (len(whole) >> 6))
    return whole.split(separator) if separator else list(whole)


@builtin
def join_items(items: Value, separator: Value) -> str:
    _need_list("Join", items)
    if type(separator) is not str:
        raise wrong_kind("`!Join`", "a string to put between the items", separator)
    spend(2 * len(items))
    prepay(4 * len(items))
    pieces = [separator] * (2 * len(items) - 1)
    pieces[::2] = items
    return join(*pieces)


@builtin
def slice_of(whole: Value, start: Value, end: Value) -> Value:
    if type(whole) is not str and type(whole) not in LISTS:
        raise wrong_kind("`!Slice`", "a list or a string", whole)
    part = whole[_slice_bound(start) : _slice_bound(end)]
    if type(part) is str:
        build(text_weight(part), text_weight(part) >> 5)
    else:
        build(len(part) >> 2, len(part) >> 6)
    return part


def _slice_bound(at: Value) -> int:
    if type(at) not in NUMBERS:
        raise wrong_kind("`!Slice`", "a whole number", at)
    if at != int(at):
        raise Fault(f"`!Slice` needs a whole number, not {quoted(at)}")
    return max(0, int(at))


@builtin
def sum_of(items: Value) -> Value:
    spend(len(_need_list("Sum", items)))
    if not NUMBERS.issuperset(map(type, items)):
        other = next(each for each in items if type(each) not in NUMBERS)
        raise Fault(f"`!Sum` needs a list of numbers, not one with {kind_of(other)}")
    # Python's own `sum` rounds differently from one version to the next.
    return reduce(add, items, 0)


@builtin
def type_of(value: Value) -> str:
    return kind_of(value).removeprefix("a ")
