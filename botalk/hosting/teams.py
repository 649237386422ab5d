"""The members' teams on the grid: what each is shown of a turn, and what their answers and avatars do."""

from collections import defaultdict
from collections.abc import Collection, Iterator

import msgspec

from botalk.hosting.member import Member
from botalk.hosting.messages import Piles, Play
from botalk.worlds.grid.model import Act, Body
from botalk.worlds.grid.rules import Grid
from botalk.worlds.grid.terrain import STEPS

# No agent has this id.
AVATAR = 0
KEYS = (*STEPS, "Pick", "Drop", "Leave")


def views(grid: Grid, members: Collection[Member]) -> Iterator[tuple[Member, Play]]:
    parts = [msgspec.Raw(msgspec.msgpack.encode(each)) for each in (_piles(grid), grid.crowd, grid.speech)]
    for member in members:
        own = list(_bodies(grid, member).values())
        yield member, Play(grid.state.turn + 1, own, grid.state.scores, *parts)


def _piles(grid: Grid) -> Piles:
    """Most piles are alike, and every worker must decode them in every turn."""
    cells = defaultdict[tuple[tuple[str, int], ...], list[int]](list)
    for cell, pile in grid.things.items():
        cells[tuple(pile.items())].append(cell)
    return [(dict(pile), where) for pile, where in cells.items()]


def play_turn(grid: Grid, members: Collection[Member]) -> None:
    """With the answers that have come. The bodies of a member who has given none stand still."""
    acts: list[tuple[Body, Act]] = []
    speech: list[tuple[Body, str]] = []
    leaving: list[Body] = []
    for member in members:
        bodies = _bodies(grid, member)
        if played := member.take_played():
            for each in played.bodies:
                if each not in bodies:
                    _enter(grid, member, each)
            acts += [(bodies[each], act) for each, act in played.acts.items() if each in bodies]
            speech += [(bodies[each], text) for each, text in played.speech.items() if each in bodies]
            leaving += [bodies[each] for each in sorted(bodies.keys() - played.bodies - {AVATAR})]
        elif not member.has_society:
            remove_agents(grid, member)
        if member.keys:
            avatar, key = bodies.get(AVATAR) or _enter(grid, member, AVATAR), member.keys.popleft()
            if key == "Leave":
                leaving.append(avatar)
            else:
                acts.append((avatar, _act_of(key, avatar, grid)))
    grid.play(acts, speech)
    for body in leaving:
        grid.leave(body)


def remove_agents(grid: Grid, member: Member) -> None:
    for body in [body for body in _bodies(grid, member).values() if body.id != AVATAR]:
        grid.leave(body)


def remove_team(grid: Grid, name: str) -> None:
    for body in list(grid.state.bodies.get(name, {}).values()):
        grid.leave(body)
    grid.state.bodies.pop(name, None)
    grid.state.scores.pop(name, None)


def _bodies(grid: Grid, member: Member) -> dict[int, Body]:
    return grid.state.bodies.setdefault(member.name, {})


def _enter(grid: Grid, member: Member, agent_id: int) -> Body:
    start = grid.terrain.start_of(member.name, agent_id)
    assert start is not None
    grid.enter(body := Body(member.name, agent_id, start))
    return body


def _act_of(key: str, avatar: Body, grid: Grid) -> Act:
    if key == "Pick":
        return Act(key, min(grid.things.get(avatar.cell, ()), default=""))
    return Act("Move", key) if key in STEPS else Act(key)
