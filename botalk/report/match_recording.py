"""The recording of a match: the minds of player 1's bot, and the board."""

from botalk.match.playing import Match
from botalk.report.bounded import Tables, Timeline
from botalk.report.recording import Recording, Transcript
from botalk.worlds.rts.model import GAIA, RESOURCES, TREASURE, TURN_SECONDS, Entity

_TURNS_A_SECOND = round(1 / TURN_SECONDS)


class MatchRecording(Recording):
    def __init__(self, match: Match) -> None:
        self._game, self._side = match.game, match.sides[0]
        modules = [each for side in match.sides for each in side.bot.compiled.modules.values()]
        sources = {each.path: each.source for each in modules}
        super().__init__(self._side.bot.name, self._side.society, sources, _TURNS_A_SECOND)
        for side in match.sides[1:]:
            side.society.observe(Transcript(side.player, self._logs, self._faults, self._places))
        self._board = Timeline(_TURNS_A_SECOND, max_frames=2000, max_bytes=2_500_000)
        # A template's name, how it is drawn, and its radius.
        self._types: dict[tuple[str, str, float], int] = {}
        # Asked now, since the game is closed before the page is written.
        self._water = self._game.water()
        self._board.add(0, self._look())

    def after_step(self) -> None:
        self.after_turn(self._side.cycle_ms[-1])
        if self._board.is_due(turn := self._side.society.turn):
            self._board.add(turn, self._look())

    def _look(self) -> Tables:
        things = {}
        armies = dict.fromkeys(self._game.players, 0)
        for entity in self._game.board.entities.values():
            shape = _shape(entity)
            if shape == "soldier" and entity.owner != GAIA:
                armies[entity.owner] += 1
            if entity.placed:
                things[str(entity.id)] = self._row(entity, shape)
        figures: dict[str, int] = {}
        for number, player in self._game.players.items():
            figures |= {f"{name} {number}": round(player.resources[name]) for name in RESOURCES}
            figures |= {f"Population {number}": player.population, f"Army {number}": armies[number]}
        return {"things": things, "figures": figures}

    def _row(self, entity: Entity, shape: str) -> tuple[object, ...]:
        look = entity.template.name, shape, round(entity.template.radius, 1)
        row = self._types.setdefault(look, len(self._types)), entity.owner, round(entity.x), round(entity.z)
        if entity.owner == GAIA:
            return row
        health = round(100 * (entity.hitpoints or 0) / entity.max_hitpoints) if entity.max_hitpoints else 100
        return *row, round(entity.vision), health, entity.progress is not None, entity.activity

    def finish(self) -> dict[str, object]:
        game = self._game
        self._board.add(self._side.society.turn, self._look())
        water = self._water
        ground = {"size": game.size, "circular": game.circular, "water": water, "types": list(self._types)}
        return super().finish() | {"turnSeconds": TURN_SECONDS, "ground": ground, "board": self._board}


def _shape(entity: Entity) -> str:
    classes = entity.template.classes
    if entity.kind == TREASURE:
        return TREASURE
    if entity.owner == GAIA and entity.resource is not None:
        return entity.resource
    if "Structure" in classes or entity.progress is not None:
        return "building" if entity.resource is None else "field"
    return "soldier" if "Soldier" in classes or "Siege" in classes else "civilian"
