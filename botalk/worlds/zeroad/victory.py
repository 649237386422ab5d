"""Whether a match is over, and which side has won."""

from collections.abc import Collection
from typing import Any

from botalk.worlds.rts.model import Player


def outcome(players: Collection[Player], reported: list[dict[str, Any]]) -> tuple[bool, int | None]:
    """As `Game.over` and `Game.winner`. A team stands for as long as any of its players does."""
    teams = {player.team for player in players}
    standing = {player.team for player in players if not player.defeated}
    if len(standing) == 1 < len(teams):
        return True, 1 if 1 in standing else 2
    # All have lost at once, or, in a game that we joined, all are allies or have made peace.
    return all(player["state"] != "active" for player in reported), None
