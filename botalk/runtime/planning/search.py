"""Greedy best-first search, which estimates a state only when it gets there.

Helpful actions have a queue of their own, which is favoured after each advance, as in Richter and Helmert,
"Preferred Operators and Deferred Evaluation in Satisficing Planning" (2009).
"""

from collections.abc import Iterator
from heapq import heappop, heappush

from botalk.runtime.planning.budget import Budget
from botalk.runtime.planning.estimating import Estimate, Estimator
from botalk.runtime.planning.task import Action, State, Task

# How many extra turns the helpful queue gets when a state is the nearest so far.
_BOOST = 1000


class _Queue:
    """Actions to try: from the nearest state first, and among equals from the oldest."""

    def __init__(self) -> None:
        self.heap: list[tuple[int, int, State, list[Action]]] = []
        self.turns = 0

    def push(self, steps: int, age: int, state: State, actions: list[Action]) -> None:
        if actions:
            heappush(self.heap, (steps, age, state, actions[::-1]))

    def pop(self) -> tuple[State, Action]:
        self.turns += 1
        _, _, state, actions = self.heap[0]
        if len(actions) == 1:
            heappop(self.heap)
        return state, actions.pop()


def search(task: Task, budget: Budget) -> list[Action] | None:
    """A plan, with the goal that it meets as its last action. None if there is none."""
    estimator = Estimator(task, budget)
    parents: dict[State, tuple[State, Action] | None] = {task.start: None}
    helpful, every = _Queue(), _Queue()

    def unseen_states() -> Iterator[State]:
        yield task.start
        while every.heap:
            parent, action = (helpful if helpful.heap and helpful.turns <= every.turns else every).pop()
            budget.spend(16 + len(action.effects) + (len(parent) >> 2))
            state = action.after(parent)
            if state not in parents:
                parents[state] = parent, action
                yield state

    nearest: Estimate | None = None
    for state in unseen_states():
        estimate = estimator.estimate(state)
        if estimate is None:
            continue
        if not estimate.steps:
            return _path(state, parents) + estimate.helpful
        if nearest is None or estimate.steps < nearest.steps:
            nearest = estimate
            helpful.turns -= _BOOST
        helpful.push(estimate.steps, len(parents), state, estimate.helpful)
        every.push(estimate.steps, len(parents), state, estimate.applicable)
    return None


def _path(state: State, parents: dict[State, tuple[State, Action] | None]) -> list[Action]:
    path = []
    while link := parents[state]:
        state, action = link
        path.append(action)
    return path[::-1]
