"""What the page is shown, as JSON data: the map and each turn to all, and their own state to a member."""

import gzip
from functools import cached_property
from typing import Any

import msgspec

from botalk.hosting.contest import Contest
from botalk.hosting.member import Member
from botalk.worlds.grid.picture import thing_colours
from botalk.worlds.grid.settings import DEPOT, FLOOR, START, WALL
from botalk.worlds.grid.terrain import STRIDE


def map_of(contest: Contest) -> dict[str, Any]:
    """What is the same all through a round, less the points of things, which agents may have to learn."""
    settings = contest.grid.settings
    return {
        "name": settings.name,
        "round": contest.round.number,
        "turns": settings.turns,
        "stride": STRIDE,
        "rows": [
            "".join(each if each in (WALL, START, DEPOT) else FLOOR for each in row) for row in settings.rows
        ],
        "kinds": [{"name": name, "colour": colour} for name, colour in thing_colours(settings).items()],
        "sight": settings.sight,
        "avatars": contest.terms.avatars,
    }


class Frame:
    """The world after one turn. It is encoded once, however many watch."""

    def __init__(self, contest: Contest) -> None:
        state = contest.grid.state
        kinds = {name: at for at, name in enumerate(contest.grid.settings.things)}
        self.number = contest.news.number
        teams = [
            {
                "id": member.id,
                "name": member.name,
                "score": state.scores[member.name],
                # Each is an id, a cell, and the kind of the last thing that it picked up, or -1.
                "bodies": [
                    (body.id, body.cell, kinds[body.load[-1]] if body.load else -1)
                    for body in state.bodies.get(member.name, {}).values()
                ],
            }
            for member in contest.members.values()
        ]
        things = [
            (cell, kinds[kind], count) for cell, pile in state.things.items() for kind, count in pile.items()
        ]
        head = {
            "number": self.number,
            "round": contest.round.number,
            "turn": state.turn,
            "status": contest.status,
        }
        self.json = msgspec.json.encode(head | {"teams": teams, "things": things})

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.json, compresslevel=1)


def own_state(contest: Contest, member: Member) -> dict[str, Any]:
    return {
        "id": member.id,
        "name": member.name,
        "files": member.entry.upload.agents if member.entry else {},
        "agents": list(member.agents.items()),
        "budget": contest.terms.budget,
        "spent": member.spent,
        "lost_turns": member.lost_turns,
        "faults": list(member.journal.faults),
    }
