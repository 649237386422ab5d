"""Starting an Execute at one of its waits.

Python cannot copy a generator. But all that a waiting Execute holds is its place and its variables, so a new
one can be made: from a copy of its function that takes those variables, and passes over everything on the way
to that wait. The copy is made only when it is needed, so compiled modules are no larger or slower for it.
"""

import ast
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from inspect import isgeneratorfunction
from typing import TypeAlias

from botalk.runtime.bdi.runs import Condition, Steps
from botalk.runtime.values.code import Clause, Module, Plan
from botalk.runtime.values.kinds import Value

# How prolog/emit names the two kinds of temporary that outlive a wait: what a `foreach` has yet to visit, and
# whether a long chain of `elseif` has yet to choose a branch.
_LOOP, _CHAIN = "remaining__", "undecided__"
# True until the copy has come to its wait.
_RESUMING = "resuming__"
# Changes a function's tree in place. It keeps the waits, and their lines and columns.
Rewrite: TypeAlias = Callable[[ast.FunctionDef], None]


class Wait:
    """A `wait`, or a call of a goal, in the translation of an Execute."""

    def __init__(self, execute: Clause, python: str, number: int, python_line: int, loops: list[str]) -> None:
        self._execute, self._python = execute, python
        # From 1, in the order that they are written.
        self.number = number
        self.python_line = python_line
        # The variable of each `foreach` that it is inside, outermost first.
        self.loops = loops
        self._resumers: dict[Rewrite | None, Callable[[Mapping[str, Value]], Steps]] = {}

    def resume(
        self, variables: Mapping[str, Value], rewrite: Rewrite | None = None
    ) -> tuple[Steps, Condition | None]:
        """The Execute, waiting here, and the condition of a `wait until`. Variables go by Python's names."""
        if rewrite not in self._resumers:
            self._resumers[rewrite] = self._resumer(rewrite)
        steps = self._resumers[rewrite](variables)
        return steps, next(steps)

    def _resumer(self, rewrite: Rewrite | None) -> Callable[[Mapping[str, Value]], Steps]:
        # To parse it again is much quicker than to copy its tree.
        tree, code = _parsed(self._python), self._execute.__code__
        wait = _yields(tree)[self.number - 1]
        if rewrite is not None:
            rewrite(tree)
        names = _locals(self._execute)
        opening = [f"if {name!r} in saved__: {name} = saved__[{name!r}]" for name in names]
        if chains := [name for name in names if name.startswith(_CHAIN)]:
            undecided = set(_names(_head_around(tree, wait), _CHAIN))
            opening += [f"{name} = {name in undecided}" for name in chains]
        tree.body = [*ast.parse("\n".join([*opening, "del saved__"])).body, *_leading_to(wait, tree.body)]
        tree.args = _expression(f"lambda saved__, {_RESUMING}=True: None").args  # type: ignore[attr-defined]
        _arrive_at(wait)
        made: dict[str, Clause] = {}
        definition = ast.fix_missing_locations(ast.Module([tree], []))
        # It has the original's globals, name and lines, so its faults and waits have the same places.
        exec(
            compile(definition, code.co_filename, "exec", dont_inherit=True), self._execute.__globals__, made
        )
        return made[tree.name]


class Execute:
    """What the source's terms stand for in the translation of a plan's Execute."""

    def __init__(self, plan: Plan) -> None:
        assert plan.execute is not None
        python = _functions(plan.module)[plan.execute.__name__]
        tree = _parsed(python)
        loops = [node for node in ast.walk(tree) if isinstance(node, ast.While)]
        self.waits: list[Wait] = []
        for number, wait in enumerate(_yields(tree), 1):
            around = [name for loop in loops if _contains(loop, wait) for name in _names(loop.test, _LOOP)]
            self.waits.append(Wait(plan.execute, python, number, wait.lineno, around))
        self.wait_on_line = {wait.python_line: wait for wait in self.waits}
        # Each variable's Python name, by its own. One that hides another of its name ends in "#2".
        self.variables: dict[str, str] = {}
        for python_name in _locals(plan.execute):
            if python_name in plan.module.spellings:
                name, ordinal = plan.module.spellings[python_name]
                self.variables[name + f"#{ordinal}" * (ordinal > 1)] = python_name
            elif python_name != "me" and "__" not in python_name:
                self.variables[python_name] = python_name


@lru_cache(maxsize=4096)
def execute_of(plan: Plan) -> Execute:
    return Execute(plan)


def _locals(function: Clause) -> list[str]:
    return list(dict.fromkeys((*function.__code__.co_varnames, *function.__code__.co_cellvars)))


@lru_cache(maxsize=64)
def _functions(module: Module) -> dict[str, str]:
    """The Python of each that waits, after so many blank lines that it keeps its line numbers."""
    lines = module.python.split("\n")
    return {
        node.name: "\n" * (node.lineno - 1) + "\n".join(lines[node.lineno - 1 : node.end_lineno])
        for node in ast.parse(module.python).body
        if isinstance(node, ast.FunctionDef) and isgeneratorfunction(module.namespace.get(node.name))
    }


def _parsed(function: str) -> ast.FunctionDef:
    [tree] = ast.parse(function).body
    assert isinstance(tree, ast.FunctionDef)
    return tree


def _leading_to(wait: ast.Yield, block: list[ast.stmt]) -> list[ast.stmt]:
    """The same statements, except that while resuming they go straight to the wait."""
    at = next(index for index, statement in enumerate(block) if _contains(statement, wait))
    statement = block[at]
    if isinstance(statement, ast.If | ast.While) and not _contains(statement.test, wait):
        if any(_contains(inner, wait) for inner in statement.body):
            statement.test = _when_resuming(statement.test, True)
            statement.body = _leading_to(wait, statement.body)
        else:
            statement.test = _when_resuming(statement.test, False)
            statement.orelse = _leading_to(wait, statement.orelse)
    # These hold the deep parts of expressions, and are needed after the wait too.
    functions = [each for each in block[:at] if isinstance(each, ast.FunctionDef)]
    skipped = [each for each in block[:at] if not isinstance(each, ast.FunctionDef)]
    guarded = [ast.If(_expression(f"not {_RESUMING}"), skipped, [])] if skipped else []
    return [*functions, *guarded, *block[at:]]


def _arrive_at(wait: ast.Yield) -> None:
    """The first time, it yields only the condition of a `wait until`. What it waits for is known already."""
    assert wait.value is not None
    arguments = wait.value.args if isinstance(wait.value, ast.Call) else ()
    condition = next((each for each in arguments if isinstance(each, ast.Lambda)), ast.Constant(None))
    arrived = ast.BoolOp(ast.Or(), [_expression(f"({_RESUMING} := False)"), condition])
    wait.value = ast.IfExp(_expression(_RESUMING), arrived, wait.value)


def _when_resuming(test: ast.expr, truth: bool) -> ast.expr:
    return ast.copy_location(ast.IfExp(_expression(_RESUMING), ast.Constant(truth), test), test)


def _expression(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def _head_around(tree: ast.AST, wait: ast.Yield) -> ast.AST:
    """The condition that the wait is a part of; else the wait."""
    tests = (node.test for node in ast.walk(tree) if isinstance(node, ast.If))
    return next((test for test in tests if _contains(test, wait)), wait)


def _yields(tree: ast.AST) -> list[ast.Yield]:
    return sorted(
        (node for node in ast.walk(tree) if isinstance(node, ast.Yield)), key=lambda node: node.lineno
    )


def _contains(outer: ast.stmt | ast.expr, wait: ast.Yield) -> bool:
    start, end = (outer.lineno, outer.col_offset), (outer.end_lineno or 0, outer.end_col_offset or 0)
    return start <= (wait.lineno, wait.col_offset) < end


def _names(tree: ast.AST, prefix: str) -> Iterator[str]:
    return (node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id.startswith(prefix))
