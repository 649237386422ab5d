"""The part of a recording that only a game has: the board and the fights."""

from botalk.report.board import BoardHistory
from botalk.report.fights import Fights
from botalk.runtime.observer import MARK_SECONDS
from botalk.worlds.rts.game import Game
from botalk.worlds.rts.model import TURN_SECONDS

TURNS_A_SECOND = round(1 / TURN_SECONDS)


class GameRecording:
    # In turns.
    mark_lifetime = MARK_SECONDS * TURNS_A_SECOND

    def __init__(self, game: Game, turn: int) -> None:
        self.game = game
        self._fights = Fights(game)
        self._board = BoardHistory(game, TURNS_A_SECOND)
        self._board.snapshot(turn)

    def after_turn(self, turn: int) -> None:
        self._fights.after_turn(turn)
        if self._board.snapshots.is_due(turn):
            self._board.snapshot(turn)

    def finish(self, turn: int) -> dict[str, object]:
        self._board.snapshot(turn)
        return {
            "turnSeconds": TURN_SECONDS,
            "ground": self._board.ground(),
            "board": self._board.snapshots,
            "fights": {"total": self._fights.total, "rows": self._fights.rows()},
        }
