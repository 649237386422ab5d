"""Playing a match in the game's window, where somebody may pause it, change its speed or leave it."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from botalk.worlds.rts.game import GameError
from botalk.worlds.rts.model import TURN_SECONDS
from botalk.worlds.zeroad.client import Client, Commands, NoMatch
from botalk.worlds.zeroad.pacing import Pacer
from botalk.worlds.zeroad.process import GameProcess
from botalk.worlds.zeroad.scripts import script

_SMOOTH_VARIABLE = "BOTALK_0AD_SMOOTH"


class Left(GameError):
    """Whoever sat at the window has closed it, or has left the match for the game's menus."""


class Window:
    def __init__(self, client: Client, process: GameProcess) -> None:
        """The game must have feed.js already."""
        self._client, self._process = client, process
        self._pacer = Pacer()
        # The seconds from one step to the next, as the game last said.
        self.interval = 0.0
        client.call(script("window.js"), TURN_SECONDS, os.environ.get(_SMOOTH_VARIABLE) == "1")

    def play_turn(self, commands: Commands) -> Any:
        """Gives the turn's report. It waits for as long as the game is paused."""
        while (report := self._step(commands)) is None:
            # The game keeps them for its next turn.
            commands = []
        return report

    def _step(self, commands: Commands) -> Any:
        self._pacer.wait(self.interval)
        answer = self._client.step(commands)
        if not isinstance(answer, dict) or "interval" not in answer:
            raise NoMatch("0 A.D. is no longer playing this match")
        self.interval = answer["interval"]
        return answer["report"]

    @contextmanager
    def hurrying(self) -> Iterator[None]:
        """Within it, turns are played as fast as they are drawn."""
        self._client.call("botalk.hurry", True)
        yield
        self._client.call("botalk.hurry", False)

    @contextmanager
    def noticing_leaving(self) -> Iterator[None]:
        """Raises Left in place of a GameError that is the person's doing."""
        try:
            yield
        except GameError as error:
            if isinstance(error, NoMatch):
                raise Left("the match was left in 0 A.D.'s window") from error
            if self._process.was_quit():
                raise Left("0 A.D.'s window was closed") from error
            raise

    def wait_until_closed(self) -> None:
        """After the match. The game plays on meanwhile, since it shows its verdict a turn later."""
        with suppress(GameError):
            while True:
                self._step([])
        while self.is_open:
            time.sleep(TURN_SECONDS)

    @property
    def is_open(self) -> bool:
        return self._process.is_listening()
