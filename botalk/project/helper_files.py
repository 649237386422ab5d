"""A file of Python helpers and the neighbours that it imports, as plain data. Nothing here runs them."""

import ast
import hashlib
import os
import sys
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

_PACKAGE_FILE = "__init__.py"


@dataclass(frozen=True)
class PythonSource:
    # As messages show it, and in full.
    path: str
    absolute_path: str
    code: bytes

    @property
    def is_package(self) -> bool:
        return Path(self.path).name == _PACKAGE_FILE


@dataclass(frozen=True)
class HelperFile:
    """It can be pickled, and then run where its files are not."""

    # The name that it is imported under.
    name: str
    # By name, itself and its neighbours.
    sources: dict[str, PythonSource]

    @property
    def source(self) -> PythonSource:
        return self.sources[self.name]

    @property
    def path(self) -> str:
        return self.source.path

    def has_beside(self, module: str) -> bool:
        return _neighbour(Path(self.source.absolute_path).parent, module) is not None

    def digest(self) -> str:
        """Of all its code. Where the files are, and their line ends, are no part of it."""
        lines = sorted((name, each.code.splitlines()) for name, each in self.sources.items())
        return hashlib.sha256(repr(lines).encode()).hexdigest()[:16]


def read_helper_files(paths: Iterable[Path]) -> tuple[HelperFile, ...]:
    """Raises OSError."""
    return tuple(map(_with_neighbours, paths))


def texts_of(files: Iterable[HelperFile]) -> dict[str, str]:
    """By path."""
    return {each.path: each.code.decode(errors="replace") for file in files for each in file.sources.values()}


def parse_python(code: bytes) -> ast.Module:
    """Raises SyntaxError."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error)) from None


def _read(path: Path) -> PythonSource:
    return PythonSource(str(path), str(path.absolute()), path.read_bytes().replace(b"\r\n", b"\n"))


def _with_neighbours(path: Path) -> HelperFile:
    own = path.stem if _can_be_a_neighbour(path.stem) else "botalk_helpers"
    sources = {own: _read(path)}
    unread = [own]
    for importer in unread:
        for name in _imported(importer, sources[importer]):
            if name not in sources and (file := _neighbour(path.parent, name)):
                sources[name] = _read(file)
                unread.append(name)
    return HelperFile(own, sources)


def _can_be_a_neighbour(name: str) -> bool:
    """Botalk and the installed packages go on needing the real ones of these names."""
    return name.isidentifier() and name not in (*sys.stdlib_module_names, "botalk", "__main__", "__init__")


def _neighbour(folder: Path, name: str) -> Path | None:
    parts = name.split(".")
    if not _can_be_a_neighbour(parts[0]):
        return None
    base = folder.joinpath(*parts)
    return next(filter(os.path.isfile, (base / _PACKAGE_FILE, Path(f"{base}.py"))), None)


def _imported(importer: str, source: PythonSource) -> Iterator[str]:
    """Each name that may be of a module that it imports, with the packages that hold that."""
    try:
        tree = parse_python(source.code)
    except SyntaxError:
        # It is reported if it is ever imported.
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            base: list[str] = []
            if isinstance(node, ast.ImportFrom):
                base = [*importer.split("."), *[""] * source.is_package][: -node.level] if node.level else []
                base += node.module.split(".") if node.module else []
            for alias in node.names:
                parts = [*base, *alias.name.split(".")]
                yield from (".".join(parts[:count]) for count in range(1, len(parts) + 1))
