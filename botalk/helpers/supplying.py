"""The helpers of one society: which function each command has, and the state of their files."""

import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from botalk import stdlib
from botalk.helpers.functions import Function, find_function
from botalk.helpers.importing import HelperFailed, PrivateImport
from botalk.helpers.tape import Tape
from botalk.project.helper_files import HelperFile
from botalk.runtime import Agent, Fault, Module
from botalk.runtime.hooks import bodiless_commands
from botalk.runtime.mind import plain_copy
from botalk.runtime.values.kinds import Value
from botalk.worlds.rts.game import SetupError


class Helpers:
    def __init__(self, *, has_world: bool = False) -> None:
        # A world of the user's choice answers the commands that have no function.
        self._has_world = has_world
        # The seconds that they have taken beyond this thread's CPU time, as on other threads or a GPU.
        self.waited = 0.0
        self._imports = _Imports()
        # A look, as the debugger takes, must not change the state that play goes on with.
        self._imports_for_looking = _Imports()
        self._functions: dict[tuple[Module, str], Function] = {}
        self._tape: Tape | None = None

    def supply(self, files: Sequence[HelperFile], modules: Iterable[Module]) -> None:
        """Gives these modules their functions, and imports each file that is new or has changed.

        If they need none, no Python runs. Raises SetupError, and then earlier modules keep their functions.
        """
        needed = [
            (module, name, labels)
            for module in (modules if files else ())
            # Those of the standard library are the tools of `botalk test`.
            if not stdlib.contains(Path(module.source))
            for name, labels in bodiless_commands(module).items()
        ]
        if not needed:
            return
        try:
            imports = [*map(self._imports.of, files)]
        except HelperFailed as failure:
            raise SetupError(f"cannot import the helpers: {failure}") from None
        self._functions |= {
            (module, name): find_function(imports, name, labels, module.source)
            for module, name, labels in needed
            if not self._has_world or any(name in each.namespace for each in imports)
        }

    def record(self) -> None:
        """From now on, a turn that is played again gets the answers that it got before."""
        self._tape = self._tape or Tape()

    def supplies(self, module: Module, name: str) -> bool:
        return (module, name) in self._functions

    def call(self, me: Agent, module: Module, name: str, arguments: Sequence[Value], looking: bool) -> Value:
        """Raises Fault."""
        function, plain = self._functions[module, name], [*map(plain_copy, arguments)]
        if looking:
            return self._for_looking(function).call(plain)
        elapsed, computed = time.perf_counter(), time.thread_time()
        try:
            return function.call(plain) if self._tape is None else self._tape.call(me, function, plain)
        finally:
            self.waited += max(0, time.perf_counter() - elapsed - (time.thread_time() - computed))

    def _for_looking(self, function: Function) -> Function:
        try:
            home = self._imports_for_looking.of(function.home.file)
        except HelperFailed as failure:
            raise Fault(f"cannot import the helpers a second time: {failure}") from None
        return Function(function.name, home, home.namespace[function.name])


class _Imports:
    """The latest import of each file."""

    def __init__(self) -> None:
        self._by_path: dict[Path, PrivateImport] = {}

    def of(self, file: HelperFile) -> PrivateImport:
        """Raises HelperFailed."""
        path = Path(file.source.absolute_path).resolve()
        if path not in self._by_path or self._by_path[path].file.digest() != file.digest():
            self._by_path[path] = PrivateImport(file)
        return self._by_path[path]
