"""The rules of the grid: what orders do."""

from collections.abc import Iterable, Mapping
from random import Random

from botalk.worlds.grid.model import Act, Body, State, Utterance
from botalk.worlds.grid.settings import FLOOR, Settings
from botalk.worlds.grid.terrain import STEPS, Terrain


class Grid:
    """It is also the `View` of itself."""

    def __init__(self, settings: Settings, seed: int) -> None:
        self.settings, self.terrain = settings, Terrain(settings)
        self.state = State(seed, scores=dict.fromkeys(settings.teams, 0))
        self._crowd: dict[int, list[Body]] | None = None
        chance = self._chance()
        for name, kind in settings.things.items():
            scattered = chance.choices(self.terrain.marked(FLOOR), k=kind.scatter) if kind.scatter else []
            for cell in *self.terrain.marked(kind.symbol), *scattered:
                self._put(name, cell)
                self.state.left += 1
        self._has_things = self.state.left > 0

    def restore(self, state: State) -> None:
        self.state, self._crowd = state, None

    @property
    def over(self) -> bool:
        turns = self.settings.turns
        return (turns is not None and self.state.turn >= turns) or (self._has_things and not self.state.left)

    @property
    def things(self) -> Mapping[int, Mapping[str, int]]:
        return self.state.things

    @property
    def speech(self) -> Mapping[int, list[Utterance]]:
        return self.state.speech

    @property
    def scores(self) -> Mapping[str, float]:
        return self.state.scores

    @property
    def crowd(self) -> Mapping[int, list[Body]]:
        if self._crowd is None:
            self._crowd = {}
            for team in self.state.bodies.values():
                for body in team.values():
                    self._crowd.setdefault(body.cell, []).append(body)
        return self._crowd

    def enter(self, body: Body) -> None:
        self.state.bodies.setdefault(body.team, {})[body.id] = body
        self.state.scores.setdefault(body.team, 0)
        self._crowd = None

    def leave(self, body: Body) -> None:
        """What it carried stays where it stood."""
        del self.state.bodies[body.team][body.id]
        for kind in body.load:
            self._put(kind, body.cell)
        self._crowd = None

    def play(self, acts: Iterable[tuple[Body, Act]], speech: Iterable[tuple[Body, str]]) -> None:
        """One turn, with at most one act and one utterance for a body."""
        state = self.state
        state.turn += 1
        state.speech, self._crowd = {}, None
        for body, text in speech:
            state.speech.setdefault(body.cell, []).append(Utterance(body.team, body.id, text))
        picks, drops = [], []
        for body, (name, argument) in acts:
            body.refused = None
            if name == "Pick":
                picks.append((body, argument))
            elif name == "Drop":
                drops.append(body)
            elif (cell := body.cell + STEPS[argument]) in self.terrain.open:
                body.cell = cell
            else:
                body.refused = "wall"
        chance = self._chance()
        # When several reach for one thing, neither their teams nor their ids decide.
        chance.shuffle(picks)
        for body, kind in picks:
            body.refused = self._pick(body, kind)
        for body in drops:
            body.refused = self._drop(body)
        for kind in state.regrowth.pop(state.turn, ()):
            self._put(kind, self._cell_to_regrow(kind, chance))

    def _chance(self) -> Random:
        """It is new in each turn, so there is no state of it to save."""
        return Random(f"{self.state.seed} {self.state.turn}")

    def _put(self, kind: str, cell: int) -> None:
        pile = self.state.things.setdefault(cell, {})
        pile[kind] = pile.get(kind, 0) + 1

    def _pick(self, body: Body, kind: str) -> str | None:
        pile = self.state.things.get(body.cell, {})
        if len(body.load) >= self.settings.capacity:
            return "full"
        if kind not in pile:
            return "missing"
        body.load += (kind,)
        pile[kind] -= 1
        if not pile[kind]:
            del pile[kind]
        if not pile:
            del self.state.things[body.cell]
        return None

    def _drop(self, body: Body) -> str | None:
        load, body.load = body.load, ()
        is_at_depot = body.cell in self.terrain.depots_of(body.team)
        for kind in load:
            if is_at_depot:
                self._deliver(body, kind)
            else:
                self._put(kind, body.cell)
        return None if load else "empty"

    def _deliver(self, body: Body, name: str) -> None:
        state, kind = self.state, self.settings.things[name]
        body.score += kind.points
        state.scores[body.team] += kind.points
        if kind.regrows is None:
            state.left -= 1
        else:
            state.regrowth.setdefault(state.turn + kind.regrows, []).append(name)

    def _cell_to_regrow(self, name: str, chance: Random) -> int:
        kind = self.settings.things[name]
        if kind.scatter:
            return chance.choice(self.terrain.marked(FLOOR))
        marks = self.terrain.marked(kind.symbol)
        return chance.choice([cell for cell in marks if name not in self.things.get(cell, ())] or marks)
