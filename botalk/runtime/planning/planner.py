"""The stages of one search, from Botalk values to Botalk values."""

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.limits.meter import build
from botalk.runtime.planning.atoms import Atoms, value_of
from botalk.runtime.planning.budget import Budget, Exhausted
from botalk.runtime.planning.grounding import Grounder, Instance
from botalk.runtime.planning.reading import OPERATOR, read_goal, read_operators
from botalk.runtime.planning.search import search
from botalk.runtime.planning.shortening import shortened
from botalk.runtime.planning.task import Task
from botalk.runtime.values.kinds import Value


def plan(me: Agent, operators: Value, goal: Value) -> Value:
    try:
        instances = _instances(me, operators, goal, Budget())
    except Exhausted:
        return None
    if instances is None:
        return None
    size = sum(4 + len(instance.binding) for instance in instances)
    build(size, size)
    return [_step(instance) for instance in instances]


def _instances(me: Agent, given_operators: Value, given_goal: Value, budget: Budget) -> list[Instance] | None:
    atoms = Atoms(budget)
    operators = read_operators(given_operators, atoms, budget)
    goal = read_goal(given_goal, atoms, budget)
    grounder = Grounder(budget)
    grounder.read_beliefs(me, [*operators, goal], atoms)
    if grounder.holds(goal):
        return []
    steps = grounder.instances(operators)
    goals = [Instance(goal, binding, {}) for binding in grounder.bindings(goal)]
    if not goals:
        return None
    task = Task(grounder, steps, goals, budget)
    found = search(task, budget)
    return None if found is None else [action.instance for action in shortened(found, task, budget)[:-1]]


def _step(instance: Instance) -> dict[str, Value]:
    bound = zip(instance.operator.variables, instance.binding, strict=True)
    return {OPERATOR: instance.operator.name} | {name: value_of(at) for name, at in bound if at is not None}
