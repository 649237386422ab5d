"""Operators and goals, read from Botalk values. A malformed one is a fault that names it."""

from dataclasses import dataclass
from difflib import get_close_matches

from botalk.runtime.faults import Fault
from botalk.runtime.planning.atoms import Atom, Atoms, Compound
from botalk.runtime.planning.budget import Budget
from botalk.runtime.values.kinds import LISTS, NUMBERS, RECORDS, Belief, Key, Value, kind_of, wrong_kind
from botalk.runtime.values.text import brief

# The entry of a step that names its operator.
OPERATOR = "Operator"
# The column of a belief's key. The other columns are its entries.
KEY = None

_CONDITIONS = ("Needs", "Unless")
_EFFECTS = ("Adds", "Deletes")


@dataclass(frozen=True, slots=True)
class Variable:
    index: int


@dataclass(slots=True, eq=False)
class Pattern:
    name: str
    # Each column with its variable or atom, the key first.
    terms: list[tuple[Key | None, Atom]]

    def variables(self) -> list[int]:
        return [term.index for _, term in self.terms if isinstance(term, Variable)]


@dataclass(slots=True, eq=False)
class Operator:
    """A goal is an operator with no effects."""

    name: Key
    # Those that Needs binds come first. The rest stand in Unless, for anything.
    variables: list[str]
    needs: list[Pattern]
    unless: list[Pattern]
    adds: list[Pattern]
    deletes: list[Pattern]


def read_operators(operators: Value, atoms: Atoms, budget: Budget) -> list[Operator]:
    wanted = "a list of beliefs, or a record, as its operators"
    if type(operators) not in LISTS | RECORDS:
        raise wrong_kind("`!FindPlan`", wanted, operators)
    budget.spend(len(operators))
    if type(operators) in RECORDS:
        named = list(operators.items())
    else:
        for operator in operators:
            if type(operator) is not Belief:
                raise Fault(f"`!FindPlan` needs {wanted}, but this list holds {kind_of(operator)}")
        named = [(operator.key, operator.data) for operator in operators if operator.believe_true]
    return [
        _Reader(f"the operator {brief(name)}", atoms, budget).read(name, parts, _CONDITIONS + _EFFECTS)
        for name, parts in named
    ]


def read_goal(goal: Value, atoms: Atoms, budget: Budget) -> Operator:
    if type(goal) in LISTS:
        goal = {"Needs": goal}
    elif type(goal) not in RECORDS:
        raise wrong_kind("`!FindPlan`", "a list of patterns, or a record, as its goal", goal)
    return _Reader("the goal", atoms, budget).read("", goal, _CONDITIONS)


class _Reader:
    def __init__(self, subject: str, atoms: Atoms, budget: Budget) -> None:
        self._subject = subject
        self._atoms = atoms
        self._budget = budget
        self._variables: dict[str, Variable] = {}

    def read(self, name: Key, parts: Value, allowed: tuple[str, ...]) -> Operator:
        self._budget.spend(100)
        if type(parts) not in RECORDS:
            raise wrong_kind(self._subject, "to be a record", parts)
        for part in parts:
            if part not in allowed:
                hint = _hint(part, list(allowed)) or f": it may have {', '.join(allowed)}"
                raise Fault(f"{self._subject} has an unknown entry {brief(part)}{hint}")
        needs = self._patterns(parts, "Needs")
        # Before Unless, whose own variables bind nothing.
        adds, deletes = self._patterns(parts, "Adds"), self._patterns(parts, "Deletes")
        unless = self._patterns(parts, "Unless")
        return Operator(name, [text[1:] for text in self._variables], needs, unless, adds, deletes)

    def _fault(self, part: str, cause: str) -> Fault:
        return Fault(f"in {part} of {self._subject}, {cause}")

    def _patterns(self, parts: Value, part: str) -> list[Pattern]:
        patterns = parts.get(part, [])
        if type(patterns) not in LISTS:
            raise wrong_kind(f"{part} of {self._subject}", "to be a list of patterns", patterns)
        if patterns and type(patterns[0]) is str:
            raise self._fault(part, f"a single pattern needs a list around it: [{brief(patterns)}]")
        return [self._pattern(pattern, part) for pattern in patterns]

    def _pattern(self, pattern: Value, part: str) -> Pattern:
        self._budget.spend(40)
        if type(pattern) not in LISTS or len(pattern) not in (2, 3) or type(pattern[0]) is not str:
            raise self._fault(part, f"{brief(pattern)} is not [name, key] or [name, key, record]")
        name, key, data = pattern if len(pattern) == 3 else (*pattern, {})
        if name.startswith("?"):
            raise self._fault(part, f"the name of a belief cannot be a variable: {brief(pattern)}")
        if type(key) is not str and type(key) not in NUMBERS:
            raise self._fault(part, f"the key in {brief(pattern)} is not a string or a number")
        if type(data) not in RECORDS:
            raise self._fault(part, f"the third item of {brief(pattern)} is not a record")
        if data and part == "Deletes":
            raise self._fault(part, f"a whole belief is removed, so write {brief([name, key])}")
        terms = [(column, self._term(value, part)) for column, value in [(KEY, key), *data.items()]]
        return Pattern(str(self._atoms.of(name)), terms)

    def _term(self, value: Value, part: str) -> Atom:
        if type(value) is str and value.startswith("?"):
            self._budget.spend(10 + (len(value) >> 3))
            return self._atoms.of(value[1:]) if value.startswith("??") else self._variable(value, part)
        atom = self._atoms.of(value)
        if isinstance(atom, Compound) and atom.has_question:
            raise self._fault(part, f"a variable must be a whole key or entry, not a part of {brief(value)}")
        return atom

    def _variable(self, text: str, part: str) -> Variable:
        if text == "?":
            raise self._fault(part, "'?' has no name: write '?Name' for a variable, or '??' for the text")
        if text[1:] == OPERATOR:
            raise self._fault(part, f"{brief(text)} is taken: that entry of a step names its operator")
        if text not in self._variables:
            if part in _EFFECTS:
                hint = _hint(text, list(self._variables))
                raise self._fault(part, f"{brief(text)} is not bound by Needs{hint}")
            self._variables[text] = Variable(len(self._variables))
        return self._variables[text]


def _hint(word: Key, known: list[str]) -> str:
    # Cut short, since comparing is slow and is not metered.
    by_spelling = {name[:40].lower(): name for name in known[:200]}
    close = get_close_matches(str(word)[:40].lower(), by_spelling, 1)
    return f": did you mean {brief(by_spelling[close[0]])}?" if close else ""
