"""The recording of one society. Its parts are observers, so it cannot change what happens."""

import time
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from botalk.report.drawings import Drawings
from botalk.report.excerpts import MAX_LINE, MAX_VALUE
from botalk.report.journal import Journal
from botalk.report.mail import Mail
from botalk.report.minds import Minds
from botalk.report.orders import Orders
from botalk.report.places import Places
from botalk.report.population import MAX_AGENTS, Population
from botalk.report.series import Series
from botalk.report.transcript import FIELDS, Transcript
from botalk.report.world_recording import WorldRecording
from botalk.runtime.hooks import ObservableSociety
from botalk.runtime.observer import Observers

if TYPE_CHECKING:
    from botalk.report.game_recording import GameRecording
    from botalk.worlds.guarded import GuardedWorld
    from botalk.worlds.rts.game import Game


class Recording:
    """`sources` are texts by path. `stride` is the number of turns between snapshots, until it thins.

    The sizes given to its journals and timelines bound the page's, which benchmarks/recording.py measures.
    To give the values in a false condition, it needs modules that were translated for tracing.
    """

    def __init__(
        self, name: str, society: ObservableSociety, sources: Mapping[str, str], stride: int = 1
    ) -> None:
        self._name, self._society, self._first_turn = name, society, society.turn
        places = self._places = Places(sources)
        self._population = Population(places)
        self._logs, self._faults = Journal(FIELDS, 1_000_000), Journal(FIELDS, 400_000)
        self._mail = Mail(places, self._population)
        self._minds = Minds(places, self._population, stride, self._mail.telling_place)
        self._orders = Orders(places)
        self._drawings = Drawings(places)
        self._game: GameRecording | None = None
        self._world: WorldRecording | None = None
        self._series = {name: Series() for name in ("ms", "messages", "agents")}
        transcript = Transcript(1, self._logs, self._faults, places)
        parts = self._minds, self._minds.explainer, self._mail, self._orders, self._drawings, transcript
        society.observe(Observers(*parts))
        self._minds.begin(society.turn)

    def show_game(self, game: "Game") -> None:
        """Puts it on the map from now on, in place of any other. The society is player 1's."""
        # A run with no game need not wait for NumPy.
        from botalk.report.game_recording import GameRecording

        if self._game is None or self._game.game is not game:
            self._game = GameRecording(game, self._society.turn)
            self._drawings.lifetime = self._game.mark_lifetime

    def show_world(self, world: "GuardedWorld") -> None:
        """Keeps its pictures and figures from now on. This and each turn may raise WorldError."""
        if self._world is None:
            self._world = WorldRecording(world, self._society.turn)

    def record(self, take_turn: Callable[[], object]) -> None:
        began = time.thread_time()
        take_turn()
        self.after_turn((time.thread_time() - began) * 1000)

    def after_turn(self, milliseconds: float) -> None:
        turn = self._society.turn
        self._series["ms"].add(turn, milliseconds)
        self._series["messages"].add(turn, self._mail.after_turn(turn))
        self._series["agents"].add(turn, len(self._population.living))
        self._orders.after_turn()
        self._drawings.after_turn(turn)
        self._minds.after_turn(turn)
        if self._game:
            self._game.after_turn(turn)
        if self._world:
            self._world.after_turn(turn)

    def finish(self) -> dict[str, object]:
        """Takes a last look, and gives the page's data."""
        turn = self._society.turn
        self._mail.keep_rows()
        self._orders.after_turn()
        self._drawings.after_turn(turn, is_last=True)
        self._minds.after_turn(turn, is_last=True)
        return {
            **(self._game.finish(turn) if self._game else {}),
            **(self._world.finish(turn) if self._world else {}),
            "name": self._name,
            "firstTurn": self._first_turn,
            "turns": turn,
            "agents": self._population.most,
            "limits": {"agents": MAX_AGENTS, "value": MAX_VALUE, "line": MAX_LINE},
            "series": {name: series.points() for name, series in self._series.items()},
            "talk": self._mail.topics(),
            "minds": self._minds.snapshots,
            "moments": self._minds.moments,
            "mail": self._mail.journal,
            "orders": self._orders.given,
            "replacements": self._orders.replaced,
            "drawings": self._drawings.snapshots,
            "marksLeftOut": self._drawings.left_out,
            "logs": self._logs,
            "faults": self._faults,
            # Last, since all the rest adds to them.
            "kinds": self._places.kinds(),
            "files": self._places.files(),
        }
