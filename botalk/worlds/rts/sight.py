"""What one player's agents may see: each only what is within its own entity's vision range."""

from botalk.runtime.values.kinds import FrozenList
from botalk.worlds.rts.board import SUPPLIES, TREASURES, WILD, Layer
from botalk.worlds.rts.game import Game
from botalk.worlds.rts.model import GAIA, Entity
from botalk.worlds.rts.records import classes_of, entity_record


def sees(viewer: Entity | None, other: Entity) -> bool:
    if viewer is None or not (viewer.placed and other.placed):
        return viewer is other
    dx, dz = other.x - viewer.x, other.z - viewer.z
    return dx * dx + dz * dz <= viewer.vision * viewer.vision


class Sight:
    def __init__(self, game: Game, player: int) -> None:
        self._board = game.board
        self._player = player
        others = [other for other in game.players.values() if other.id != player]
        team = game.players[player].team
        self.allies = tuple(other.id for other in others if other.team == team)
        self.enemies = tuple(other.id for other in others if other.team != team)
        self.layers: dict[str, tuple[Layer, ...]] = {
            "Friends": (player,),
            "Allies": self.allies,
            "Enemies": self.enemies,
            "Supplies": (SUPPLIES,),
            "Treasures": (TREASURES,),
        }
        self._everything: tuple[Layer, ...] = (*game.players, SUPPLIES, TREASURES, WILD)
        # The supplies and treasures that some agent has been shown, and so may have told others of.
        self.discovered: set[int] = set()

    def own(self, entity_id: int) -> Entity | None:
        entity = self._board.entities.get(entity_id)
        return entity if entity is not None and entity.owner == self._player else None

    def listed(self, viewer: Entity | None, name: str) -> FrozenList:
        """`!Gamestate:name`, for a name in `layers`."""
        found = self._within(viewer, self.layers[name], float("inf"))
        if name == "Supplies":
            found = [entity for entity in found if entity.owner in (GAIA, self._player)]
        return self._records(found)

    def nearby(self, viewer: Entity | None, wanted: str, reach: float) -> FrozenList:
        found = dict.fromkeys(self._within(viewer, self._everything, reach))
        return self._records([entity for entity in found if wanted in classes_of(entity)])

    def look(self, viewer: Entity | None, entity_id: int) -> object:
        entity = self._board.entities.get(entity_id)
        return self._records([entity])[0] if entity is not None and sees(viewer, entity) else None

    def _within(self, viewer: Entity | None, layers: tuple[Layer, ...], reach: float) -> list[Entity]:
        if viewer is None or not viewer.placed or reach < 0:
            return []
        found = self._board.near(layers, viewer.x, viewer.z, min(reach, viewer.vision))
        return [entity for entity in found if entity is not viewer]

    def _records(self, entities: list[Entity]) -> FrozenList:
        self.discovered.update([entity.id for entity in entities if entity.kind is not None])
        player = self._player
        return FrozenList([entity_record(entity, player) for entity in entities])
