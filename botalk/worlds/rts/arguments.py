"""Reading the arguments of orders and senses. One of the wrong kind is a fault at the agent's line."""

import re
from collections.abc import Sequence

from botalk.runtime import Command, Fault
from botalk.runtime.values.kinds import LISTS, NUMBERS, Value, kind_of
from botalk.runtime.values.positions import position_of
from botalk.runtime.values.text import quoted
from botalk.worlds.rts.game import Game
from botalk.worlds.rts.model import Template

_TEMPLATE_NAME = re.compile(r"[A-Za-z0-9_-]{1,80}(/[A-Za-z0-9_-]{1,80}){0,5}")
_LONGEST_SHOWN = 80

Place = tuple[float, float]


def shown(value: Value) -> str:
    text = quoted(value)
    return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "…"


def _wrong(command: Command, label: str, wanted: str, found: str) -> Fault:
    return Fault(f"`!{command.name}` needs {wanted} for '{label}', not {found}")


def number(command: Command, label: str) -> float:
    value = command.arguments[label]
    if type(value) not in NUMBERS:
        raise _wrong(command, label, "a number", kind_of(value))
    return +value  # type: ignore[no-any-return]


def _whole(command: Command, label: str, value: Value, wanted: str) -> int:
    if type(value) not in NUMBERS:
        raise _wrong(command, label, wanted, kind_of(value))
    if value != int(value):
        raise _wrong(command, label, wanted, shown(value))
    return int(value)


def entity_id(command: Command) -> int:
    return _whole(command, "Id", command.arguments["Id"], "an entity's id")


def entity_ids(command: Command) -> list[int]:
    ids = command.arguments["Ids"]
    if type(ids) not in LISTS:
        raise _wrong(command, "Ids", "a list of ids", kind_of(ids))
    return list(dict.fromkeys(_whole(command, "Ids", each, "ids") for each in ids))


def count(command: Command, most: int) -> int:
    wanted = f"a whole number from 1 to {most}"
    value = _whole(command, "Count", command.arguments["Count"], wanted)
    if not 1 <= value <= most:
        raise _wrong(command, "Count", wanted, shown(command.arguments["Count"]))
    return value


def amount(command: Command, amounts: Sequence[int]) -> int:
    value = number(command, "Amount")
    if value not in amounts:
        raise _wrong(command, "Amount", " or ".join(map(str, amounts)), shown(value))
    return int(value)


def place(command: Command, label: str) -> Place | None:
    return position_of(command.name, command.arguments[label])


def string(command: Command, label: str) -> str:
    value = command.arguments[label]
    if type(value) is not str:
        raise _wrong(command, label, "a string", kind_of(value))
    return value


def choice(command: Command, label: str, choices: Sequence[str]) -> str:
    value = string(command, label)
    if value not in choices:
        raise _wrong(command, label, "one of " + ", ".join(choices), shown(value))
    return value


def template(command: Command, game: Game, player: int) -> Template | None:
    """By its full name, or by its last part and the player's civilisation."""
    name = string(command, "Type")
    if not _TEMPLATE_NAME.fullmatch(name):
        return None
    civ, names = game.players[player].civ, game.names(player)
    name = names.own(name)
    completed = (f"structures/{civ}/{name}", f"units/{civ}/{name}", f"{name}_{civ}", f"{name}_generic", name)
    for candidate in (name,) if "/" in name else completed:
        if (found := game.template(player, names.own(candidate))) is not None:
            return found
    return None
