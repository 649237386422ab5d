"""The arena in tests."""

from worlds.scene import Stagehand

from botalk.worlds.arena.fighting import kill
from botalk.worlds.arena.game import Arena
from botalk.worlds.arena.producing import learn
from botalk.worlds.arena.specs import specs
from botalk.worlds.rts.model import RESOURCES


class ArenaStagehand(Stagehand):
    def __init__(self, map_name="open", seed=1, baseline=()):
        self.game = Arena(map_name, seed, baseline)
        self.state = self.game.state

    def spawn(self, template, player, x, z):
        return self.state.spawn(specs()[template], player, x, z).id

    def remove(self, ids):
        for id in ids:
            self.state.remove(self.state.things[id])

    def kill(self, id):
        kill(self.state, self.state.things[id])

    def set_hitpoints(self, id, hitpoints):
        self.state.things[id].hitpoints = hitpoints
        self.state.things[id].changed()

    def set_resources(self, player, amount):
        self.game.players[player].resources.update(dict.fromkeys(RESOURCES, amount))

    def grant_phase(self, player, phase):
        learn(self.state.realms[player], specs()[f"phase_{phase}_athen"])

    def clear_queue(self, id):
        building = self.state.things[id]
        building.batches.clear()
        building.queue = ()
        building.changed()
        self.state.realms[building.owner].unsettled = True


def play(game, seconds):
    """With no bots."""
    end = game.time + seconds
    while game.time < end and not game.over:
        game.advance([])
        game.board.events.clear()
