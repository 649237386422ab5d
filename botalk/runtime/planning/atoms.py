"""Values in a form that can be hashed. Two atoms are equal when `==` holds of their values."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TypeAlias

from botalk.runtime.limits.bounds import MAX_NESTING, too_deep
from botalk.runtime.planning.budget import Budget
from botalk.runtime.values.copying import private_copy
from botalk.runtime.values.kinds import LISTS, RECORDS, SCALARS, Belief, Value

Atom: TypeAlias = Hashable


@dataclass(slots=True, eq=False)
class Compound:
    """The one stand-in for all lists, records, beliefs or plans of the same content."""

    value: Value
    # Whether a string somewhere inside it starts with `?`.
    has_question: bool


class Atoms:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._texts: dict[str, str] = {}
        self._compounds: dict[Hashable, Compound] = {}

    def of(self, value: Value, depth: int = 0) -> Atom:
        kind = type(value)
        if kind is str:
            self._budget.spend(4 + (len(value) >> 8))
            # Equal texts become one object, so that comparing long ones costs nothing later.
            return self._texts.setdefault(value, value)
        self._budget.spend(4 if kind in SCALARS else 40)
        if kind in SCALARS:
            return value  # type: ignore[no-any-return]
        if depth > MAX_NESTING:
            raise too_deep()
        shape: Hashable
        if kind in RECORDS:
            parts = self._each(value.values(), depth)
            shape = frozenset(zip(self._each(value, depth), parts, strict=True))
        elif kind in LISTS:
            shape = parts = self._each(value, depth)
        elif kind is Belief:
            parts = self._each((value.name, value.key, value.believe_true, value.data), depth)
            shape = Belief, parts
        else:
            parts = self._each(value.captured, depth)
            shape = value.origin or value, parts
        return self._compounds.setdefault(shape, Compound(value, any(map(_has_question, parts))))

    def _each(self, values: Value, depth: int) -> tuple[Atom, ...]:
        return tuple([self.of(value, depth + 1) for value in values])


def _has_question(atom: Atom) -> bool:
    return atom.has_question if isinstance(atom, Compound) else isinstance(atom, str) and atom.startswith("?")


def value_of(atom: Atom) -> Value:
    """A copy, since the original may be a part of any belief or pattern with that content."""
    return private_copy(atom.value) if isinstance(atom, Compound) else atom
