"""Running the LALR tables: once to build a tree, or a token at a time to try what would fit."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from botalk.compiler.syntax.lexer import Token
from botalk.compiler.syntax.nesting import too_deep
from botalk.compiler.syntax.tables import END, tables
from botalk.compiler.syntax.tree import Node

# Turns a node whose arguments are the tokens and nodes that its rule matched into its final form.
Shape = Callable[[Node], Node]

# The state, the index of the first token of what led to it, and the rest of the stack.
# Being immutable, the stack before every token can be kept, and gone back to.
Stack = tuple[int, int, Any]

# Far above what a program within the limits needs. It stops a flood of `(` before all of it is read.
_MAX_STACK = 100_000


def build(tokens: Iterable[Token], shapes: Mapping[str, Shape]) -> Node | None:
    """The tree of these tokens, or None at the first that does not fit. Raises LimitExceeded."""
    grammar = tables()
    actions, gotos, fallbacks = grammar.actions, grammar.gotos, grammar.fallbacks
    rules = [(*rule, shapes.get(rule.makes)) for rule in grammar.rules]
    state = grammar.start
    states = [state]
    values: list[Any] = []
    firsts: list[Token] = []
    end = 0
    for token in tokens:
        kind = token.kind
        while True:
            action = actions[state].get(kind)
            if action is None:
                action = actions[state].get(fallbacks.get(kind, ""))
                if action is None:
                    return values[0] if state == grammar.end else None
            if action >= 0:
                break
            origin, size, makes, passes, splices, shape = rules[~action]
            if not passes:
                value: Any = _spliced(values[-size:]) if splices else values[-size:]
                if size > 1:
                    del states[1 - size :], values[1 - size :], firsts[1 - size :]
                if makes:
                    first = firsts[-1]
                    value = Node(makes, first.start, end, first.line, value)
                    if shape:
                        value = shape(value)
                values[-1] = value
            states[-1] = state = gotos[states[-2]][origin]
        state = action
        states.append(state)
        values.append(token)
        firsts.append(token)
        end = token.end
        if len(states) > _MAX_STACK:
            raise too_deep(token.start, token.end)
    return None


def _spliced(values: list[Any]) -> list[Any]:
    # A repetition grows at its end: reusing its list keeps a long one linear.
    parts: list[Any] = values[0] if type(values[0]) is list else [values[0]]
    for value in values[1:]:
        if type(value) is list:
            parts += value
        else:
            parts.append(value)
    return parts


def empty_stack() -> Stack:
    return (tables().start, 0, None)


def feed(stack: Stack, kind: str, index: int = 0, *, as_name: bool = True) -> Stack | None:
    """The stack after a token, or None if it does not fit. With `as_name`, a keyword may be a name."""
    grammar = tables()
    actions = grammar.actions
    state = stack[0]
    while True:
        action = actions[state].get(kind)
        if action is None and as_name:
            action = actions[state].get(grammar.fallbacks.get(kind, ""))
        if action is None:
            return stack if state == grammar.end and kind == END else None
        if action >= 0:
            return (action, index, stack)
        rule = grammar.rules[~action]
        for _ in range(rule.size - 1):
            stack = stack[2]
        _, first, below = stack
        state = grammar.gotos[below[0]][rule.origin]
        stack = (state, first, below)


def accepted(stack: Stack) -> set[str]:
    """The kinds of token that can come next."""
    return {kind for kind in tables().actions[stack[0]] if feed(stack, kind, as_name=False)}
