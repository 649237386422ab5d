"""The players of a match, as the engine wants them."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from botalk.worlds.rts.game import SetupError
from botalk.worlds.rts.model import BEHAVIOURS, DEFAULT_CIV, RANDOM


@dataclass(frozen=True)
class Seat:
    """One player. With neither Petra nor the person in it, it is left to a bot, or idle."""

    # 1 for player 1's team, and 2 for the other.
    team: int
    # RANDOM is drawn from the seed.
    civ: str = DEFAULT_CIV
    # Petra's level, from 0 to 5.
    petra: int | None = None
    behaviour: str = BEHAVIOURS[0]
    human: bool = False
    # Of its bot, for the game to show.
    name: str = ""


def default_size(players: int) -> int:
    """In tiles: the smallest of the game's sizes that gives each player as much ground as two have on 128."""
    return 128 if players <= 2 else 192 if players <= 4 else 256


def has_allies(seats: Sequence[Seat]) -> bool:
    return len({seat.team for seat in seats}) < len(seats)


def viewer(seats: Sequence[Seat]) -> int:
    """The player that a window shows: the person's, or else the first."""
    return next((number for number, seat in enumerate(seats, 1) if seat.human), 1)


def player_data(seats: Sequence[Seat], civs: Sequence[str], seed: int) -> list[dict[str, Any]]:
    """`civs` are those that the game has, in order. Raises SetupError for any other."""
    players = []
    for number, seat in enumerate(seats, 1):
        civ = _drawn(civs, seed, number) if seat.civ == RANDOM else seat.civ
        if civ not in civs:
            raise SetupError(f"0 A.D. has no civilisation {civ!r}. It has {', '.join(civs)}.")
        # The engine counts teams from 0. Two players have none, since teams change where a map puts them.
        team = seat.team - 1 if has_allies(seats) else -1
        player = {"Name": _name(seat) or f"Player {number}", "Civ": civ, "Team": team, "AI": ""}
        if seat.petra is not None:
            player.update(AI="petra", AIDiff=seat.petra, AIBehavior=seat.behaviour)
        players.append(player)
    return players


def _name(seat: Seat) -> str:
    name = seat.name or ("Human" if seat.human else "" if seat.petra is None else "Petra")
    # The game's interface reads brackets and backslashes as markup, and has room for 32 characters.
    return "".join(each for each in name if each.isprintable() and each not in "[]\\")[:32]


def _drawn(civs: Sequence[str], seed: int, player: int) -> str:
    # Of all its methods, Python promises only that `random` gives the same in every version.
    return civs[int(Random(f"{seed} {player}").random() * len(civs))]
