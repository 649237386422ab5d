"""A grounded problem in numbers alone.

Each slot that can change has a place in the state, and each thing that it can hold (nothing included) is a
numbered content. A condition is a place with the contents that satisfy it, so Needs and Unless are alike.
"""

from dataclasses import dataclass
from typing import TypeAlias

from botalk.runtime.planning.budget import Budget
from botalk.runtime.planning.facts import Fact, Slot
from botalk.runtime.planning.grounding import Grounder, Instance

State: TypeAlias = tuple[int, ...]


@dataclass(slots=True, eq=False)
class Action:
    instance: Instance
    conditions: list[int]
    # Each place that it changes, with the new content.
    effects: list[tuple[int, int]]
    is_goal: bool

    def after(self, state: State) -> State:
        changed = list(state)
        for place, content in self.effects:
            changed[place] = content
        return tuple(changed)


class Task:
    def __init__(
        self, grounder: Grounder, steps: list[Instance], goals: list[Instance], budget: Budget
    ) -> None:
        self._facts = grounder.facts
        self._held = grounder.held
        self._budget = budget
        self._places: dict[Slot, int] = {}
        self._contents: dict[Fact | Slot, int] = {}
        self._numbers: dict[tuple[int, frozenset[int]], int] = {}
        for step in steps:
            for slot in step.effects:
                if slot not in self._places:
                    self._places[slot] = len(self._places)
                    contents: list[Fact | Slot] = [slot, *self._facts.in_slot(slot)]
                    for content in contents:
                        self._contents[content] = len(self._contents)
        self.start: State = tuple(self._content(slot, self._held.get(slot)) for slot in self._places)
        # For each content, the conditions that it satisfies.
        self.satisfies: list[list[int]] = [[] for _ in self._contents]
        self.conditions: list[tuple[int, frozenset[int]]] = []
        actions = [self._action(goal, True) for goal in goals] + [self._action(step, False) for step in steps]
        self.actions = [action for action in actions if action]

    def allows(self, action: Action, state: State) -> bool:
        conditions = (self.conditions[number] for number in action.conditions)
        return all(state[place] in contents for place, contents in conditions)

    def _content(self, slot: Slot, fact: Fact | None) -> int:
        return self._contents[fact or slot]

    def _action(self, instance: Instance, is_goal: bool) -> Action | None:
        """None if a belief that never changes rules it out."""
        self._budget.spend(30 + 10 * len(instance.effects))
        conditions = []
        for patterns, wanted in (instance.operator.needs, True), (instance.operator.unless, False):
            for pattern in patterns:
                by_slot: dict[Slot, list[Fact]] = {}
                for fact, _ in self._facts.matches(pattern, instance.binding):
                    by_slot.setdefault(fact.slot, []).append(fact)
                for slot, facts in by_slot.items():
                    if slot in self._places:
                        conditions.append(self._condition(slot, facts, wanted))
                    elif (self._held.get(slot) in facts) != wanted:
                        return None
        effects = [(self._places[slot], self._content(slot, fact)) for slot, fact in instance.effects.items()]
        return Action(instance, list(dict.fromkeys(conditions)), effects, is_goal)

    def _condition(self, slot: Slot, facts: list[Fact], wanted: bool) -> int:
        contents = frozenset(self._contents[fact] for fact in facts)
        if not wanted:
            contents = (
                frozenset(self._content(slot, f) for f in [None, *self._facts.in_slot(slot)]) - contents
            )
        self._budget.spend(16 + 4 * len(contents))
        condition = self._places[slot], contents
        if condition not in self._numbers:
            self._numbers[condition] = len(self.conditions)
            for content in contents:
                self.satisfies[content].append(len(self.conditions))
            self.conditions.append(condition)
        return self._numbers[condition]
