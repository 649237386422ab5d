"""Making generated code pay for its statements.

As compiled, it counts only passes and calls, however much is written between them. A *metered* function pays
before every few statements, before each pass of a query, and in each lambda. It is made from the module's
Python when a budget first needs it, so compiled modules are no larger or slower for it, and old ones work.
"""

import ast
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import TypeVar
from weakref import WeakSet

from botalk.runtime.bdi.runs import Call, Run, frame_of
from botalk.runtime.budgeting.prices import COMPREHENSIONS, FREE, OPERATION, Price, is_site, price_of, total
from botalk.runtime.limits.meter import meter, prepay
from botalk.runtime.module import GeneratedModule
from botalk.runtime.saving.resuming import execute_of
from botalk.runtime.values.code import Module, with_dependencies
from botalk.runtime.values.kinds import Value
from botalk.runtime.values.weight import LONG_TEXT, comparing

Node = TypeVar("Node", bound=ast.AST)

_PAY, _PAY_FOR_KEY, _GIVES_UP = "pay__", "pay_for_key__", "gives_up__"
# The functions that look a value up in a table, by its position among their arguments.
_KEYED = {
    name: position
    for names, position in (
        ("item contains remove derive suspend resume agents", 1),
        ("put belief believe new_belief forget held", 2),
        ("update tell_new tell_true each_candidate each_unseen", 3),
    )
    for name in names.split()
} | {"goal_name": 0}
# After the work has run out, no more than this many statements run.
_MOST_STATEMENTS_PREPAID = 8
_INIT_STATEMENT = Price(5)
_metered: WeakSet[Module] = WeakSet()


def _pay(work: int, weight: int) -> bool:
    """Always true, so that it can stand in a condition. A society with no budget may share the module."""
    account = meter.account
    if account is not None:
        meter.work -= work
        if meter.work < 0:
            raise account.out_of_work(work)
        if weight:
            account.grow(weight)
    return True


def _pay_for_key(key: Value) -> Value:
    """To find a text in a table may be to compare all of it."""
    if type(key) is str and len(key) > LONG_TEXT:
        prepay(comparing(key))
    return key


def _gives_up() -> bool:
    """Whether an Init section must end. After one statement has run out of work, the rest share the grace."""
    account = meter.account
    if account is None or not account.reports:
        return False
    account.give_grace()
    return meter.work < 0


def meter_program(module: Module) -> None:
    """The module, and all that it uses or spawns. Their functions change in place."""
    if module in _metered:
        return
    for each in with_dependencies([module]):
        if each not in _metered and isinstance(each, GeneratedModule):
            _meter_module(each)
        _metered.add(each)


def _meter_module(module: GeneratedModule) -> None:
    rules = (rule.run for named in module.rules.values() for rule in named)
    held = (*module.namespace.values(), *module.sections.values(), *module.bodies.values(), *rules)
    functions = [
        each for each in held if isinstance(each, FunctionType) and each.__globals__ is module.namespace
    ]
    if not functions:
        return
    trees = [node for node in ast.parse(module.python).body if isinstance(node, ast.FunctionDef)]
    for tree in trees:
        _meter_function(tree)
    whole = compile(ast.Module([*trees], []), functions[0].__code__.co_filename, "exec", dont_inherit=True)
    codes = {(each.co_name, each.co_firstlineno): each for each in whole.co_consts if type(each) is CodeType}
    module.namespace |= {_PAY: _pay, _PAY_FOR_KEY: _pay_for_key, _GIVES_UP: _gives_up}
    for function in functions:
        function.__code__ = codes[function.__code__.co_name, function.__code__.co_firstlineno]


def meter_run(run: Run) -> None:
    """One that began before its module was metered, or was restored, goes on in a metered copy."""
    levels: list[Run | Call] = [run, *run.calls]
    for level in levels:
        plan, frame = getattr(level, "plan", None), frame_of(level.steps)
        if plan is not None and frame is not None:
            meter_program(plan.module)
            # An Execute that release 0.1 compiled cannot be copied, so only its next run is metered.
            if _PAY not in frame.f_code.co_names and plan.module.interface > 1:
                wait = execute_of(plan.origin).wait_on_line[frame.f_lineno]
                level.steps, run.until = wait.resume(frame.f_locals, _meter_function)


def _meter_function(function: ast.FunctionDef) -> None:
    is_section = any(
        isinstance(each, ast.Call) and _is_section(each.func) for each in function.decorator_list
    )
    function.body = list(_section(function.body)) if is_section else _block(function.body, OPERATION)


def _is_section(decorator: ast.expr) -> bool:
    return isinstance(decorator, ast.Attribute) and decorator.attr == "section"


def _section(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    """It pays only inside each Init statement's `with`, since nothing would contain a fault outside."""
    for statement in statements:
        if isinstance(statement, ast.With):
            statement.body = _block(statement.body, _INIT_STATEMENT)
            yield _before(statement, ast.If(_call(_GIVES_UP), [ast.Return(None)], []))
        elif isinstance(statement, ast.FunctionDef):
            _meter_function(statement)
        yield statement


def _block(statements: list[ast.stmt], due: Price = FREE) -> list[ast.stmt]:
    """`due` is to be paid with its first statements."""
    made: list[ast.stmt] = []
    for stretch in _stretches(statements):
        for statement in stretch:
            due = due.plus(FREE if is_site(statement) else _statement(statement))
        made += [_before(stretch[0], ast.Expr(_call(_PAY, *due))), *stretch] if due.work else stretch
        due = FREE
    return made


def _stretches(statements: list[ast.stmt]) -> Iterator[list[ast.stmt]]:
    """Statements that run one after the other, with no wait between them."""
    stretch: list[ast.stmt] = []
    count = 0
    for statement in statements:
        stretch.append(statement)
        count += not is_site(statement)
        is_compound = isinstance(statement, ast.If | ast.While | ast.For)
        if is_compound or count == _MOST_STATEMENTS_PREPAID or _waits(statement):
            yield stretch
            stretch, count = [], 0
    if stretch:
        yield stretch


def _waits(statement: ast.stmt) -> bool:
    return any(isinstance(node, ast.Yield) for node in ast.walk(statement))


def _statement(statement: ast.stmt) -> Price:
    """Meters the blocks, queries and lambdas inside it, and gives the price of the rest."""
    match statement:
        case ast.Pass():
            return FREE
        case ast.FunctionDef():
            _meter_function(statement)
            return OPERATION
        case ast.If(test=head) | ast.While(test=head) | ast.For(iter=head):
            price = price_of(head).plus(OPERATION)
            _meter_inside(head)
            each_pass = {ast.If: FREE, ast.While: price, ast.For: OPERATION}[type(statement)]
            statement.body, statement.orelse = _block(statement.body, each_pass), _block(statement.orelse)
            return price
    price = price_of(statement).plus(OPERATION)
    _meter_inside(statement)
    return price


def _meter_inside(tree: ast.AST) -> None:
    # Outermost first, so that no payment is priced.
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.Lambda):
            payment = _before(node.body, _call(_PAY, *price_of(node.body).plus(OPERATION)))
            node.body = ast.copy_location(ast.BoolOp(ast.And(), [payment, node.body]), node.body)
        elif isinstance(node, COMPREHENSIONS):
            _meter_query(node)
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in _KEYED:
            at = _KEYED[node.func.id]
            if at < len(node.args) and not isinstance(key := node.args[at], ast.Constant):
                payment = _before(key, _call(_PAY_FOR_KEY))
                payment.args.append(key)
                node.args[at] = ast.copy_location(payment, key)


def _meter_query(query: ast.ListComp | ast.GeneratorExp) -> None:
    """A pass pays for its conditions, and if they hold, for what follows."""
    following = [price_of(step.iter).plus(OPERATION) for step in query.generators[1:]]
    following.append(price_of(query.elt).plus(Price(1, 1)))
    for step, price in zip(query.generators, following, strict=True):
        last = _before(step.iter, _call(_PAY, *price.plus(OPERATION)))
        if step.ifs:
            step.ifs.insert(0, _before(step.iter, _call(_PAY, *total(step.ifs, OPERATION))))
        step.ifs.append(last)


def _call(name: str, *arguments: int) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), [ast.Constant(each) for each in arguments], [])


def _before(place: ast.stmt | ast.expr, made: Node) -> Node:
    """It is on that line, for faults, and has no width, so that it seems to hold no wait."""
    for node in ast.walk(made):
        if isinstance(node, ast.stmt | ast.expr):
            node.lineno = node.end_lineno = place.lineno
            node.col_offset = node.end_col_offset = place.col_offset
    return made
