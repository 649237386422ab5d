"""What a grid.toml says, and what can be wrong with it."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, inspect

from botalk.project.decoding import parse, read_text
from botalk.project.model import ProjectError
from botalk.project.spelling import did_you_mean
from botalk.worlds.colours import CSS_COLOURS
from botalk.worlds.rts.game import SetupError

FILE_NAME = "grid.toml"
WALL, FLOOR, START, DEPOT = "#", ".", "S", "D"
MOST_CELLS_A_SIDE = 200
FARTHEST = 20
MOST_THINGS = 10_000

_Range = Annotated[int, Meta(ge=0, le=FARTHEST)]
_Count = Annotated[int, Meta(ge=1, le=10**9)]
_Symbol = Annotated[str, Meta(pattern=r"^\S\Z", description="one character in quotes, and no space")]
_Name = Annotated[str, Meta(min_length=1, max_length=40)]
_Points = Annotated[int, Meta(ge=-(10**6), le=10**6)] | Annotated[float, Meta(ge=-(10**6), le=10**6)]
_Colour = Annotated[
    str,
    Meta(
        pattern=rf"(?i)^({'|'.join(sorted(CSS_COLOURS))}|#[0-9a-f]{{6}})\Z",
        description='a colour of CSS, such as "gold" or "#e0b000"',
    ),
]
_Modules = Annotated[
    tuple[Annotated[str, Meta(pattern=r"^[^\s./:,]+\Z")], ...],
    Meta(description='a list of the names that follow `Agent:`, such as ["Miner"]'),
]
_Url = Annotated[
    str, Meta(pattern=r"^https?://[^\s#?]+\Z", description='an address such as "https://example.org/grid"')
]


def _tables(name: str) -> Meta:
    about = f"at most 50 tables, each headed [{name}.NAME], with 1 to 40 characters in a name"
    return Meta(max_length=50, description=about)


class _Table(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Kind(_Table, frozen=True):
    """A kind of thing."""

    symbol: _Symbol | None = None
    # How many more lie on cells chosen at random.
    scatter: Annotated[int, Meta(ge=0, le=MOST_THINGS)] = 0
    points: _Points = 1
    # The turns until a delivered one is back.
    regrows: _Count | None = None
    colour: _Colour | None = None


class Team(_Table, frozen=True):
    modules: _Modules = ()
    start: _Symbol = START
    depot: _Symbol = DEPOT


class Hosting(_Table, frozen=True):
    """For `botalk host`. What is left out of the budget has the runtime's default."""

    pace: Annotated[float, Meta(ge=0, le=1000)] = 5
    avatars: bool = True
    url: _Url | None = None
    work: _Count | None = None
    agents: Annotated[int, Meta(ge=1, le=10_000)] | None = None
    megabytes: Annotated[int, Meta(ge=1, le=10_000)] | None = None


class Settings(_Table, frozen=True):
    map: Annotated[str, Meta(description='rows of text between two lines of """')]
    name: Annotated[str, Meta(max_length=80, description="at most 80 characters in quotes")] = "Grid"
    sight: _Range = 3
    earshot: _Range = 6
    capacity: Annotated[int, Meta(ge=1, le=20)] = 1
    turns: _Count | None = None
    things: Annotated[dict[_Name, Kind], _tables("things")] = {}
    teams: Annotated[dict[_Name, Team], _tables("teams")] = {}
    host: Hosting = Hosting()

    @property
    def rows(self) -> list[str]:
        """The map may be indented. Spaces within it are floor."""
        lines = [line.rstrip() for line in self.map.rstrip().split("\n")]
        while lines and not lines[0]:
            del lines[0]
        margin = min((len(line) - len(line.lstrip()) for line in lines if line), default=0)
        return [re.sub(r"[ \xa0]", FLOOR, line[margin:]) for line in lines]


_HEADINGS = {Settings: "a grid.toml holds", Kind: "[things.gold]", Team: "[teams.Red]", Hosting: "[host]"}


def read_settings(path: Path, overrides: Mapping[str, object] = {}) -> Settings:
    """An override's name may be dotted, as in `things.gold.points`. Raises SetupError."""
    try:
        data = parse(path, read_text(path))
    except ProjectError as error:
        line = f":{error.text.count(chr(10), 0, error.span[0]) + 1}" if error.text else ""
        raise SetupError(f"{path}{line}: {error.message}{f'; {error.hint}' if error.hint else ''}") from error
    try:
        for name, value in overrides.items():
            _override(data, name, value)
        return settings_from(data)
    except SetupError as error:
        options = f", with {', '.join(overrides)} set" if overrides else ""
        raise SetupError(f"{path}{options}: {error}") from error


def _override(table: dict[str, Any], name: str, value: object) -> None:
    *tables, key = name.split(".")
    for depth, each in enumerate(tables):
        # A misspelt kind or team would otherwise be a new one, and the option would seem to do nothing.
        if depth and each not in table:
            hint = did_you_mean(each, table)
            raise SetupError(f"there is no `{'.'.join(tables[: depth + 1])}`{f'; {hint}' if hint else ''}")
        if not isinstance(table := table.setdefault(each, {}), dict):
            raise SetupError(f"`{each}` is not a table")
    table[key] = value


def settings_from(data: Mapping[str, Any]) -> Settings:
    """From TOML's values, or from `msgspec.to_builtins` of settings. Raises SetupError."""
    for mistake in _mistakes_in_table(data, Settings, ""):
        raise SetupError(mistake)
    if "map" not in data:
        raise SetupError("it needs a `map`")
    settings = msgspec.convert(data, Settings)
    for mistake in _mistakes_in_map(settings):
        raise SetupError(mistake)
    return settings


def _mistakes_in_table(data: object, form: type[_Table], path: str) -> Iterator[str]:
    """Setting by setting, since msgspec's own messages are in Python's terms, and name no key of a dict."""
    if not isinstance(data, Mapping):
        yield f"`{path.rstrip('.')}` must be a table, such as {_HEADINGS[form]}"
        return
    types = {field.name: field.type for field in msgspec.structs.fields(form)}
    for key, value in data.items():
        if key not in types:
            yield f"there is no setting `{path}{key}`; {_advice(key, form)}"
            continue
        if key == "host":
            yield from _mistakes_in_table(value, Hosting, "host.")
        elif key in ("things", "teams") and isinstance(value, Mapping):
            for name, each in value.items():
                yield from _mistakes_in_table(each, Kind if key == "things" else Team, f"{key}.{name}.")
        try:
            msgspec.convert(value, types[key])
        except msgspec.ValidationError:
            given = f", not {value!r:.40}" if type(value) in (int, float, str) else ""
            yield f"`{path}{key}` must be {_expected(inspect.type_info(types[key]))}{given}"


def _expected(kind: inspect.Type) -> str:
    match kind:
        case inspect.Metadata(extra_json_schema={"description": str(description)}):
            return description
        case inspect.UnionType(types=types):
            return _expected([each for each in types if not isinstance(each, inspect.NoneType)][-1])
        case inspect.IntType(ge=int(low), le=int(high)):
            return f"a whole number from {low:,} to {high:,}"
        case inspect.FloatType(ge=low, le=high) if low is not None and high is not None:
            return f"a number from {low:,.0f} to {high:,.0f}"
        case inspect.BoolType():
            return "true or false"
    return "another kind of value"


def _advice(key: str, form: type[_Table]) -> str:
    if key in Settings.__struct_fields__:
        return "put it above the first [table]"
    return did_you_mean(key, form.__struct_fields__) or f"there are {', '.join(form.__struct_fields__)}"


def _mistakes_in_map(settings: Settings) -> Iterator[str]:
    rows, drawn = settings.rows, settings.map
    if not rows:
        yield "the map is empty"
    if max(len(rows), *map(len, rows)) > MOST_CELLS_A_SIDE:
        yield f"the map is larger than the limit of {MOST_CELLS_A_SIDE} by {MOST_CELLS_A_SIDE} cells"
    places = {
        START,
        DEPOT,
        *(symbol for team in settings.teams.values() for symbol in (team.start, team.depot)),
    }
    symbols = {WALL, FLOOR, *places}
    for name, kind in settings.things.items():
        if kind.symbol in symbols:
            yield f"`things.{name}.symbol` is {kind.symbol!r}, which already stands for something else"
        if kind.symbol is not None:
            symbols.add(kind.symbol)
    for z, row in enumerate(rows):
        if len(row) != len(rows[0]):
            yield (
                f"row {z + 1} of the map has {len(row)} cells, and the first has {len(rows[0])}: "
                f"they are read as {row!r} and {rows[0]!r}, without spaces at their ends"
            )
        for symbol in row:
            if symbol not in symbols:
                yield f"row {z + 1} of the map has {symbol!r}, which is the symbol of no thing or team"
    if not settings.teams and START not in drawn:
        yield f"the map needs an {START!r}, where agents start"
    team_of: dict[str, str] = {}
    for name, team in settings.teams.items():
        for module in team.modules:
            if team_of.setdefault(module, name) != name:
                yield f"the module {module} is in two teams, {team_of[module]} and {name}"
        if {team.start, team.depot} & {WALL, FLOOR}:
            yield f"the start and depot of `teams.{name}` cannot be {WALL!r} or {FLOOR!r}"
        if team.start not in drawn:
            yield f"the map needs a {team.start!r}, where the team {name} starts"
        if team.depot != DEPOT and team.depot not in drawn:
            yield f"the map needs a {team.depot!r}, the depot of the team {name}"
    scattered = sum(kind.scatter for kind in settings.things.values())
    if scattered > MOST_THINGS:
        yield f"more things are scattered than the limit of {MOST_THINGS:,}"
    if scattered and not any(FLOOR in row for row in rows):
        yield f"the map has no {FLOOR!r} to scatter things on"
