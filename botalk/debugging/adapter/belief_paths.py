"""Which belief or entry an expression names, for a breakpoint on its changes."""

from collections.abc import Callable

from botalk.compiler.tree import Node
from botalk.debugging.adapter.values import BeliefPath, stored_path
from botalk.debugging.evaluating import EvaluationError, Expression
from botalk.debugging.typed_text import items_of
from botalk.runtime import Agent, Fault
from botalk.runtime.values.kinds import Key, Value, as_key

ONLY_STORED = "only stored beliefs and their entries can be watched, as in Belief:Name|Key|Entry"


def path_named(text: str, evaluate: Callable[[str], Value], agent: Agent | None) -> BeliefPath:
    """It need not exist yet. `evaluate` is for computed keys and variables. Raises EvaluationError."""
    # For its syntax errors.
    Expression(text)
    (item,) = items_of(text, expressions_first=True)

    def key(node: Node) -> Key:
        is_literal = node.kind in ("name", "word", "string", "number")
        value = node.args[0] if is_literal else evaluate(text[node.start : node.end])
        try:
            return as_key(str(value) if isinstance(value, str) else value)
        except Fault as fault:
            raise EvaluationError(str(fault)) from None

    (node,) = item.statements[0].children()
    steps: list[Node] = []
    while node.kind in ("entry", "index", "group"):
        node, *step = node.children()
        steps[:0] = step
    if node.kind == "beliefs" and not steps:
        return (key(node.args[0]),)
    if node.kind == "belief":
        belief: BeliefPath | None = tuple(map(key, node.children()))
    else:
        belief = stored_path(agent, evaluate(text[node.start : node.end])) if agent else None
    if belief is None:
        raise EvaluationError(ONLY_STORED)
    return (*belief, *map(key, steps))
