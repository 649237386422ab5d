"""The form in which a store holds its world. Users keep stores, so a new field needs a default."""

from collections.abc import Mapping
from typing import Any

import msgspec

from botalk.spreadsheet import csv_text
from botalk.worlds.grid.model import State


class Result(msgspec.Struct):
    round: int
    turns: int
    scores: dict[str, int | float]


class SavedWorld(msgspec.Struct):
    round: int
    settings: dict[str, Any]
    state: State
    # By id, the members whose teams are in the state.
    members: dict[int, str]
    # Of the earlier rounds.
    results: list[Result]


def scores_csv(results: list[Result]) -> str:
    rows = [(each.round, each.turns, *row) for each in results for row in ranked(each.scores)]
    return csv_text([("round", "turns", "member", "score"), *rows])


def ranked(scores: Mapping[str, float]) -> list[tuple[str, float]]:
    return sorted(scores.items(), key=lambda row: -row[1])
