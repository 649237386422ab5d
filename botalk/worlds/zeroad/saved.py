"""A match of 0 A.D. as it is saved: not its state, which the game keeps to itself, but all that it was sent.

The game is deterministic, Petra included, so the same settings and commands lead to the same state.
"""

import hashlib
import json
from typing import Annotated, Any

from msgspec import Meta

from botalk.worlds.rts.model import TURN_SECONDS
from botalk.worlds.rts.saved import Count, PlayerNumber, Saved, Undelivered
from botalk.worlds.zeroad.mirror import Mirror


class Input(Saved):
    """What the game is sent for one turn."""

    commands: list[tuple[PlayerNumber, dict[str, Any]]] = []
    # By player and name: the templates that agents asked for, whose changes the game is to report from now.
    templates: list[tuple[PlayerNumber, str]] = []


class SavedZeroAD(Saved, tag_field="world", tag="0ad"):
    # The game's version, such as 0.28.0.
    release: Annotated[str, Meta(pattern=r"^[0-9]{1,9}(\.[0-9]{1,9})*$")]
    turns: Count
    # By the number of turns before them. Turns with no input are left out.
    inputs: dict[int, Input]
    # By the number of turns played: the `fingerprint` that a replay must find.
    fingerprints: dict[int, str]
    undelivered: Undelivered

    @property
    def seconds(self) -> float:
        return round(self.turns * TURN_SECONDS, 1)


def fingerprint(mirror: Mirror) -> str:
    """Saved files hold these, so what goes into one must stay the same."""
    entities = sorted(
        (each.id, each.template.name, each.owner, each.x, each.z, each.hitpoints, each.amount)
        for each in mirror.board.entities.values()
    )
    players = [(each.resources, sorted(each.researched)) for each in mirror.players.values()]
    return hashlib.sha256(json.dumps([entities, players]).encode()).hexdigest()[:16]
