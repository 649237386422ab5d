"""Giving one side of a match its bot's new code."""

from contextlib import suppress
from pathlib import Path

from botalk.helpers.trust import refuse_untrusted
from botalk.match.bot import load_bot
from botalk.match.side import Side
from botalk.project import FILE_NAME, ProjectError, read_project
from botalk.project.helper_files import texts_of
from botalk.runtime.reloading.starting_values import ValuePolicy


class ReloadableBot:
    def __init__(self, side: Side, *, traced: bool, is_trusted: bool) -> None:
        """One that is not trusted, since a save gave its path, may gain no helpers."""
        self._is_trusted = is_trusted
        self._side = side
        self._path = Path(side.bot.compiled.path)
        self._traced = traced
        self._ancestors = self._read_ancestors()

    def sources(self) -> dict[str, str]:
        compiled = self._side.bot.compiled
        texts = {each.path: each.source for each in compiled.modules.values()} | texts_of(compiled.helpers)
        return {compiled.path: repr((compiled.roles, compiled.everyone)), **self._ancestors, **texts}

    def reload(self, policy: ValuePolicy) -> None:
        """Raises as `load_bot` does. Living agents keep their roles; new ones get those of botalk.toml."""
        side, new = self._side, load_bot(self._path, traced=self._traced)
        if new.compiled != side.bot.compiled:
            # Roles that clash must show now, and not end the match later.
            for classes in side.bot.classes_met:
                new.module_for(classes)
            if not self._is_trusted:
                refuse_untrusted(new.name, new.compiled.helpers)
            side.helpers.supply(new.compiled.helpers, new.modules)
            side.society.reload(*new.modules, policy=policy)
            side.use(new)
        self._ancestors = self._read_ancestors()

    def _read_ancestors(self) -> dict[str, str]:
        """The text of each botalk.toml that the bot extends. One may lie in a folder with no module."""
        # A resumed match may no longer have its files.
        with suppress(ProjectError):
            if self._path.name == FILE_NAME:
                return {str(each.path): each.text for each in read_project(self._path).ancestors}
        return {}
