"""A grid as shapes, for the report."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil
from typing import Any

from botalk.worlds.grid.rules import Grid
from botalk.worlds.grid.settings import DEPOT, WALL, Settings
from botalk.worlds.grid.terrain import place_of

_TEAM_COLOURS = ("#2f6fde", "#d9382b", "#1d9a6c", "#9149d6", "#e07b00", "#0f9bb0", "#d6409f", "#6b7d12")
_THING_COLOURS = ("#e0b000", "#8a5a2b", "#4fae4a", "#c25ad1", "#58a9d9", "#e2725b")
_WALL_COLOUR, _DEPOT_COLOUR, _LINE_COLOUR = "#6b7280", "#b9c4a7", "#d5d7d0"
_LEGEND_COLUMNS = 4
# As a share of the map's width, so that the legend can be read when the whole map is in view.
_LEGEND_LINE = 1 / 18

Shape = dict[str, Any]


def thing_colours(settings: Settings) -> dict[str, str]:
    return {
        name: kind.colour or _THING_COLOURS[at % len(_THING_COLOURS)]
        for at, (name, kind) in enumerate(settings.things.items())
    }


def picture_of(grid: Grid) -> Shape:
    teams = {team: _TEAM_COLOURS[at % len(_TEAM_COLOURS)] for at, team in enumerate(grid.scores)}
    things = thing_colours(grid.settings)
    shapes = [
        *_lines(grid),
        *_walls(grid.settings),
        *_depots(grid, teams),
        *_things(grid, things),
        *_bodies(grid, teams, things),
    ]
    keys = {f"● {name}": teams[name] for name in teams} | {f"■ {name}": things[name] for name in things}
    width = grid.terrain.width
    height = grid.terrain.height + ceil(len(keys) / _LEGEND_COLUMNS) * width * _LEGEND_LINE
    return {"width": width, "height": height, "shapes": [*_legend(grid, keys), *shapes]}


def _legend(grid: Grid, colours: dict[str, str]) -> Iterator[Shape]:
    width, line = grid.terrain.width, grid.terrain.width * _LEGEND_LINE
    for at, (text, colour) in enumerate(colours.items()):
        row, column = divmod(at, _LEGEND_COLUMNS)
        x, z = (column + 0.5) * width / _LEGEND_COLUMNS, grid.terrain.height + (row + 0.5) * line
        yield {"shape": "text", "x": x, "z": z, "text": text, "size": 0.55 * line, "colour": colour}


def _box(cell: int, size: float, colour: str, **more: object) -> Shape:
    (x, z), margin = place_of(cell), (1 - size) / 2
    return {
        "shape": "box",
        "x": x + margin,
        "z": z + margin,
        "width": size,
        "height": size,
        "colour": colour,
        **more,
    }


def _walls(settings: Settings) -> Iterator[Shape]:
    for z, row in enumerate(settings.rows):
        x = 0
        for symbol, cells in groupby(row):
            width = len(list(cells))
            if symbol == WALL:
                yield {"shape": "box", "x": x, "z": z, "width": width, "height": 1, "colour": _WALL_COLOUR}
            x += width


def _lines(grid: Grid) -> Iterator[Shape]:
    """So that cells can be counted."""
    width, height = grid.terrain.width, grid.terrain.height
    for x in range(width + 1):
        yield {"shape": "box", "x": x, "z": 0, "width": 0.02, "height": height, "colour": _LINE_COLOUR}
    for z in range(height + 1):
        yield {"shape": "box", "x": 0, "z": z, "width": width, "height": 0.02, "colour": _LINE_COLOUR}


def _depots(grid: Grid, colours: dict[str, str]) -> Iterator[Shape]:
    for name, team in grid.settings.teams.items():
        for cell in grid.terrain.marked(team.depot) if team.depot != DEPOT else ():
            yield _box(cell, 1, colours[name])
            yield _box(cell, 0.8, _DEPOT_COLOUR, label=f"{name}'s depot")
    for cell in grid.terrain.marked(DEPOT):
        yield _box(cell, 1, _DEPOT_COLOUR, label="depot")


def _things(grid: Grid, colours: dict[str, str]) -> Iterator[Shape]:
    for cell, pile in grid.things.items():
        label = ", ".join(f"{count} {kind}" for kind, count in pile.items())
        yield _box(cell, 0.5, colours[next(iter(pile))], label=label)


def _bodies(grid: Grid, team_colours: dict[str, str], colours: dict[str, str]) -> Iterator[Shape]:
    for team in grid.state.bodies.values():
        for body in team.values():
            x, z = place_of(body.cell)
            label = f"{body.team} #{body.id}" + "".join(f", {kind}" for kind in body.load)
            place = {"shape": "circle", "x": x + 0.5, "z": z + 0.5, "label": label, "agent": body.id}
            yield place | {"radius": 0.42, "colour": team_colours[body.team]}
            if body.load:
                yield place | {"radius": 0.2, "colour": colours[body.load[-1]]}
