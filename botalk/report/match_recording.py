"""The recording of a match: the minds of player 1's bot, what all the bots log, and the game."""

import sys

from botalk.match.playing import Match
from botalk.match.result import Result
from botalk.report.game_recording import TURNS_A_SECOND
from botalk.report.recording import Recording
from botalk.report.transcript import Transcript
from botalk.worlds.rts.game import SetupError


class MatchRecording(Recording):
    def __init__(self, match: Match, *, hides_others: bool = False) -> None:
        """If it hides the other bots, it has of them only their names and what they do on the board."""
        self._match, self._side, self._hides_others = match, match.sides[0], hides_others
        shown = match.sides[:1] if hides_others else match.sides
        modules = [each for side in shown for each in side.bot.compiled.modules.values()]
        sources = {each.path: each.source for each in modules}
        super().__init__(self._side.bot.name, self._side.society, sources, TURNS_A_SECOND)
        for side in shown[1:]:
            side.society.observe(Transcript(side.player, self._logs, self._faults, self._places))
        self.show_game(match.game)

    def step(self) -> None:
        """Plays a turn of the match, and records it."""
        self._match.step()
        self.after_turn(self._side.cycle_ms[-1])

    def outcome(self, result: Result) -> dict[str, object]:
        """What the page says of how the match went. Call it while any error that ended it is being raised."""
        if not self._hides_others:
            return {"result": result}
        # Why another bot lost turns names one of its modules, and so may an error such as a clash of roles.
        own, *others = result["players"]
        others = [{key: value for key, value in each.items() if key != "overspent"} for each in others]
        ending = {"ending": "an error"} if isinstance(sys.exception(), SetupError) else {}
        return {"result": result | {"players": [own, *others]}, **ending}
