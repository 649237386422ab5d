"""The agents of `botalk run`: its FILE[:COUNT] arguments loaded, or the modules of a saved society."""

import os
import re
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from botalk.cli import status
from botalk.cli.options.helpers import Supply, note_resumed, supplies_of, supply_all
from botalk.cli.options.inputs import distinct, existing_file, is_python
from botalk.files import is_source_name
from botalk.helpers import Helpers
from botalk.helpers.trust import refuse_untrusted
from botalk.loading import load_program
from botalk.project.helper_files import HelperFile, texts_of
from botalk.runtime import Module, load_compiled
from botalk.runtime.hooks import ObservableSociety
from botalk.runtime.limits.bounds import MAX_AGENTS
from botalk.runtime.reloading.starting_values import ValuePolicy
from botalk.runtime.values.code import with_dependencies

if TYPE_CHECKING:
    from botalk.cli.options.saved import SavedSupply
    from botalk.runtime.saving import Snapshot


class Agents:
    """Making one raises CompileError or LoadError."""

    def __init__(self, members: tuple[str, ...], *, traced: bool) -> None:
        counts = [file_and_count(member) for member in members]
        if sum(count for _, count in counts) > MAX_AGENTS:
            raise _too_many()
        paths = distinct(path for path, _ in counts)
        self._traced = traced
        self._source_paths = [path for path in paths if not is_python(path)]
        loaded = {path.resolve(): load_compiled(path) for path in paths if is_python(path)}
        roots = self._compile()
        self._texts = _texts(roots)
        self.supplies = supplies_of(zip(self._source_paths, roots, strict=True))
        self._helpers = Helpers()
        # False if a save gave the paths, and the user has not allowed Python.
        self._is_trusted = True
        loaded |= {path.resolve(): root for path, root in zip(self._source_paths, roots, strict=True)}
        self.modules = list(loaded.values())
        # In order of id.
        self.members = [(loaded[path.resolve()], count) for path, count in counts]
        # What a world has asked `botalk.load` for. Each new world of one run gets the same modules.
        self._loaded = loaded
        self._society: ObservableSociety | None = None

    @classmethod
    def restored(
        cls, content: dict[str, Any], *, traced: bool, allow_python: bool
    ) -> "tuple[Self, Snapshot, object]":
        """Of a saved society, with that and its world's state. Call it within `reading_save`."""
        from botalk.cli.options.saved import SavedCommand
        from botalk.helpers.saved import refuse_saved, restore_files
        from botalk.runtime.saving import society_and_world
        from botalk.runtime.saving.modules import oldest_first

        helpers = SavedCommand.read(content).helpers
        if content["kind"] == "society" and not allow_python:
            refuse_saved([file for saved in helpers for file in saved.files], content["modules"])
        snapshot, world_state = society_and_world(content, traced=traced)
        # It may hold earlier versions of a file, from before a reload.
        newest = {module.file: module for module in oldest_first(snapshot.modules) if module.file}
        agents: Self = cls((), traced=traced)
        agents.modules = _roots(newest.values())
        watched = _roots([each for each in newest.values() if each.text and is_source_name(each.source)])
        agents._source_paths, agents._texts = [Path(each.source) for each in watched], _texts(watched)
        agents._is_trusted = allow_python
        running = with_dependencies(newest.values())
        agents.supplies = [
            Supply(restore_files(saved.files), [each for each in running if each.source in saved.modules])
            for saved in helpers
        ]
        note_resumed(_files(agents.supplies))
        return agents, snapshot, world_state

    def saved_helpers(self) -> "list[SavedSupply]":
        from botalk.cli.options.saved import SavedSupply
        from botalk.helpers.saved import save_files

        saved = [
            SavedSupply(save_files(files), [each.source for each in modules])
            for files, modules in self.supplies
        ]
        # A resumed world loads again what the save has already.
        return [each for index, each in enumerate(saved) if each not in saved[:index]]

    def import_helpers(self, *, has_world: bool = False) -> Helpers:
        """Runs their Python, which a reload then keeps up to date. Raises SetupError."""
        self._helpers = Helpers(has_world=has_world)
        supply_all(self._helpers, self.supplies)
        return self._helpers

    def load_for_world(self, path: Path) -> Module:
        """From now on it is one of them, for the tools. Raises CompileError, OSError or SetupError."""
        if (module := self._loaded.get(path.resolve())) is None:
            from botalk.compiler.program import compile_program

            (module,) = load_program(compile_program([path], traced=self._traced))
            supplies = supplies_of([(path, module)])
            supply_all(self._helpers, supplies)
            self._loaded[path.resolve()] = module
            self.modules.append(module)
            self.supplies += supplies
            self._source_paths = distinct([*self._source_paths, path])
            self._texts = _texts([module]) | self._texts
        return module

    def follow(self, society: ObservableSociety) -> None:
        """Makes it the one that a reload reaches."""
        self._society = society

    def join(self, society: ObservableSociety) -> None:
        self.follow(society)
        for module, count in self.members:
            for _ in range(count):
                society.add(module)

    @property
    def texts(self) -> dict[str, str]:
        """Of their modules, by path."""
        return self._texts

    def sources(self) -> dict[str, str]:
        return self._texts | texts_of(_files(self.supplies))

    def reload(self, policy: ValuePolicy) -> None:
        roots = self._compile()
        texts, supplies = _texts(roots), supplies_of(zip(self._source_paths, roots, strict=True))
        if not self._is_trusted:
            refuse_untrusted("what was saved", _files(supplies))
        if self._society is not None and (texts, _files(supplies)) != (self._texts, _files(self.supplies)):
            supply_all(self._helpers, supplies)
            self._society.reload(*roots, policy=policy)
            self._texts, self.supplies = texts, supplies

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


def _files(supplies: list[Supply]) -> list[HelperFile]:
    return [file for each in supplies for file in each.files]


def _texts(modules: list[Module]) -> dict[str, str]:
    return {each.source: each.text for each in with_dependencies(modules) if each.text is not None}


def file_and_count(member: str) -> tuple[Path, int]:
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
