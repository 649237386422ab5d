"""What the text of a project's helpers says that they define, for tools that must not run them."""

import ast
from collections.abc import Iterable, Iterator
from pathlib import Path

from botalk.project.helper_files import parse_python

_FUNCTIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
# Code that spells one of these may define names that it does not spell.
_DYNAMIC = frozenset({"globals", "locals", "vars", "setattr", "exec"})


class HelperNames:
    def __init__(self, files: Iterable[Path]) -> None:
        # By name, the first file that binds it at its top level, and the line.
        self.places: dict[str, tuple[Path, int]] = {}
        # False if there may be others.
        self.is_complete = True
        # Why one of the files cannot be imported, if its text shows that.
        self.obstacle: str | None = None
        for file in files:
            try:
                self._add(file, parse_python(file.read_bytes()))
            except SyntaxError as error:
                self.obstacle = f"{file}:{error.lineno or 1} has a syntax error ({error.msg})"
            except OSError as error:
                self.obstacle = f"cannot read {file}: {error.strerror}"

    def _add(self, file: Path, tree: ast.Module) -> None:
        self.places = {name: (file, line) for name, line in _bindings(tree)} | self.places
        for node in ast.walk(tree):
            if isinstance(node, ast.Global):
                self.places = dict.fromkeys(node.names, (file, node.lineno)) | self.places
            elif isinstance(node, ast.Name) and node.id in _DYNAMIC:
                self.is_complete = False
        self.is_complete &= "*" not in self.places


def _bindings(tree: ast.Module) -> Iterator[tuple[str, int]]:
    """In the order of the text, and not from inside functions or classes."""
    pending: list[ast.AST] = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, _FUNCTIONS):
            yield node.name, node.lineno
        elif isinstance(node, ast.alias):
            yield node.asname or node.name, node.lineno
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id, node.lineno
        else:
            pending += reversed([*ast.iter_child_nodes(node)])
