"""Drops the detours that a greedy search leaves in a plan."""

from contextlib import suppress

from botalk.runtime.planning.budget import Budget, Exhausted
from botalk.runtime.planning.task import Action, State, Task


def shortened(plan: list[Action], task: Task, budget: Budget) -> list[Action]:
    """Tries the plan without each step in turn. If the budget runs out, it is still a plan."""
    state = task.start
    index = 0
    with suppress(Exhausted):
        while index < len(plan) - 1:
            rest = _applicable(plan[index + 1 :], state, task, budget)
            if rest and rest[-1].is_goal:
                plan = plan[:index] + rest
            else:
                state = plan[index].after(state)
                index += 1
    return plan


def _applicable(actions: list[Action], state: State, task: Task, budget: Budget) -> list[Action]:
    kept = []
    for action in actions:
        budget.spend(14 + 2 * len(action.conditions) + len(action.effects) + (len(state) >> 4))
        if task.allows(action, state):
            kept.append(action)
            state = action.after(state)
    return kept
