"""The agents of `botalk run`: its FILE[:COUNT] arguments loaded, or the modules of a saved society."""

import os
import re
from collections.abc import Collection
from pathlib import Path
from typing import Self

from botalk.cli import status
from botalk.cli.options.inputs import distinct, existing_file, is_python
from botalk.files import is_source_name
from botalk.loading import load_program
from botalk.runtime import Module, load_compiled
from botalk.runtime.hooks import ObservableSociety
from botalk.runtime.limits.bounds import MAX_AGENTS
from botalk.runtime.reloading.starting_values import ValuePolicy
from botalk.runtime.values.code import with_dependencies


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
        roots = self._compile()
        self._texts = _texts(roots)
        loaded |= {path.resolve(): root for path, root in zip(self._source_paths, roots, strict=True)}
        self.modules = list(loaded.values())
        # In order of id.
        self.members = [(loaded[path.resolve()], count) for path, count in counts]
        self._society: ObservableSociety | None = None

    @classmethod
    def restored(cls, modules: list[Module], *, traced: bool) -> Self:
        """Of a saved society, which has its members already."""
        from botalk.runtime.saving.modules import oldest_first

        # It may hold earlier versions of a file, from before a reload.
        newest = {module.file: module for module in oldest_first(modules) if module.file}
        agents: Self = cls((), traced=traced)
        agents.modules = _roots(newest.values())
        watched = _roots([each for each in newest.values() if each.text and is_source_name(each.source)])
        agents._source_paths, agents._texts = [Path(each.source) for each in watched], _texts(watched)
        return agents

    def join(self, society: ObservableSociety) -> None:
        self._society = society
        for module, count in self.members:
            for _ in range(count):
                society.add(module)

    def sources(self) -> dict[str, str]:
        return self._texts

    def reload(self, policy: ValuePolicy) -> None:
        roots = self._compile()
        texts = _texts(roots)
        if self._society is not None and texts != self._texts:
            self._society.reload(*roots, policy=policy)
            self._texts = texts

    def _compile(self) -> list[Module]:
        if not self._source_paths:
            return []
        # Imported here, so that compiled agents run where SWI-Prolog is not installed.
        from botalk.compiler.program import compile_program

        return load_program(compile_program(self._source_paths, traced=self._traced))


def _roots(modules: Collection[Module]) -> list[Module]:
    """Those that none of them uses."""
    used = {each.file for module in modules for each in module.used}
    return [module for module in modules if module.file not in used]


def _texts(modules: list[Module]) -> dict[str, str]:
    return {each.source: each.text for each in with_dependencies(modules) if each.text is not None}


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
