"""A match between two turns, kept in memory, for a debugger to go back to."""

from botalk.match.playing import Match
from botalk.match.side import Listener, Side
from botalk.runtime.saving import PackedSnapshot

# At most what the copy of a game holds for each of its entities.
_ENTITY_BYTES = 400


class Checkpoint:
    """It gives any number of exact copies, which share the bots and their helpers, and have no observer.

    A copy may be dropped at any time, even within a turn. In 0 A.D. all of them share the one game, so close
    just one, at the very end. A copy replays the turns that the game has played, and must give the same
    orders in them; a sense that nobody asked in such a turn is a fault.
    """

    def __init__(self, match: Match) -> None:
        self._game = match.game.checkpoint()
        self._sides = [
            (side.bot, side.helpers, side.save(), PackedSnapshot(side.society.snapshot()))
            for side in match.sides
        ]
        # About how many bytes it holds.
        self.size = sum(each.size for *_, each in self._sides) + _ENTITY_BYTES * len(
            match.game.board.entities
        )

    def restore(self, listener: Listener | None = None) -> Match:
        game = self._game()
        sides = [
            Side.restore(bot, game, listener, saved, each.unpack(), helpers)
            for bot, helpers, saved, each in self._sides
        ]
        return Match.of(game, sides)
