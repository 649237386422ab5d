"""How far a state is from the goal: the length of a plan in which nothing is ever lost.

The heuristic is from Hoffmann and Nebel, "The FF Planning System: Fast Plan Generation Through Heuristic
Search" (2001).
"""

from typing import NamedTuple

from botalk.runtime.planning.budget import Budget
from botalk.runtime.planning.task import Action, State, Task

_UNREACHED = -2
_HOLDS = -1


class Estimate(NamedTuple):
    # With none, the state meets the goal, and `helpful` is the goal that it meets.
    steps: int
    applicable: list[Action]
    # The applicable actions that the relaxed plan uses.
    helpful: list[Action]


class Estimator:
    def __init__(self, task: Task, budget: Budget) -> None:
        self._task = task
        self._budget = budget
        self._sizes = [len(action.conditions) for action in task.actions]
        self._free = [number for number, size in enumerate(self._sizes) if not size]
        self._goals = sum(action.is_goal for action in task.actions)
        self._users: list[list[int]] = [[] for _ in task.conditions]
        self._gives: list[list[int]] = []
        for number, action in enumerate(task.actions):
            for condition in action.conditions:
                self._users[condition].append(number)
            self._gives.append([met for _, content in action.effects for met in task.satisfies[content]])
            budget.spend(10 + len(self._gives[-1]))

    def estimate(self, state: State) -> Estimate | None:
        """None if the goal is out of reach even so."""
        users, gives, satisfies = self._users, self._gives, self._task.satisfies
        missing = self._sizes.copy()
        supporters = [_UNREACHED] * len(users)
        reached = [condition for content in state for condition in satisfies[content]]
        for condition in reached:
            supporters[condition] = _HOLDS
        work = 60 + len(state) + (len(missing) + len(users) >> 4)
        ready = self._free.copy()
        applicable = ready
        while True:
            for condition in reached:
                work += 2 + len(users[condition])
                for action in users[condition]:
                    missing[action] -= 1
                    if not missing[action]:
                        ready.append(action)
            if not ready:
                self._budget.spend(work)
                return None
            work += 6 + len(ready)
            # The task lists its goals first.
            if (first := min(ready)) < self._goals:
                self._budget.spend(work)
                return self._relaxed_plan(first, supporters, applicable)
            reached = []
            for action in ready:
                work += len(gives[action])
                for condition in gives[action]:
                    if supporters[condition] == _UNREACHED:
                        supporters[condition] = action
                        reached.append(condition)
            ready = []

    def _relaxed_plan(self, goal: int, supporters: list[int], applicable: list[int]) -> Estimate:
        actions = self._task.actions
        used = {goal}
        pending = [goal]
        work = 2 * len(applicable)
        while pending:
            conditions = actions[pending.pop()].conditions
            work += 3 + len(conditions)
            for condition in conditions:
                supporter = supporters[condition]
                if supporter != _HOLDS and supporter not in used:
                    used.add(supporter)
                    pending.append(supporter)
        self._budget.spend(work)
        helpful = [actions[number] for number in applicable if number in used]
        return Estimate(len(used) - 1, [actions[number] for number in applicable], helpful)
