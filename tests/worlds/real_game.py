"""The real 0 A.D. in tests. Only here is the game changed by script."""

from functools import cache

import pytest
from system_programs import cannot_run
from worlds.scene import Stagehand

from botalk.worlds.rts.game import SetupError
from botalk.worlds.zeroad.game import launch
from botalk.worlds.zeroad.installation import find_installation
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


class ZeroADStagehand(Stagehand):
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

    def spawn(self, template, player, x, z):
        id = self.script("name => Engine.AddEntity(name)", self.game.names(1).own(template))
        self.component(id, "Position", "JumpTo", x, z)
        self.component(id, "Ownership", "SetOwner", player)
        return id

    def remove(self, ids):
        self.script(
            "ids => ids.forEach(id => Engine.DestroyEntity(id))", [*map(self.game.mirror.game_id, ids)]
        )

    def kill(self, id):
        self.component(id, "Health", "Kill")

    def set_hitpoints(self, id, hitpoints):
        self.component(id, "Health", "SetHitpoints", hitpoints)

    def set_amount(self, id, amount):
        self.component(id, "ResourceSupply", "SetAmount", amount)

    def set_resources(self, player, amount):
        self.script(
            "(player, counts) => QueryPlayerIDInterface(player).SetResourceCounts(counts)",
            *(player, dict.fromkeys(("food", "wood", "stone", "metal"), amount)),
        )

    def grant_phase(self, player, phase):
        self.script(
            "(id, name) => QueryPlayerIDInterface(id, IID_TechnologyManager).ResearchTechnology(name)",
            *(player, f"phase_{phase}_athen"),
        )

    def clear_queue(self, id):
        self.component(id, "ProductionQueue", "ResetQueue")
