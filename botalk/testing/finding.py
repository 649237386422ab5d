"""The tests in a file."""

from pathlib import Path

from botalk.compiler.analysis import TEST_PLAN_START
from botalk.compiler.source import Source
from botalk.compiler.syntax import parse
from botalk.testing.library import Library
from botalk.testing.running import Case


def cases_in(path: Path, library: Library) -> list[Case]:
    """Its InitPlans' plans with a test's name, handlers aside. Raises as `compile_program` does."""
    module = library.load(path)
    tree = parse(Source.of(path, library.sources[module.source])).tree
    assert tree is not None
    cases = {}
    for section in tree.args[2]:
        for plan in section.args[1]:
            if plan.kind == "new_plan":
                mode, declared, clauses, _ = plan.args
                name = declared.args[0]
                is_handler = any(clause.args[0].args[0] == "On" for clause in clauses)
                if mode == "stored" and name.startswith(TEST_PLAN_START) and not is_handler:
                    cases[name] = Case(path, module, name, plan.line)
    return list(cases.values())
