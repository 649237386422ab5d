"""What `--vary` says: a thing to vary, and its values."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from botalk.runtime.values.kinds import EXACT
from botalk.sweeping.entries import Entry

MOST_RUNS = 100_000
Scalar: TypeAlias = bool | int | float | str

_NUMBER = r"[-+]?(?:[0-9]{1,30}(?:\.[0-9]{1,30})?|\.[0-9]{1,30})(?:[eE][-+]?[0-9]{1,2})?"
_RANGE = re.compile(rf"({_NUMBER})\s*-\s*({_NUMBER})(?:\s*:\s*({_NUMBER}))?")
_PART = re.compile(r"""\s*+('[^']*'|"[^"]*"|[^,'"][^,]*+)\s*(,|\Z)""")
_COUNT = re.compile(r"(\w+):count")


@dataclass(frozen=True)
class Count:
    """How many agents the FILE of this module gives."""

    module: str

    def __str__(self) -> str:
        return f"{self.module}:count"


@dataclass(frozen=True)
class WorldOption:
    name: str

    def __str__(self) -> str:
        return self.name


Target: TypeAlias = Entry | Count | WorldOption


@dataclass(frozen=True)
class Variable:
    target: Target
    values: tuple[Scalar, ...]

    @staticmethod
    def parse(text: str) -> "Variable":
        """Of NAME=VALUES. Raises ValueError."""
        name, _, listed = (part.strip() for part in text.partition("="))
        if not (name and listed):
            raise ValueError(f"write NAME=VALUES, as in 'Habit|Me|Roam=2,4,8', not `{text}`")
        # By their spellings, since Python takes true for 1.
        values: dict[str, Scalar] = {}
        for value in _values(listed):
            values[repr(value)] = value
            if len(values) > MOST_RUNS:
                raise _too_many()
        return Variable(_target(name), tuple(values.values()))


def _target(name: str) -> Target:
    if "|" in name:
        return Entry.parse(name)
    return Count(found[1]) if (found := _COUNT.fullmatch(name)) else WorldOption(name)


def _values(listed: str) -> Iterator[Scalar]:
    position = 0
    while found := _PART.match(listed, position):
        yield from _values_of_part(found[1].strip())
        if not found[2]:
            return
        position = found.end()
    raise ValueError(f"`{listed}` has an empty value or a stray quote")


def _values_of_part(part: str) -> Iterator[Scalar]:
    if part[0] in "'\"":
        yield part[1:-1]
    elif part in ("true", "false"):
        yield part == "true"
    elif re.fullmatch(_NUMBER, part):
        yield _number(Fraction(part))
    elif found := _RANGE.fullmatch(part):
        yield from _range(found)
    elif re.match(r"[-+.]*[0-9]|[\[{]", part):
        raise ValueError(
            f"`{part}` is neither a number nor a range; write 1,2,5 or 1-10 or 0-1:0.25, or quote it as text"
        )
    else:
        yield part


def _range(found: re.Match[str]) -> Iterator[Scalar]:
    """In fractions, so that three steps of 0.1 are 0.3."""
    first, last, step = Fraction(found[1]), Fraction(found[2]), Fraction(found[3] or 1)
    if last < first:
        raise ValueError(f"{found[0]} runs backwards")
    if step <= 0:
        raise ValueError(f"the step of {found[0]} must be above 0")
    if not found[3] and (first % 1 or last % 1):
        raise ValueError(f"{found[0]} needs a step, as in {found[0]}:0.1")
    count = (last - first) // step + 1
    if count > MOST_RUNS:
        raise _too_many()
    return (_number(first + index * step) for index in range(count))


def _number(exact: Fraction) -> int | float:
    return int(exact) if exact.denominator == 1 and abs(exact) <= EXACT else float(exact)


def _too_many() -> ValueError:
    return ValueError(f"too many values: a sweep has at most {MOST_RUNS:,} runs")
