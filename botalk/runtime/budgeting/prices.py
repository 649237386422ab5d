"""What an expression of generated code costs, apart from what the runtime counts when it is called.

Prices follow the source: an operator costs the same with or without a guard, and the notes of a translation
for tracing cost nothing. So a run under a budget is the same with and without a report.
"""

import ast
from typing import NamedTuple


class Price(NamedTuple):
    work: int = 0
    # Of what it may leave in memory.
    weight: int = 0

    def plus(self, other: "Price") -> "Price":
        return Price(self.work + other.work, self.weight + other.weight)


FREE = Price()
OPERATION = Price(1)
_COMMAND = Price(5)
# The runtime's functions that do not cost as a `_COMMAND`, by the names that generated code calls them.
_FUNCTIONS = {
    name: price
    for names, price in (
        ("in_range next_pass type bool", FREE),
        ("add subtract multiply divide modulo negate equal fallback lazy_fallback bound", OPERATION),
        ("less at_most greater at_least", OPERATION),
        ("numeric_less numeric_at_most numeric_greater numeric_at_least", OPERATION),
        ("entry item length len name_of key_of truth_of source_of removed_of", OPERATION),
        ("append put", Price(3, 1)),
        ("update", Price(6, 1)),
        ("believe new_belief", Price(8, 5)),
        ("random random_int distance toward", Price(10)),
        ("achieve_goal attempt_goal achieve_goal_at attempt_goal_at", Price(10, 12)),
        ("tell tell_new tell_true send_forget ask achieve abandon tell_how forget_how", Price(20, 6)),
        ("intend intend_at", Price(40, 16)),
        ("add_plan add_perception", Price(20, 12)),
        ("capture", Price(80, 16)),
        ("fail", Price(30)),
        ("fixed draw_text", Price(60)),
        ("remove_plan detrigger clear_mind trigger is_triggered own_plan", Price(10)),
        ("suspend", Price(5, 3)),
    )
    for name in names.split()
}
_NOTES = {"note_operand", "note_value"}
COMPREHENSIONS = ast.ListComp | ast.GeneratorExp


def price_of(node: ast.AST) -> Price:
    """Of evaluating it once. The passes of a query and the body of a lambda pay for themselves."""
    match node:
        case ast.Call(func=ast.Name(id=name), args=[*_, noted]) if name in _NOTES:
            return price_of(noted)
        case ast.Call(func=ast.Name(id="join"), args=parts):
            return total(parts, Price(4 + 3 * len(parts), 2))
        case ast.Call(func=ast.Name(id=name)):
            price = _FUNCTIONS.get(name, _COMMAND)
            return total([*node.args, *node.keywords], price.plus(Price(len(node.args) >> 3)))
        case ast.Call(func=method):
            return total([method, *node.args], OPERATION)
        case ast.IfExp() if _is_guard(node.test):
            # The other branch does the same more quickly. Operands that are not variables are in the test.
            operands = _assigned(node.test)
            return total([node.orelse, *operands])
        case ast.BinOp() | ast.Compare():
            return total(list(ast.iter_child_nodes(node)), OPERATION)
        case ast.BoolOp(values=values):
            # A chain of variables costs something too.
            operands = [each for each in values if not is_site(each)]
            return total(operands, Price(sum(type(_plain(each)) is ast.Name for each in operands) >> 2))
        case ast.List(elts=items) | ast.Tuple(elts=items):
            return total(items, Price(1 + (len(items) >> 1), 2 + len(items)))
        case ast.Dict(values=values):
            return total(list(ast.iter_child_nodes(node)), Price(1 + len(values), 6 + 2 * len(values)))
        case ast.ListComp(generators=[first, *_]) | ast.GeneratorExp(generators=[first, *_]):
            return total([first.iter], _COMMAND)
        case ast.Lambda():
            return OPERATION
    return total(list(ast.iter_child_nodes(node)))


def total(nodes: "list[ast.AST] | list[ast.expr]", start: Price = FREE) -> Price:
    for node in nodes:
        start = start.plus(price_of(node))
    return start


def is_site(node: ast.AST) -> bool:
    """Whether it only tells a debugger where the agent is."""
    match node:
        case ast.Expr(value=value):
            return is_site(value)
        case ast.BoolOp(op=ast.And(), values=[*_, ast.Call(func=ast.Attribute(attr="on_site"))]):
            return True
    return False


def _plain(node: ast.expr) -> ast.expr:
    match node:
        case ast.Call(func=ast.Name(id=name), args=[*_, noted]) if name in _NOTES:
            return _plain(noted)
    return node


def _is_guard(test: ast.expr) -> bool:
    first = test.values[0] if isinstance(test, ast.BoolOp) else test
    match first:
        case ast.Compare(left=ast.Call(func=ast.Name(id="type"))):
            return True
    return False


def _assigned(node: ast.AST) -> list[ast.expr]:
    if isinstance(node, ast.NamedExpr):
        return [node.value]
    return [value for child in ast.iter_child_nodes(node) for value in _assigned(child)]
