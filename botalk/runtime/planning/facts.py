"""The beliefs that an agent holds or could come to hold, and the matching of patterns against them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from botalk.runtime.planning.atoms import Atom
from botalk.runtime.planning.budget import Budget
from botalk.runtime.planning.reading import KEY, Pattern, Variable
from botalk.runtime.values.kinds import Key

# An atom for each variable of an operator, or None while it is unbound: no variable stands for null.
Binding: TypeAlias = tuple[Atom, ...]
# A name and a key. It holds one belief at a time, or none.
Slot: TypeAlias = tuple[str, Atom]


@dataclass(slots=True, eq=False)
class Fact:
    """A belief held true, without the entries that no pattern mentions."""

    slot: Slot
    columns: dict[Key | None, Atom]


def filled(term: Atom, binding: Binding) -> Atom:
    return binding[term.index] if type(term) is Variable else term


def slot_of(pattern: Pattern, binding: Binding) -> Slot:
    return pattern.name, filled(pattern.terms[0][1], binding)


class Facts:
    """Every collection here keeps its order, so no result depends on hashing."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._by_content: dict[object, Fact] = {}
        self._by_name: dict[str, list[Fact]] = {}
        self._by_column: dict[tuple[str, Key | None, Atom], list[Fact]] = {}
        self._fresh: dict[str, list[Fact]] = {}

    def add(self, name: str, terms: Iterable[tuple[Key | None, Atom]]) -> Fact:
        columns = {column: atom for column, atom in terms if atom is not None}
        self._budget.spend(16 + 4 * len(columns))
        content = name, frozenset(columns.items())
        fact = self._by_content.get(content)
        if fact is None:
            self._budget.spend(30 + 20 * len(columns))
            fact = self._by_content[content] = Fact((name, columns[KEY]), columns)
            self._by_name.setdefault(name, []).append(fact)
            self._fresh.setdefault(name, []).append(fact)
            for column, atom in columns.items():
                self._by_column.setdefault((name, column, atom), []).append(fact)
        return fact

    def take_fresh(self) -> dict[str, list[Fact]]:
        """By name, the facts that are new since the last call."""
        fresh, self._fresh = self._fresh, {}
        return fresh

    def in_slot(self, slot: Slot) -> Sequence[Fact]:
        return self._by_column.get((slot[0], KEY, slot[1]), ())

    def matches(
        self, pattern: Pattern, binding: Binding, among: Sequence[Fact] | None = None
    ) -> list[tuple[Fact, Binding]]:
        """The facts that fit, each with the binding that it leads to."""
        if among is None:
            among = self._candidates(pattern, binding)
        size = len(pattern.terms)
        self._budget.spend(8 + 3 * size + len(among) * (6 + 2 * size + (len(binding) >> 1)))
        return [(fact, bound) for fact in among if (bound := _unify(pattern, fact, binding)) is not None]

    def _candidates(self, pattern: Pattern, binding: Binding) -> Sequence[Fact]:
        fewest: Sequence[Fact] = self._by_name.get(pattern.name, ())
        for column, term in pattern.terms:
            atom = filled(term, binding)
            if atom is not None:
                fewest = min(fewest, self._by_column.get((pattern.name, column, atom), ()), key=len)
        return fewest


def _unify(pattern: Pattern, fact: Fact, binding: Binding) -> Binding | None:
    bound = list(binding)
    for column, term in pattern.terms:
        atom = fact.columns.get(column)
        if type(term) is not Variable:
            if term != atom:
                return None
        elif atom is None:
            return None
        elif bound[term.index] is None:
            bound[term.index] = atom
        elif bound[term.index] != atom:
            return None
    return tuple(bound)
