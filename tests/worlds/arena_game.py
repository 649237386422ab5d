"""The arena in tests."""

from worlds.scene import Stagehand

from botalk.worlds.arena.combat import kill
from botalk.worlds.arena.game import Arena
from botalk.worlds.arena.production import apply_technology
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
            self.state.remove(self.state.entities[id])

    def kill(self, id):
        kill(self.state, self.state.entities[id])

    def set_hitpoints(self, id, hitpoints):
        self.state.entities[id].hitpoints = hitpoints
        self.state.entities[id].changed()

    def set_amount(self, id, amount):
        self.state.entities[id].amount = amount
        self.state.entities[id].changed()

    def set_resources(self, player, amount):
        self.game.players[player].resources.update(dict.fromkeys(RESOURCES, amount))

    def grant_phase(self, player, phase):
        apply_technology(self.state.players[player], specs()[f"phase_{phase}_athen"])

    def clear_queue(self, id):
        building = self.state.entities[id]
        building.batches.clear()
        building.queue = ()
        building.changed()
        self.state.players[building.owner].stale = True


def play(game, seconds):
    """With no bots."""
    end = game.time + seconds
    while game.time < end and not game.over:
        game.advance([])
        game.board.events.clear()
