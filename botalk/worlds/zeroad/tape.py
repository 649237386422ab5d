"""A record of the game's answers, from which copies of a match replay its past with no game.

The game itself only goes forward. It stands at the tape's end, where a copy goes live again.
"""

import json
import zlib
from collections.abc import Callable, Hashable
from typing import Any

from botalk.runtime import Fault
from botalk.worlds.rts.game import GameError
from botalk.worlds.zeroad.saved import Input


class Tape:
    """`turn` is always the number of turns that the asker has played."""

    def __init__(self, turn: int) -> None:
        self.end = turn
        self._reports: dict[int, tuple[Input, bytes]] = {}
        self._answers: dict[tuple[int, Hashable], Any] = {}

    def answer(self, turn: int, question: Hashable, ask: Callable[[], Any]) -> Any:
        if (turn, question) not in self._answers:
            if turn < self.end:
                raise Fault("0 A.D. was not asked this at the time, and cannot be asked about its past")
            self._answers[turn, question] = ask()
        return self._answers[turn, question]

    def report(self, turn: int, given: Input, play: Callable[[], Any]) -> Any:
        if turn == self.end:
            report = play()
            self._reports[turn] = given, zlib.compress(json.dumps(report).encode(), 1)
            self.end += 1
            return report
        recorded, packed = self._reports[turn]
        if given.commands != recorded.commands:
            raise GameError(
                f"0 A.D. has already played turn {turn + 1}, with other orders, and cannot go back"
            )
        return json.loads(zlib.decompress(packed))
