"""The recording of a match: the minds of player 1's bot, what all the bots log, and the game."""

from botalk.match.playing import Match
from botalk.report.game_recording import TURNS_A_SECOND
from botalk.report.recording import Recording
from botalk.report.transcript import Transcript


class MatchRecording(Recording):
    def __init__(self, match: Match) -> None:
        self._match, self._side = match, match.sides[0]
        modules = [each for side in match.sides for each in side.bot.compiled.modules.values()]
        sources = {each.path: each.source for each in modules}
        super().__init__(self._side.bot.name, self._side.society, sources, TURNS_A_SECOND)
        for side in match.sides[1:]:
            side.society.observe(Transcript(side.player, self._logs, self._faults, self._places))
        self.show_game(match.game)

    def step(self) -> None:
        """Plays a turn of the match, and records it."""
        self._match.step()
        self.after_turn(self._side.cycle_ms[-1])
