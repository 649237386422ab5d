"""The LALR parser. `build` makes a tree in one go; `feed` tries one token, for error recovery.

Lark's own parser would have to be imported on every run, and must copy its stacks to backtrack.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from botalk.compiler.syntax.lexer import Token
from botalk.compiler.syntax.nesting import too_deep
from botalk.compiler.syntax.tables import END, tables
from botalk.compiler.tree import Node

# Rewrites a parse-tree node, whose arguments are all that its rule matched, as a node of the syntax tree.
Builder = Callable[[Node], Node]

# A linked list of (LALR state, index of the first token of the symbol that led to it, the rest).
# It is immutable, so error recovery can keep the stack before every token and backtrack to it.
Stack = tuple[int, int, Any]

# Far above what a program within the limits needs. It stops a file of nothing but `(` early.
_MAX_STACK = 100_000


def build(tokens: Iterable[Token], builders: Mapping[str, Builder]) -> Node | None:
    """The tree of these tokens, or None at the first that does not fit. Raises LimitExceeded."""
    grammar = tables()
    actions, gotos, fallbacks = grammar.actions, grammar.gotos, grammar.fallbacks
    rules = [(*rule, builders.get(rule.node_kind)) for rule in grammar.rules]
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
            origin, size, node_kind, inlined, has_lists, builder = rules[~action]
            if not inlined:
                value: Any = _spliced(values[-size:]) if has_lists else values[-size:]
                if size > 1:
                    del states[1 - size :], values[1 - size :], firsts[1 - size :]
                if node_kind:
                    first = firsts[-1]
                    value = Node(node_kind, first.start, end, first.line, value)
                    if builder:
                        value = builder(value)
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
    # Repetition is left-recursive, so extending the first list in place keeps the time linear.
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
    """The stack after a token, or None if it does not fit. `as_name` lets a keyword be a name."""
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
