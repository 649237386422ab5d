"""The real 0 A.D. in tests."""

from functools import cache

import pytest
from system_programs import cannot_run

from botalk.worlds.rts.game import SetupError
from botalk.worlds.zeroad import stagehand
from botalk.worlds.zeroad.installation import find_installation
from botalk.worlds.zeroad.launching import launch
from botalk.worlds.zeroad.seats import Seat
from botalk.worlds.zeroad.settings import MatchSettings

# The engine takes a whole core, so all games run in one worker, one after another.
ONE_AT_A_TIME = pytest.mark.xdist_group("0ad")


@cache
def _trouble():
    try:
        find_installation()
    except SetupError as error:
        return str(error)
    return None


def require_game():
    if trouble := _trouble():
        cannot_run(trouble)


class ZeroADStagehand(stagehand.ZeroADStagehand):
    def __init__(self, petra=None):
        require_game()
        self.game = launch(
            MatchSettings(seed=1, seats=(Seat(1), Seat(2, petra=petra))), [1, 2] if petra is None else [1]
        )

    def script(self, function, *arguments):
        return self.game.client.call(function, *arguments)

    def component(self, id, name, method, *arguments):
        return self.script(
            "(id, name, call, rest) => Engine.QueryInterface(id, globalThis['IID_' + name])[call](...rest)",
            *(self.game.mirror.game_id(id), name, method, arguments),
        )
