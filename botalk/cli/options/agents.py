"""The agents of `botalk run`: its FILE[:COUNT] arguments, loaded."""

import os
import re
from pathlib import Path

from botalk.cli import status
from botalk.cli.options.inputs import distinct, existing_file, is_python
from botalk.loading import load_program
from botalk.runtime import Module, load_compiled
from botalk.runtime.hooks import ObservableSociety
from botalk.runtime.limits.bounds import MAX_AGENTS
from botalk.runtime.reloading.starting_values import ValuePolicy


class Agents:
    """Making one raises CompileError or LoadError."""

    def __init__(self, members: tuple[str, ...], *, traced: bool) -> None:
        counts = [_file_and_count(member) for member in members]
        if sum(count for _, count in counts) > MAX_AGENTS:
            raise _too_many()
        paths = distinct(path for path, _ in counts)
        self._traced = traced
        self._source_paths = [path for path in paths if not is_python(path)]
        loaded = {path.resolve(): load_compiled(path) for path in paths if is_python(path)}
        roots, self._texts = self._compile()
        loaded |= {path.resolve(): root for path, root in zip(self._source_paths, roots, strict=True)}
        self.modules = list(loaded.values())
        # In order of id.
        self.members = [(loaded[path.resolve()], count) for path, count in counts]
        self._society: ObservableSociety | None = None

    def join(self, society: ObservableSociety) -> None:
        self._society = society
        for module, count in self.members:
            for _ in range(count):
                society.add(module)

    def sources(self) -> dict[str, str]:
        return self._texts

    def reload(self, policy: ValuePolicy) -> None:
        roots, texts = self._compile()
        if self._society is not None and texts != self._texts:
            self._society.reload(*roots, policy=policy)
            self._texts = texts

    def _compile(self) -> tuple[list[Module], dict[str, str]]:
        if not self._source_paths:
            return [], {}
        # Imported here, so that compiled agents run where SWI-Prolog is not installed.
        from botalk.compiler.program import compile_program

        program = compile_program(self._source_paths, traced=self._traced)
        texts = {str(unit.path): unit.text for unit in program.units.values()}
        return load_program(program), texts


def _file_and_count(member: str) -> tuple[Path, int]:
    """A colon may be part of a file's name, so a file that exists as written comes first."""
    name, _, count = member.rpartition(":")
    is_number = re.fullmatch(r"[0-9]+", count)
    if not name or os.path.lexists(member) or not (is_number or os.path.lexists(name)):
        return existing_file(member), 1
    digits = count.lstrip("0")
    if not is_number or not digits:
        raise status.Refusal(f"the count in {member} must be a whole number, 1 or more")
    if len(digits) > len(str(MAX_AGENTS)):
        raise _too_many()
    return existing_file(name), int(digits)


def _too_many() -> status.Refusal:
    return status.Refusal(f"too many agents: the limit is {MAX_AGENTS:,}")
