"""What an agent can ask of a grid, and which orders it can give. stdlib/grid.bt declares the commands."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import islice
from typing import ClassVar

from botalk.runtime import Agent, Command, Fault, World
from botalk.runtime.values.kinds import NUMBERS, FrozenList, FrozenRecord, Value, wrong_kind
from botalk.runtime.values.text import brief
from botalk.worlds.grid.model import Act, Body, View
from botalk.worlds.grid.terrain import STEPS, STRIDE, Terrain, offsets_within, place_of

MODULE = "Grid"
ORDERS = ("Move", "Pick", "Drop")
# Of the things, bodies or utterances that a sense gives, so that a crowd costs no more than a few.
MOST_SENSED = 50
MOST_SPEECH = 200
_MOST_RECORDS_KEPT = 2000


def has_body(agent: Agent) -> bool:
    return any(module.name == MODULE for module in agent.module.lineage)


def act_of(order: Command) -> Act:
    return Act(order.name, *order.arguments.values())


class SensingWorld(World):
    """The agents' side of a grid, wherever its rules are played."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        # By id, the last thing that each has said in this turn.
        self.said: dict[int, str] = {}

    @property
    def view(self) -> View:
        raise NotImplementedError

    def body_of(self, agent: Agent) -> Body | None:
        raise NotImplementedError

    def state(self, agent: Agent, name: str) -> object:
        raise Fault(f"the grid has no `!Gamestate:{name}`; with `Uses: Grid`, ask `!Body` or `!Board`")

    def speak(self, agent: Agent, text: str) -> None:
        self.said[agent.id] = text[:MOST_SPEECH]

    def call(self, command: Command) -> object:
        name, arguments = command.name, command.arguments
        if name not in self._COMMANDS:
            raise Fault(
                f"the grid has no `!{name}`; its orders are {', '.join(ORDERS)}, "
                f"and its senses are {', '.join(sorted(self.senses))}"
            )
        labels, answer = self._COMMANDS[name]
        body = self.body_of(command.agent)
        if body is None:
            raise Fault(f"`!{name}` needs a body in the grid, which `Uses: Grid` gives")
        if tuple(arguments) != labels:
            raise Fault(f"`!{name}` is declared with other arguments than `Uses: Grid` gives it")
        return answer(self, body, *arguments.values())

    def _body(self, body: Body) -> FrozenRecord:
        z, x = divmod(body.cell, STRIDE)
        load = FrozenList(body.load)
        return FrozenRecord(
            Id=body.id, Team=body.team, Carrying=load, Score=body.score, Refused=body.refused, X=x, Z=z
        )

    def _things(self, body: Body) -> FrozenList:
        things = self.view.things
        cells = _near(things, body, self.terrain.settings.sight)
        return _first(_thing(cell, *each) for cell in cells for each in sorted(things[cell].items()))

    def _others(self, body: Body) -> FrozenList:
        crowd = self.view.crowd
        return _first(
            _at(cell, Id=each.id, Team=each.team, Carrying=FrozenList(each.load))
            for cell in _near(crowd, body, self.terrain.settings.sight)
            for each in crowd[cell]
            if not _is(body, each.team, each.id)
        )

    def _heard(self, body: Body) -> FrozenList:
        speech = self.view.speech
        return _first(
            _at(cell, Id=speaker, Team=team, Text=text)
            for cell in _near(speech, body, self.terrain.settings.earshot)
            for team, speaker, text in speech[cell]
            if not _is(body, team, speaker)
        )

    def _is_wall(self, _body: Body, x: Value, z: Value) -> bool:
        return self._cell("`!IsWall`", x, z) is None

    def _way(self, body: Body, x: Value, z: Value) -> str | None:
        goal = self._cell("`!Way`", x, z)
        return None if goal is None else self.terrain.way(body.cell, goal)

    def _cell(self, command: str, x: Value, z: Value) -> int | None:
        for value in x, z:
            if type(value) not in NUMBERS:
                raise wrong_kind(command, "a number", value)
        return self.terrain.cell_at(x, z)

    def _board(self, body: Body) -> FrozenRecord:
        terrain, settings = self.terrain, self.terrain.settings
        x, z = place_of(body.cell)

        def distance(cell: int) -> tuple[int, int]:
            to_x, to_z = place_of(cell)
            return abs(to_x - x) + abs(to_z - z), cell

        return FrozenRecord(
            Width=terrain.width,
            Height=terrain.height,
            Sight=settings.sight,
            Earshot=settings.earshot,
            Capacity=settings.capacity,
            Depots=FrozenList(map(_at, sorted(terrain.depots_of(body.team), key=distance)[:MOST_SENSED])),
            Scores=FrozenRecord(self.view.scores.items()),
        )

    def _check_move(self, _body: Body, direction: Value) -> None:
        _check_choice("`!Move`", direction, STEPS)

    def _check_pick(self, _body: Body, kind: Value) -> None:
        _check_choice("`!Pick`", kind, self.terrain.settings.things)

    # The labels of each command, and what answers a sense or checks an order.
    _COMMANDS: ClassVar[dict[str, tuple[tuple[str, ...], Callable[..., object]]]] = {
        "Body": ((), _body),
        "Board": ((), _board),
        "Things": ((), _things),
        "Others": ((), _others),
        "Heard": ((), _heard),
        "IsWall": (("X", "Z"), _is_wall),
        "Way": (("X", "Z"), _way),
        "Move": (("Direction",), _check_move),
        "Pick": (("Kind",), _check_pick),
        "Drop": ((), lambda *_: None),
    }
    senses = frozenset(_COMMANDS.keys() - ORDERS)


def _check_choice(command: str, value: object, choices: Mapping[str, object]) -> None:
    if type(value) is not str or value not in choices:
        listed = ", ".join(map(brief, choices)) or "nothing in this grid"
        raise Fault(f"{command} cannot take {brief(value)}; it takes {listed}")


def _is(body: Body, team: str, agent_id: int) -> bool:
    return body.id == agent_id and body.team == team


def _at(cell: int, **fields: object) -> FrozenRecord:
    x, z = place_of(cell)
    return FrozenRecord(fields, X=x, Z=z)


@lru_cache(_MOST_RECORDS_KEPT)
def _thing(cell: int, kind: str, count: int) -> FrozenRecord:
    return _at(cell, Kind=kind, Count=count)


def _near(occupied: Container[int], body: Body, reach: int) -> Iterator[int]:
    return filter(occupied.__contains__, map(body.cell.__add__, offsets_within(reach)))


def _first(records: Iterable[FrozenRecord]) -> FrozenList:
    return FrozenList(islice(records, MOST_SENSED))
