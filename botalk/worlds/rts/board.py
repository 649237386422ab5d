"""The entities of a match, and the events of the last turn.

A grid of square cells indexes the entities, so that finding those near a place does not visit them all. There
is one grid for each layer: a player's entities, the supplies, the treasures, and the rest of nature.
"""

from collections.abc import Iterable
from operator import itemgetter

from botalk.runtime.values.kinds import FrozenRecord, Value
from botalk.worlds.rts.model import GAIA, TREASURE, Entity, Order

_CELL = 32
# Cells are numbered column * _STRIDE + row, which is quicker to look up than a pair.
_STRIDE = 4096
_nearest_first = itemgetter(0, 1)

SUPPLIES = "supplies"
TREASURES = "treasures"
# Gaia's entities that are neither, such as wolves.
WILD = "wild"
# One of those three, or a player's id.
Layer = int | str


def _layers(entity: Entity) -> tuple[Layer, ...]:
    if entity.kind == TREASURE:
        return (TREASURES,)
    if entity.owner == GAIA:
        return (WILD,) if entity.kind is None else (SUPPLIES,)
    return (entity.owner,) if entity.kind is None else (entity.owner, SUPPLIES)


class Board:
    def __init__(self) -> None:
        self.entities: dict[int, Entity] = {}
        # By player and agent.
        self.events: dict[tuple[int, int], list[FrozenRecord]] = {}
        # With the reason for each. Whoever has the game play a turn takes them afterwards.
        self._refusals: list[tuple[Order, str]] = []
        # The ids that were added, removed or re-indexed. The match empties it as it starts and ends agents.
        self.changed_ids: set[int] = set()
        self._cells: dict[Layer, dict[int, dict[int, Entity]]] = {}
        # By id: the cell and the layers that an entity is listed in.
        self._indexed: dict[int, tuple[int, tuple[Layer, ...]]] = {}

    def add(self, entity: Entity) -> None:
        self.entities[entity.id] = entity
        self.changed_ids.add(entity.id)
        self._index(entity)

    def remove(self, entity: Entity) -> None:
        del self.entities[entity.id]
        self.changed_ids.add(entity.id)
        self._unindex(entity)

    def move(self, entity: Entity, x: float, z: float) -> None:
        entity.x, entity.z = x, z
        entity.public_record = entity.own_record = None
        indexed = self._indexed.get(entity.id)
        if indexed is None or indexed[0] != int(x // _CELL) * _STRIDE + int(z // _CELL):
            self._unindex(entity)
            self._index(entity)

    def reindex(self, entity: Entity) -> None:
        """After a change of `owner`, `kind` or `placed`."""
        entity.changed()
        self.changed_ids.add(entity.id)
        self._unindex(entity)
        self._index(entity)

    def _index(self, entity: Entity) -> None:
        if entity.placed:
            cell, layers = int(entity.x // _CELL) * _STRIDE + int(entity.z // _CELL), _layers(entity)
            self._indexed[entity.id] = cell, layers
            for layer in layers:
                self._cells.setdefault(layer, {}).setdefault(cell, {})[entity.id] = entity

    def _unindex(self, entity: Entity) -> None:
        cell, layers = self._indexed.pop(entity.id, (0, ()))
        for layer in layers:
            cells = self._cells[layer]
            del cells[cell][entity.id]
            if not cells[cell]:
                del cells[cell]

    def near(self, layers: Iterable[Layer], x: float, z: float, reach: float) -> list[Entity]:
        """Nearest first, ties by id. An entity that is in two of the layers comes twice."""
        found = []
        most = reach * reach
        first_row, rows_end = max(0, int((z - reach) // _CELL)), int((z + reach) // _CELL) + 1
        columns = range(
            max(0, int((x - reach) // _CELL)) * _STRIDE, int((x + reach) // _CELL) * _STRIDE + 1, _STRIDE
        )
        for layer in layers:
            cells = self._cells.get(layer)
            if not cells:
                continue
            for column in columns:
                for cell in range(column + first_row, column + rows_end):
                    if cell in cells:
                        for entity in cells[cell].values():
                            dx, dz = entity.x - x, entity.z - z
                            square = dx * dx + dz * dz
                            if square <= most:
                                found.append((square, entity.id, entity))
        found.sort(key=_nearest_first)
        return [entity for _, _, entity in found]

    def tell(self, player: int, agent: int, kind: str, **details: Value) -> None:
        """An event for the agent's next turn. The details are numbers or strings."""
        self.events.setdefault((player, agent), []).append(FrozenRecord({"Kind": kind, **details}))

    def refuse(self, order: Order, reason: str) -> None:
        self.tell(order.player, order.agent, "Refused", Order=order.name, Reason=reason)
        self._refusals.append((order, reason))

    def take_refusals(self) -> list[tuple[Order, str]]:
        refusals, self._refusals = self._refusals, []
        return refusals
