"""What an agent can ask of a grid, and which orders it can give. stdlib/grid.bt declares the commands."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import TypeVar

from botalk.runtime import Agent, Command, Fault, World
from botalk.runtime.values.kinds import NUMBERS, FrozenList, FrozenRecord, wrong_kind
from botalk.runtime.values.text import brief
from botalk.worlds.grid.model import Act, Body, View
from botalk.worlds.grid.terrain import STEPS, Terrain, offsets_within, place_of

MODULE = "Grid"
ORDERS = ("Move", "Pick", "Drop")
# Of the things, bodies or utterances that a sense gives, so that a crowd costs no more than a few.
MOST_SENSED = 50
MOST_SPEECH = 200

_Item = TypeVar("_Item")


def has_body(agent: Agent) -> bool:
    return any(module.name == MODULE for module in agent.module.lineage)


def act_of(order: Command) -> Act:
    return Act(order.name, *order.arguments.values())


class SensingWorld(World):
    """The agents' side of a grid, wherever its rules are played."""

    senses = frozenset({"Body", "Board", "Things", "Others", "Heard", "IsWall", "Way"})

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
        if command.name not in self.senses and command.name not in ORDERS:
            raise Fault(
                f"the grid has no `!{command.name}`; its orders are {', '.join(ORDERS)}, "
                f"and its senses are {', '.join(sorted(self.senses))}"
            )
        body = self.body_of(command.agent)
        if body is None:
            raise Fault(f"`!{command.name}` needs a body in the grid, which `Uses: Grid` gives")
        settings, arguments = self.terrain.settings, command.arguments
        match command.name, *arguments:
            case ("Body",):
                return _record(body, Score=body.score, Refused=body.refused)
            case "Move", "Direction":
                _check_choice("`!Move`", arguments["Direction"], STEPS)
            case "Way", "X", "Z":
                goal = self._cell(command)
                return None if goal is None else self.terrain.way(body.cell, goal)
            case ("Things",):
                return _nearest(self.view.things, body, settings.sight, _piles)
            case ("Others",):
                return _nearest(
                    self.view.crowd,
                    body,
                    settings.sight,
                    lambda _, bodies: (_record(each) for each in bodies if not _is(body, each.team, each.id)),
                )
            case ("Heard",):
                return _nearest(
                    self.view.speech,
                    body,
                    settings.earshot,
                    lambda cell, speech: (
                        _at(cell, Id=speaker, Team=team, Text=text)
                        for team, speaker, text in speech
                        if not _is(body, team, speaker)
                    ),
                )
            case "IsWall", "X", "Z":
                return self._cell(command) is None
            case ("Board",):
                return self._board(body)
            case "Pick", "Kind":
                _check_choice("`!Pick`", arguments["Kind"], settings.things)
            case ("Drop",):
                pass
            case _:
                raise Fault(f"`!{command.name}` is declared with other arguments than `Uses: Grid` gives it")
        return None

    def _cell(self, command: Command) -> int | None:
        for value in command.arguments.values():
            if type(value) not in NUMBERS:
                raise wrong_kind(f"`!{command.name}`", "a number", value)
        return self.terrain.cell_at(command.arguments["X"], command.arguments["Z"])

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


def _check_choice(command: str, value: object, choices: Mapping[str, object]) -> None:
    if type(value) is not str or value not in choices:
        listed = ", ".join(map(brief, choices)) or "nothing in this grid"
        raise Fault(f"{command} cannot take {brief(value)}; it takes {listed}")


def _is(body: Body, team: str, agent_id: int) -> bool:
    return body.id == agent_id and body.team == team


def _at(cell: int, **fields: object) -> FrozenRecord:
    x, z = place_of(cell)
    return FrozenRecord(fields, X=x, Z=z)


def _record(body: Body, **more: object) -> FrozenRecord:
    return _at(body.cell, Id=body.id, Team=body.team, Carrying=FrozenList(body.load), **more)


def _piles(cell: int, pile: Mapping[str, int]) -> Iterator[FrozenRecord]:
    return (_at(cell, Kind=kind, Count=count) for kind, count in sorted(pile.items()))


def _nearest(
    by_cell: Mapping[int, _Item],
    body: Body,
    reach: int,
    records: Callable[[int, _Item], Iterable[FrozenRecord]],
) -> FrozenList:
    cells = filter(by_cell.__contains__, map(body.cell.__add__, offsets_within(reach)))
    return FrozenList(islice((each for cell in cells for each in records(cell, by_cell[cell])), MOST_SENSED))
