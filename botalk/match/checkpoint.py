"""A match between two turns, kept in memory, for a debugger to go back to."""

import marshal
import zlib

from botalk.match.playing import Match
from botalk.match.side import Listener, Side
from botalk.runtime.saving import Snapshot


class Checkpoint:
    """It gives any number of exact copies, which share the bots and have no observer.

    A copy may be dropped at any time, even within a turn. In 0 A.D. all of them share the one game, so close
    just one, at the very end. A copy replays the turns that the game has played, and must give the same
    orders in them; a sense that nobody asked in such a turn is a fault.
    """

    def __init__(self, match: Match) -> None:
        self._game = match.game.checkpoint()
        self._sides = [(side.bot, side.save(), _Packed(side.society.snapshot())) for side in match.sides]

    def restore(self, listener: Listener | None = None) -> Match:
        game = self._game()
        sides = [Side.restore(bot, game, listener, saved, each.unpack()) for bot, saved, each in self._sides]
        return Match.of(game, sides)


class _Packed:
    def __init__(self, snapshot: Snapshot) -> None:
        self._data = zlib.compress(marshal.dumps(snapshot.data), 1)
        self._modules = snapshot.modules

    def unpack(self) -> Snapshot:
        return Snapshot(marshal.loads(zlib.decompress(self._data)), self._modules)
