"""One process of the game, in which tests play their scenes one after another."""

from typing import Any

from botalk.worlds.rts.game import GameError, SetupError
from botalk.worlds.rts.stagehand import BARE_LAND
from botalk.worlds.zeroad.client import Client
from botalk.worlds.zeroad.game import ZeroAD
from botalk.worlds.zeroad.installation import Installation, find_installation
from botalk.worlds.zeroad.launching import LOADING_SECONDS, answer_timeout
from botalk.worlds.zeroad.process import LOOPBACK, GameProcess
from botalk.worlds.zeroad.seats import Seat
from botalk.worlds.zeroad.settings import MatchSettings, game_attributes
from botalk.worlds.zeroad.stagehand import ZeroADStagehand, clear_map

# The game's own example of a random map: level grass, with nothing on it but the players' bases.
_LEVEL_MAP = "new_rms_test"
_SEEDS = 2**31


class ZeroADStage:
    """Each scene is a new match, so none depends on those before it. It ends the one before."""

    def __init__(self) -> None:
        self._process: GameProcess | None = None
        self._installation: Installation | None = None
        self._client: Client | None = None
        # Why the game did not start, so that no later scene waits to find out again.
        self._trouble: str | None = None

    def open(self, map_name: str, seed: int, civs: tuple[str, str]) -> ZeroADStagehand:
        """Raises GameError; or SetupError for a bad map or civilisation, and then the last scene goes on."""
        try:
            installation = self._installation = self._installation or find_installation()
            timeout = answer_timeout()
        except SetupError as error:
            raise GameError(str(error)) from error
        seats = tuple(Seat(team, civ) for team, civ in enumerate(civs, 1))
        attributes = _attributes(installation, MatchSettings(map_name, seed % _SEEDS, seats))
        if self._client is not None:
            # The game may have died or hung in the last scene.
            if not self._client.usable:
                self.close()
            self._client.usable = False
        process = self._running(installation)
        self._client = client = Client(LOOPBACK, process.port, LOADING_SECONDS, process.exit_reason)
        # A replay would lack what the stagehand did.
        client.reset(attributes, replay=False)
        if map_name == BARE_LAND:
            clear_map(client)
        game = ZeroAD(client, [1, 2], process)
        client.timeout = timeout
        return ZeroADStagehand(game)

    def _running(self, installation: Installation) -> GameProcess:
        if self._process is None and self._trouble is None:
            try:
                self._process = GameProcess(installation)
            except SetupError as error:
                self._trouble = str(error)
        if self._process is None:
            raise GameError(self._trouble)
        return self._process

    def close(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.discard()


def _attributes(installation: Installation, match: MatchSettings) -> dict[str, Any]:
    if match.map != BARE_LAND:
        return game_attributes(installation, match)
    attributes = game_attributes(installation, MatchSettings(seed=match.seed, seats=match.seats))
    attributes["settings"] |= {"CircularMap": False, "VictoryConditions": [], "TriggerScripts": []}
    return attributes | {"map": f"maps/random/{_LEVEL_MAP}", "script": f"{_LEVEL_MAP}.js"}
