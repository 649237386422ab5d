"""A private import of a file of helpers, so that no two users of it share its variables or its neighbours'.

Its modules are in `sys.modules` only while its code runs. That is when dataclasses, pickle and a late
`import` look for them.
"""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import ModuleSpec
from traceback import walk_stack, walk_tb
from types import ModuleType
from typing import TypeVar

from botalk.project.helper_files import HelperFile
from botalk.runtime import Fault

Result = TypeVar("Result")
# Python's usual limit. Under that of a turn, an endless recursion could overflow the machine's stack.
_FRAMES = 1000
_LONGEST_CAUSE = 500


class HelperFailed(Exception):
    """Its text says what a helper raised, and where."""


class PrivateImport:
    # What a message calls its code.
    _role = "a helper"

    def __init__(self, file: HelperFile) -> None:
        """Runs the file. Raises HelperFailed."""
        self.file = file
        dotted = [name.split(".") for name in file.sources]
        # With the folders that are packages though they have no __init__.py.
        self._names = {".".join(parts[: count + 1]) for parts in dotted for count in range(len(parts))}
        self._modules: dict[str, ModuleType] = {}
        self.namespace = vars(self.run(import_module, file.name))

    def run(self, function: Callable[..., Result], *arguments: object) -> Result:
        """What it prints goes to standard error. Raises HelperFailed."""
        stdout, frames = sys.stdout, sys.getrecursionlimit()
        try:
            sys.stdout = sys.stderr
            # A call through C may count twice.
            sys.setrecursionlimit(2 * sum(1 for _ in walk_stack(None)) + _FRAMES)
            return self.call(function, *arguments)
        except BaseException as error:
            # These come from a signal: one ends a worker process with a subclass of SystemExit.
            if isinstance(error, KeyboardInterrupt | SystemExit) and type(error) is not SystemExit:
                raise
            raise HelperFailed(self.explained(error)) from None
        finally:
            sys.setrecursionlimit(frames)
            sys.stdout = stdout

    def call(self, function: Callable[..., Result], *arguments: object) -> Result:
        """With its modules in place, and nothing else changed."""
        hidden = self._swap(self._modules)
        sys.meta_path.insert(0, self)
        try:
            return function(*arguments)
        finally:
            sys.meta_path.remove(self)
            self._modules = self._swap(hidden)

    def _swap(self, modules: dict[str, ModuleType]) -> dict[str, ModuleType]:
        """Gives those that had its names."""
        taken = {name: sys.modules.pop(name) for name in self._names if name in sys.modules}
        sys.modules.update(modules)
        return taken

    def explained(self, error: BaseException) -> str:
        """With the innermost line of these files that it passed through."""
        paths = {each.path for each in self.file.sources.values()}
        places = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
        kind, cause = type(error).__name__, str(error)
        if isinstance(error, SyntaxError) and error.filename in paths:
            places.append((error.filename, error.lineno or 1))
            cause = error.msg
        if isinstance(error, ModuleNotFoundError) and error.name and self.file.has_beside(error.name):
            # As when a pickle names its class, or `importlib` is given a string.
            cause += f"; add `import {error.name}`, since only a statement finds a module beside the helpers"
        if isinstance(error, SystemExit):
            cause = f"{self._role} may not exit, and this one called sys.exit({cause})"
        elif not isinstance(error, Fault):
            cause = f"{kind}: {cause}" if cause else kind
        own = [f"{path}:{line}" for path, line in places if path in paths]
        return f"{own[-1] if own else self.file.path}: {cause[:_LONGEST_CAUSE]}"

    # Python's protocols for a finder and a loader.

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self._names:
            return None
        source = self.file.sources.get(name)
        spec = ModuleSpec(name, self, is_package=source is None or source.is_package)  # type: ignore[arg-type]
        if source is not None:
            spec.origin, spec.has_location = source.absolute_path, True
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if source := self.file.sources.get(module.__name__):
            exec(compile(source.code, source.path, "exec", dont_inherit=True), vars(module))
