"""Giving one side of a match its bot's new code."""

from pathlib import Path

from botalk.match.bot import load_bot
from botalk.match.side import Side
from botalk.runtime.reloading.starting_values import ValuePolicy


class ReloadableBot:
    def __init__(self, side: Side, *, traced: bool) -> None:
        self._side = side
        self._path = Path(side.bot.compiled.path)
        self._traced = traced

    def sources(self) -> dict[str, str]:
        compiled = self._side.bot.compiled
        texts = {each.path: each.source for each in compiled.modules.values()}
        return {compiled.path: repr((compiled.roles, compiled.everyone)), **texts}

    def reload(self, policy: ValuePolicy) -> None:
        """Raises as `load_bot` does. Living agents keep their roles; new ones get those of botalk.toml."""
        side, new = self._side, load_bot(self._path, traced=self._traced)
        if new.compiled != side.bot.compiled:
            # Roles that clash must show now, and not end the match later.
            for classes in side.bot.classes_met:
                new.module_for(classes)
            side.society.reload(*new.modules, policy=policy)
            side.use(new)
