"""Where in the source a belief is made or a message sent, read from the generated Python."""

import ast
from collections.abc import Iterator, Mapping
from functools import cache

from botalk.report.excerpts import title
from botalk.runtime import Module

# By the runtime's function that sends it.
VERBS = {
    "tell": "Tell",
    "send_forget": "Forget",
    "ask": "Ask",
    "achieve": "Achieve",
    "abandon": "Abandon",
    "tell_how": "TellHow",
    "forget_how": "ForgetHow",
}
_ANY_NAME = "*"
_MAX_SOURCE_BYTES = 1_500_000


class Places:
    """Numbers the files, and the kinds of agent: a kind is a module with all that it uses."""

    def __init__(self, sources: Mapping[str, str]) -> None:
        self._sources = sources
        self._files = {path: number for number, path in enumerate(sources)}
        self._kinds: dict[Module, int] = {}

    def file(self, path: str) -> int:
        return self._files.setdefault(path, len(self._files))

    def kind(self, module: Module) -> int:
        return self._kinds.setdefault(module, len(self._kinds))

    def kinds(self) -> list[dict[str, object]]:
        """Each with its sites: from `Believe Name` or `Tell Name` and so on, to files and lines."""
        sites_of = cache(lambda module: sorted(set(_sites(module))))
        kinds: list[dict[str, object]] = []
        for module in self._kinds:
            sites: dict[str, list[tuple[int, int]]] = {}
            for part in reversed(module.lineage):
                for what, line in sites_of(part):
                    sites.setdefault(what, []).append((self.file(part.source), line))
            kinds.append({"name": module.name, "sites": sites})
        return kinds

    def files(self) -> list[dict[str, str | None]]:
        files = []
        room = _MAX_SOURCE_BYTES
        for path in self._files:
            text = self._sources.get(path)
            size = len(text.encode()) if text else 0
            files.append({"path": path, "text": text if size <= room else None})
            room -= size if size <= room else 0
        return files


def _sites(module: Module) -> Iterator[tuple[str, int]]:
    for function in ast.parse(module.python).body:
        nodes = list(ast.walk(function))
        variables: dict[str, list[ast.expr]] = {}
        for node in nodes:
            match node:
                case ast.Assign([ast.Name(name)], value) | ast.For(ast.Name(name), value):
                    variables.setdefault(name, []).append(value)
        for node in nodes:
            match node:
                case ast.Call(ast.Name("believe"), [_, ast.Constant(str(name)), ast.Constant(key), *_]):
                    yield f"Believe {title(name, key)}", module.source_line(node.lineno)
                case ast.Call(ast.Name("believe"), [_, ast.Constant(str(name)), *_]):
                    yield f"Believe {name}", module.source_line(node.lineno)
                case ast.Call(ast.Name("tell_new"), [_, _, ast.Constant(str(name)), *_]):
                    yield f"Tell {name}", module.source_line(node.lineno)
                case ast.Call(ast.Name(sender), [_, _, what]) if sender in VERBS:
                    for name in _names(what, variables):
                        yield f"{VERBS[sender]} {name}", module.source_line(node.lineno)


def _names(node: ast.expr, variables: Mapping[str, list[ast.expr]]) -> set[str]:
    """The beliefs or plans that an expression may stand for."""
    match node:
        case (
            ast.Constant(str(name))
            | ast.Call(ast.Name("Reference"), [ast.Constant(str(name)), *_])
            | ast.Call(
                ast.Name("believe" | "new_belief" | "held" | "belief" | "beliefs" | "belief_at" | "own_plan"),
                [_, ast.Constant(str(name)), *_],
            )
        ):
            return {name}
        case ast.Call(ast.Name("only" | "each" | "capture"), [inner, *_]):
            return _names(inner, variables)
        case ast.Name(name) if name in variables:
            return {found for value in variables[name] for found in _names(value, {})}
    return {_ANY_NAME}
