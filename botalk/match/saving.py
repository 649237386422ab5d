"""A match as the content of a file, and back."""

from collections.abc import Callable, Container, Mapping
from typing import Any

import msgspec

from botalk.helpers.saved import refuse_saved, restore_files, save_files
from botalk.match.bot import Bot
from botalk.match.compiled import CompiledBot, CompiledModule
from botalk.match.playing import Match, import_helpers
from botalk.match.saved import SavedBot, SavedMatch, SavedPlayerBot, SavedSetup
from botalk.match.setup import ARENA, Setup
from botalk.match.side import Listener, Side
from botalk.runtime import Module
from botalk.runtime.saving import SaveError, Snapshot, describe_modules, load_modules
from botalk.worlds.arena.saved import SavedArena
from botalk.worlds.rts.game import Game


def match_content(match: Match, setup: Setup) -> dict[str, Any]:
    """Between turns: what to give to `write_save`. Raises SaveError."""
    saved = {"setup": SavedSetup.of(setup), "game": match.game.save()}
    return {"kind": "match", "match": msgspec.to_builtins(saved) | {"bots": [*map(_save_bot, match.sides)]}}


def _save_bot(side: Side) -> dict[str, Any]:
    snapshot, compiled = side.society.snapshot(), side.bot.compiled
    bot = SavedBot.of(
        compiled,
        modules={link: at for at, link in enumerate(compiled.modules, len(snapshot.modules))},
        clashes=[(sorted(pair), why) for pair, why in compiled.clashes.items()],
        classes_met=side.bot.classes_met,
        helpers=save_files(compiled.helpers),
    )
    # The runtime's data goes round msgspec, which would copy it, and refuses half of a surrogate pair.
    return {
        "side": msgspec.to_builtins(side.save()),
        "bot": msgspec.to_builtins(bot),
        "modules": describe_modules([*snapshot.modules, *side.bot.modules]),
        "society": snapshot.data,
    }


class StoredMatch:
    """A file's match, with its bots compiled and its game not yet started. Use it within `reading_save`."""

    def __init__(
        self, content: Mapping[str, Any], *, traced: Container[int], watch: bool, allow_python: bool = False
    ) -> None:
        """`traced` has the players whose bots are translated for tracing."""
        if content["kind"] != "match":
            raise SaveError(
                f"it holds a {content['kind']} and no match; `botalk run --resume` goes on with it"
            )
        self._saved = saved = msgspec.convert(content["match"], SavedMatch, str_keys=True)
        against = (saved.setup.against,) if isinstance(saved.setup.against, str) else saved.setup.against
        self.setup = Setup(**saved.setup.without("against"), against=against, watch=watch)
        players = [each.side.player for each in saved.bots]
        seated = [player for player in self.setup.players if player == 1 or player in players]
        if players != seated or isinstance(saved.game, SavedArena) != (self.setup.world == ARENA):
            raise ValueError("its parts do not belong together")
        self.setup.check()
        self.seconds = saved.game.seconds
        self.bots: dict[int, Bot] = {}
        self._sides: list[tuple[SavedPlayerBot, Snapshot]] = []
        for player, each in zip(players, saved.bots, strict=True):
            if not allow_python:
                refuse_saved(each.bot.helpers, each.modules)
            modules = load_modules(each.modules, traced=player in traced)
            self.bots[player] = _restore_bot(each.bot, modules)
            self._sides.append((each, Snapshot(each.society, modules)))

    def start(self, listener: Listener | None, progress: Callable[[float], None]) -> Match:
        """`progress` hears the part of a replay that is done. The caller must close the match's game."""
        helpers = import_helpers(self.bots)
        game = self._restore_game(progress)
        try:
            sides = [
                Side.restore(
                    self.bots[each.side.player],
                    game,
                    listener,
                    each.side,
                    snapshot,
                    helpers[each.side.player],
                )
                for each, snapshot in self._sides
            ]
        except BaseException:
            game.close()
            raise
        return Match.of(game, sides)

    def _restore_game(self, progress: Callable[[float], None]) -> Game:
        saved = self._saved.game
        if isinstance(saved, SavedArena):
            from botalk.worlds.arena.game import Arena

            return Arena.restore(saved)
        from botalk.worlds.zeroad.launching import resume

        return resume(
            self.setup.zeroad_settings(), list(self.bots), saved, progress, window=self.setup.window
        )


def _restore_bot(saved: SavedBot, modules: list[Module]) -> Bot:
    own = {link: modules[at] for link, at in saved.modules.items()}
    compiled = CompiledBot(
        **saved.without("modules", "clashes", "classes_met", "helpers"),
        modules={
            link: CompiledModule(each.source, each.text or "", each.python) for link, each in own.items()
        },
        clashes={frozenset(pair): why for pair, why in saved.clashes},
        helpers=restore_files(saved.helpers),
    )
    bot = Bot(compiled, own, [each for each in modules if not each.link])
    for classes in saved.classes_met:
        bot.module_for(classes)
    return bot
