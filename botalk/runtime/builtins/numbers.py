"""The commands on numbers."""

import math
import re
from fractions import Fraction

from botalk.runtime.builtins.registry import builtin
from botalk.runtime.faults import Fault
from botalk.runtime.limits.meter import spend
from botalk.runtime.values.kinds import EXACT, NUMBERS, Value, wrong_kind
from botalk.runtime.values.operators import rounded
from botalk.runtime.values.positions import position_of

_MAX_DIGITS = 100
_SPELLING = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]+)?")


def need_number(command: str, value: Value) -> Value:
    if type(value) in NUMBERS:
        return +value
    raise wrong_kind(f"`!{command}`", "a number", value)


def _tidy(number: float) -> float:
    if not -EXACT <= number <= EXACT:
        return rounded(number)
    return int(number) if number == int(number) else number


@builtin
def absolute(x: Value) -> Value:
    return abs(need_number("Abs", x))


@builtin
def floor(x: Value) -> float:
    return _tidy(math.floor(need_number("Floor", x)))


@builtin
def ceil(x: Value) -> float:
    return _tidy(math.ceil(need_number("Ceil", x)))


@builtin
def round_half_up(x: Value) -> float:
    whole = math.floor(need_number("Round", x))
    return _tidy(whole + (x - whole >= 0.5))


@builtin
def sqrt(x: Value) -> float:
    if need_number("Sqrt", x) < 0:
        raise Fault("a negative number has no square root")
    return math.sqrt(x)


@builtin
def sin(x: Value) -> float:
    return math.sin(need_number("Sin", x))


@builtin
def cos(x: Value) -> float:
    return math.cos(need_number("Cos", x))


@builtin
def atan2(y: Value, x: Value) -> float:
    # Adding zero removes a negative zero, which Botalk does not have.
    return math.atan2(need_number("Atan2", y) + 0.0, need_number("Atan2", x) + 0.0)


@builtin
def power(x: Value, y: Value) -> float:
    try:
        return _tidy(math.pow(need_number("Pow", x), need_number("Pow", y)))
    except OverflowError:
        return rounded(math.inf)
    except ValueError:
        raise Fault("this power is not a number") from None


@builtin
def exp(x: Value) -> float:
    try:
        return _tidy(math.exp(need_number("Exp", x)))
    except OverflowError:
        return rounded(math.inf)


@builtin
def ln(x: Value) -> float:
    if need_number("Ln", x) <= 0:
        raise Fault("only a number above zero has a logarithm")
    return _tidy(math.log(x))


@builtin
def smaller(a: Value, b: Value) -> Value:
    return min(need_number("Min", a), need_number("Min", b))


@builtin
def larger(a: Value, b: Value) -> Value:
    return max(need_number("Max", a), need_number("Max", b))


@builtin
def distance(a: Value, b: Value) -> float | None:
    start, end = position_of("Distance", a), position_of("Distance", b)
    if start is None or end is None:
        return None
    return rounded(math.hypot(start[0] - end[0], start[1] - end[1]))


@builtin
def toward(a: Value, b: Value, metres: Value) -> dict[str, float] | None:
    start, end = position_of("Toward", a), position_of("Toward", b)
    metres = need_number("Toward", metres)
    if start is None or end is None:
        return None
    dx, dz = end[0] - start[0], end[1] - start[1]
    apart = rounded(math.hypot(dx, dz)) or 1
    # Dividing last rounds only once: 3 * 3 / 5 is 1.8, but 3 / 5 * 3 is not.
    return {"X": _tidy(start[0] + dx * metres / apart), "Z": _tidy(start[1] + dz * metres / apart)}


@builtin
def number(spelling: Value) -> float | None:
    if type(spelling) is not str:
        raise wrong_kind("`!Number`", "a string", spelling)
    spend(len(spelling) >> 3)
    if not _SPELLING.fullmatch(spelling.strip()):
        return None
    value = float(spelling.strip())
    return _tidy(value) if math.isfinite(value) else None


@builtin
def fixed(x: Value, digits: Value) -> str:
    """Halves go up, as in `!Round`; Python's formatting would round them to even."""
    x, digits = need_number("Fixed", x), need_number("Fixed", digits)
    if digits not in range(_MAX_DIGITS + 1):
        raise Fault(f"`!Fixed` needs a whole number of digits from 0 to {_MAX_DIGITS}")
    spend(20)
    places = int(digits)
    scaled = math.floor(Fraction(x) * 10**places + Fraction(1, 2))
    whole, part = divmod(abs(scaled), 10**places)
    return ("-" if scaled < 0 else "") + (f"{whole}.{part:0{places}}" if places else str(whole))
