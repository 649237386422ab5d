"""The turns of a match."""

from collections.abc import Mapping
from typing import Self

from botalk.helpers import Helpers
from botalk.match.bot import Bot
from botalk.match.side import Listener, Side
from botalk.runtime.hooks import Budget
from botalk.worlds.rts.game import Game


def import_helpers(bots: Mapping[int, Bot]) -> dict[int, Helpers]:
    """Raises SetupError. It is best done before the game starts, which may take long."""
    return {player: bot.import_helpers() for player, bot in bots.items()}


class Match:
    """Bots in a game that has started. A player with no bot here is idle, or is the game's own AI."""

    def __init__(
        self,
        game: Game,
        bots: Mapping[int, Bot],
        seed: int,
        listener: Listener | None = None,
        helpers: Mapping[int, Helpers] | None = None,
    ) -> None:
        """Unless `helpers` are given, it imports them, and may raise SetupError."""
        helpers = helpers or import_helpers(bots)
        self.game = game
        self.sides = [
            Side(bot, game, player, seed, listener, helpers[player]) for player, bot in sorted(bots.items())
        ]

    @classmethod
    def of(cls, game: Game, sides: list[Side]) -> Self:
        """One that is under way."""
        match = cls(game, {}, 0)
        match.sides = sides
        return match

    def hold_to(self, budget: Budget | None) -> None:
        """Gives each bot this budget, before its next turn."""
        for side in self.sides:
            side.society.budget = budget

    @property
    def over(self) -> bool:
        return self.game.over or any(side.society.stopped for side in self.sides)

    def step(self) -> None:
        """One reasoning cycle for each bot, then one turn of the game. May raise GameError."""
        board = self.game.board
        changed_ids, events = sorted(board.changed_ids), board.events
        board.changed_ids, board.events = set(), {}
        self.game.advance([order for side in self.sides for order in side.think(changed_ids, events)])
        refusals = board.take_refusals()
        for side in self.sides:
            side.world.after_game_turn(refusals)
