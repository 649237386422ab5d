"""What one player's agents may know of the terrain and of territory: only what the player has explored."""

from botalk.runtime import Command
from botalk.worlds.rts import arguments
from botalk.worlds.rts.arguments import Place
from botalk.worlds.rts.game import Game
from botalk.worlds.rts.passability import WAYS
from botalk.worlds.rts.regions import Regions

TERRAIN_SENSES = ("Passable", "Joined", "Territory")


class TerrainSenses:
    def __init__(self, game: Game, player: int) -> None:
        self._game = game
        self._player = player
        # By way. A cache, which is brought up to date only when an agent asks.
        self._regions: dict[str, Regions] = {}

    def answer(self, command: Command) -> object:
        if command.name == "Territory":
            return self.territory(arguments.place(command, "Place"))
        way = arguments.choice(command, "By", WAYS)
        if command.name == "Passable":
            return self.passable(way, arguments.place(command, "Place"))
        return self.joined(way, arguments.place(command, "From"), arguments.place(command, "To"))

    def territory(self, place: Place | None) -> int | None:
        # The game's window also shows borders as they are now, on all explored ground, under fog or not.
        if place is None or self.passable(WAYS[0], place) is None:
            return None
        return self._game.territory(*place)

    def passable(self, way: str, place: Place | None) -> bool | None:
        size = self._game.size
        if place is None or not (0 <= place[0] < size and 0 <= place[1] < size):
            return None
        passability = self._game.passability(way)
        square, cell = passability.locate(*place)
        return (
            bool(passability.masks.item(square) & cell) if self._game.explored(self._player)[square] else None
        )

    def joined(self, way: str, start: Place | None, end: Place | None) -> bool | None:
        if start is None or end is None:
            return None
        ends = [(place, self.passable(way, place)) for place in (start, end)]
        if any(passable is False for _, passable in ends):
            return False
        regions = self._current_regions(way)
        known = [regions.at(*place) for place, passable in ends if passable]
        if len(known) == 2 and known[0] == known[1]:
            return True
        return False if any(map(regions.is_whole, known)) else None

    def _current_regions(self, way: str) -> Regions:
        passability, regions = self._game.passability(way), self._regions.get(way)
        # On a few maps the water rises.
        if regions is None or regions.passability is not passability:
            regions = self._regions[way] = Regions(passability)
        regions.extend(self._game.explored(self._player))
        return regions
