"""The fights of a match: blows between enemies, grouped by where and when they fell."""

from dataclasses import dataclass, field
from math import dist

from botalk.worlds.rts.game import Game
from botalk.worlds.rts.model import GAIA, TURN_SECONDS, Entity

# A blow belongs to a fight if it falls this near to the latest, in metres and in turns.
_NEAR = 100
_LULL = round(15 / TURN_SECONDS)
_MAX_FIGHTS = 200
# A fight that goes on is placed anew after this many turns, so many times.
_STEP = round(5 / TURN_SECONDS)
_MAX_STEPS = 60


@dataclass(slots=True, eq=False)
class _Fight:
    # The turn and place of its first blow, and of some later ones.
    path: list[tuple[int, float, float]]
    # Those of the latest.
    end: int
    latest: tuple[float, float]
    blows: int = 0
    # For each player that has struck or been struck.
    losses: dict[int, int] = field(default_factory=dict)


class Fights:
    def __init__(self, game: Game) -> None:
        self.total = 0
        self._board = game.board
        self._teams = {number: player.team for number, player in game.players.items()}
        self._fights: list[_Fight] = []
        self._open: list[_Fight] = []
        # As they were before the turn, since the board forgets what a blow has killed.
        self._earlier = dict(game.board.entities)
        # By id, those hit in an open fight, with their owners at the time.
        self._wounded: dict[int, tuple[int, _Fight]] = {}

    def after_turn(self, turn: int) -> None:
        entities = self._board.entities
        for (player, target_id), events in self._board.events.items():
            for event in events:
                if event["Kind"] == "Attacked":
                    target, attacker = (
                        entities.get(n) or self._earlier.get(n) for n in (target_id, event["By"])
                    )
                    if target and attacker and self._are_enemies(player, attacker.owner):
                        self._add_blow(turn, player, target, attacker.owner)
        if self._open:
            self._open = [fight for fight in self._open if turn - fight.end <= _LULL]
            for wounded_id, (player, fight) in list(self._wounded.items()):
                is_lost = wounded_id not in entities or entities[wounded_id].owner != player
                fight.losses[player] += is_lost
                if is_lost or fight not in self._open:
                    del self._wounded[wounded_id]
        if self._board.changed_ids:
            self._earlier = dict(entities)

    def _are_enemies(self, player: int, other: int) -> bool:
        return GAIA not in (player, other) and self._teams[player] != self._teams[other]

    def _add_blow(self, turn: int, player: int, target: Entity, attacker: int) -> None:
        spot = target.x, target.z
        fight = next((each for each in self._open if dist(each.latest, spot) <= _NEAR), None)
        if fight is None:
            fight = _Fight([(turn, *spot)], turn, spot)
            self._begin(fight)
        elif turn >= fight.path[-1][0] + _STEP and len(fight.path) < _MAX_STEPS:
            fight.path.append((turn, *spot))
        fight.end, fight.latest = turn, spot
        fight.blows += 1
        for each in (player, attacker):
            fight.losses.setdefault(each, 0)
        self._wounded[target.id] = player, fight

    def _begin(self, fight: _Fight) -> None:
        if len(self._fights) == _MAX_FIGHTS:
            self._fights.remove(min(self._fights, key=lambda each: (each in self._open, each.blows)))
        self._fights.append(fight)
        self._open.append(fight)
        self.total += 1

    def rows(self) -> list[dict[str, object]]:
        return [
            {
                "turn": each.path[0][0],
                "end": each.end,
                "path": [{"turn": turn, "x": round(x), "z": round(z)} for turn, x, z in each.path],
                "blows": each.blows,
                "players": sorted(each.losses),
                "losses": [lost for _, lost in sorted(each.losses.items())],
            }
            for each in self._fights
        ]
