"""Arithmetic and comparison, where Botalk's rules differ from Python's.

An operator that Python has for other kinds too tests first for two `int`s, which is the commonest case and
the quickest test.
"""

import math
from collections.abc import Callable

from botalk.runtime.faults import Fault, LimitFault
from botalk.runtime.limits.bounds import MAX_ITEMS, MAX_TEXT, too_long, too_many
from botalk.runtime.limits.meter import build, meter, spend
from botalk.runtime.values.code import Plan
from botalk.runtime.values.kinds import EXACT, LISTS, NUMBERS, RECORDS, Belief, Value, kind_of, wrong_kind
from botalk.runtime.values.text import text
from botalk.runtime.values.weight import comparing, text_weight

# Python compares with numbers this small much faster than with 2**53, and most results lie between them.
# Two comparisons joined by `and` are quicker than a chain.
_LOW, _HIGH = -1_000_000_000, 1_000_000_000


def rounded(number: float) -> float:
    """A result past the exact whole numbers."""
    if not math.isfinite(number):
        raise LimitFault("a number grew too large")
    return float(number)


def _large(number: float) -> float:
    return number if -EXACT <= number <= EXACT else rounded(number)


def in_range(result: float) -> float:
    """Of `+`, `-` or `*` on what are proved to be numbers."""
    return result if result < _HIGH and result > _LOW else _large(result)


def _needs_numbers(operator: str, a: Value, b: Value) -> Fault:
    return Fault(f"`{operator}` needs two numbers, not {kind_of(a)} and {kind_of(b)}")


def add(a: Value, b: Value) -> Value:
    if type(a) is type(b) is int or (type(a) in NUMBERS and type(b) in NUMBERS):
        result = a + b
        return result if result < _HIGH and result > _LOW else _large(result)
    if type(a) is str or type(b) is str:
        return join(a, b)
    if type(a) in LISTS and type(b) in LISTS:
        if len(a) + len(b) > MAX_ITEMS:
            raise too_many("items in a list")
        build(len(a) + len(b) >> 2, len(a) + len(b) >> 6)
        return a + b
    raise Fault(f"`+` cannot add {kind_of(a)} and {kind_of(b)}")


def join(*values: Value) -> str:
    """A chain of `+` that is known to join text."""
    parts, length = [], 0
    for value in values:
        parts.append(part := value if type(value) is str else text(value))
        length += len(part)
        if length > MAX_TEXT:
            raise too_long()
    joined = "".join(parts)
    weight = text_weight(joined)
    build(weight, weight >> 5)
    return joined


def subtract(a: Value, b: Value) -> Value:
    try:
        result = a - b
    except TypeError:
        raise _needs_numbers("-", a, b) from None
    return result if result < _HIGH and result > _LOW else _large(result)


def multiply(a: Value, b: Value) -> Value:
    if type(a) is type(b) is int or (type(a) in NUMBERS and type(b) in NUMBERS):
        result = a * b
        return result if result < _HIGH and result > _LOW else _large(result)
    raise _needs_numbers("*", a, b)


def divide(a: Value, b: Value) -> Value:
    try:
        result = a / b
    except TypeError:
        raise _needs_numbers("/", a, b) from None
    except ZeroDivisionError:
        raise Fault("division by zero") from None
    return result if result < _HIGH and result > _LOW else _large(result)


def modulo(a: Value, b: Value) -> Value:
    if type(a) is type(b) is int or (type(a) in NUMBERS and type(b) in NUMBERS):
        if not b:
            raise Fault("division by zero")
        return a % b
    raise _needs_numbers("%", a, b)


def negate(a: Value) -> Value:
    if type(a) in NUMBERS:
        return -a
    raise wrong_kind("`-`", "a number", a)


def fallback(a: Value, b: Value) -> Value:
    """`a ?? b`, where nobody can tell that `b` has been evaluated."""
    return b if a is None else a


def lazy_fallback(a: Value, b: Callable[[], Value]) -> Value:
    """`a ?? b`"""
    return b() if a is None else a


def _ordered(operator: str, a: Value, b: Value) -> bool:
    """Whether two values that are not both numbers can be compared; null makes any comparison false."""
    if a is None or b is None:
        return False
    if type(a) is str and type(b) is str:
        spend(len(a) >> 8)
        return True
    raise Fault(f"`{operator}` compares two numbers or two strings, not {kind_of(a)} and {kind_of(b)}")


def less(a: Value, b: Value) -> Value:
    return (
        type(a) is type(b) is int or (type(a) in NUMBERS and type(b) in NUMBERS) or _ordered("<", a, b)
    ) and a < b


def at_most(a: Value, b: Value) -> Value:
    return (
        type(a) is type(b) is int or (type(a) in NUMBERS and type(b) in NUMBERS) or _ordered("<=", a, b)
    ) and a <= b


def greater(a: Value, b: Value) -> Value:
    return (
        type(a) is type(b) is int or (type(a) in NUMBERS and type(b) in NUMBERS) or _ordered(">", a, b)
    ) and a > b


def at_least(a: Value, b: Value) -> Value:
    return (
        type(a) is type(b) is int or (type(a) in NUMBERS and type(b) in NUMBERS) or _ordered(">=", a, b)
    ) and a >= b


# Where one side is known to be a number, Python refuses just what Botalk does, so these need not look first.


def numeric_less(a: Value, b: Value) -> Value:
    try:
        return a is not None and b is not None and a < b
    except TypeError:
        return less(a, b)


def numeric_at_most(a: Value, b: Value) -> Value:
    try:
        return a is not None and b is not None and a <= b
    except TypeError:
        return at_most(a, b)


def numeric_greater(a: Value, b: Value) -> Value:
    try:
        return a is not None and b is not None and a > b
    except TypeError:
        return greater(a, b)


def numeric_at_least(a: Value, b: Value) -> Value:
    try:
        return a is not None and b is not None and a >= b
    except TypeError:
        return at_least(a, b)


def equal(a: Value, b: Value) -> Value:
    if type(a) in NUMBERS or a is None:
        return a == b
    if type(a) is str:
        if len(a) >> 8:
            spend(len(a) >> 8)
        return a == b
    return _same_content(a, b)


def _same_content(first: Value, second: Value) -> bool:
    """Python's `==` would recurse for ever on cycles, and take exponential time on shared parts."""
    pending = [(first, second)]
    met: set[tuple[int, int]] = set()
    while pending:
        a, b = pending.pop()
        kind = type(a)
        if a is b:
            continue
        if kind in NUMBERS or kind is str or a is None:
            if not equal(a, b):
                return False
        elif (id(a), id(b)) not in met:
            met.add((id(a), id(b)))
            parts = _paired_parts(a, b)
            if parts is None:
                return False
            spend(4 + len(parts))
            pending += parts
    return True


def _paired_parts(a: Value, b: Value) -> list[tuple[Value, Value]] | None:
    """The parts that must be equal for two values to be; None if they differ in shape."""
    kind, other = type(a), type(b)
    if kind in LISTS and other in LISTS and len(a) == len(b):
        return list(zip(a, b, strict=True))
    if kind in RECORDS and other in RECORDS and len(a) == len(b):
        spend(len(a) if meter.account is None else 2 * (len(a) + sum(map(comparing, a))))
        return [(item, b[key]) for key, item in a.items()] if a.keys() == b.keys() else None
    if kind is Belief and other is Belief:
        return [(a.data, b.data), (a.believe_true, b.believe_true), (a.key, b.key), (a.name, b.name)]
    if kind is Plan and other is Plan and a.origin is b.origin:
        return list(zip(a.captured, b.captured, strict=True))
    return None
