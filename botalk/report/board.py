"""The entities of a match and its figures, turn after turn; and what player 1 has seen of them."""

import numpy as np

from botalk.report.timeline import Timeline
from botalk.worlds.rts.game import Game
from botalk.worlds.rts.model import GAIA, RESOURCES, TREASURE, Entity

_UNITS = ("soldier", "civilian")


class BoardHistory:
    def __init__(self, game: Game, stride: int) -> None:
        self.snapshots = Timeline(stride, max_frames=2000, max_bytes=2_200_000)
        self._game = game
        # Asked now, since the game is closed before the page is written.
        self._water = game.water()
        # A template's name, how it is drawn, and its radius.
        self._types: dict[tuple[str, str, float], int] = {}
        # By id, where what is remembered was last seen.
        self._last_seen: dict[str, tuple[float, float]] = {}

    def ground(self) -> dict[str, object]:
        water = ["".join("01"[wet] for wet in column) for column in self._water]
        return {
            "size": self._game.size,
            "circular": self._game.circular,
            "water": water,
            "types": [*self._types],
        }

    def snapshot(self, turn: int) -> None:
        things: dict[str, tuple[object, ...]] = {}
        # What stays on the map when it is out of sight: all but the players' units, and player 1's own.
        lasting: dict[str, Entity] = {}
        viewers, armies = [], dict.fromkeys(self._game.players, 0)
        for entity in self._game.board.entities.values():
            shape, key = _shape(entity), str(entity.id)
            if shape == "soldier" and entity.owner != GAIA:
                armies[entity.owner] += 1
            if entity.placed:
                things[key] = self._row(entity, shape)
                if entity.owner == 1:
                    viewers.append((entity.x, entity.z, entity.vision))
                elif shape not in _UNITS:
                    lasting[key] = entity
        self.snapshots.table("things").replace(things)
        self._remember(things, lasting, viewers)
        figures: dict[str, int] = {}
        for number, player in self._game.players.items():
            figures |= {f"{name} {number}": round(player.resources[name]) for name in RESOURCES}
            figures |= {f"Population {number}": player.population, f"Army {number}": armies[number]}
        self.snapshots.table("figures").replace(figures)
        self.snapshots.snapshot(turn)

    def _row(self, entity: Entity, shape: str) -> tuple[object, ...]:
        look = entity.template.name, shape, round(entity.template.radius, 1)
        row = self._types.setdefault(look, len(self._types)), entity.owner, round(entity.x), round(entity.z)
        if entity.owner == GAIA:
            return row
        health = round(100 * (entity.hitpoints or 0) / entity.max_hitpoints) if entity.max_hitpoints else 100
        return *row, round(entity.vision), health, entity.progress is not None, entity.activity

    def _remember(
        self,
        things: dict[str, tuple[object, ...]],
        lasting: dict[str, Entity],
        viewers: list[tuple[float, float, float]],
    ) -> None:
        """What is in sight is remembered as it is; what is missing from a place in sight is forgotten."""
        seen = self.snapshots.table("seen")
        outdated = {key: at for key, at in self._last_seen.items() if seen.rows.get(key) != things.get(key)}
        for key in _in_sight(outdated, viewers):
            seen.put(key, None)
            del self._last_seen[key]
        news = {key: (each.x, each.z) for key, each in lasting.items() if seen.rows.get(key) != things[key]}
        for key in _in_sight(news, viewers):
            seen.put(key, things[key])
            self._last_seen[key] = news[key]


def _in_sight(places: dict[str, tuple[float, float]], viewers: list[tuple[float, float, float]]) -> list[str]:
    if not (places and viewers):
        return []
    (x, z), (from_x, from_z, vision) = np.array([*places.values()]).T[:, :, None], np.array(viewers).T
    is_seen = ((x - from_x) ** 2 + (z - from_z) ** 2 <= vision**2).any(axis=1)
    return [key for key, seen in zip(places, is_seen, strict=True) if seen]


def _shape(entity: Entity) -> str:
    classes = entity.template.classes
    if entity.kind == TREASURE:
        return TREASURE
    if entity.owner == GAIA and entity.resource is not None:
        return entity.resource
    if "Structure" in classes or entity.progress is not None:
        return "building" if entity.resource is None else "field"
    return "soldier" if "Soldier" in classes or "Siege" in classes else "civilian"
