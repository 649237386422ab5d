"""The figures of a match, in the shape that `--json` prints."""

from dataclasses import asdict
from typing import Any

from botalk.match.playing import Match
from botalk.match.setup import Setup

Result = dict[str, Any]


def finish(match: Match, setup: Setup) -> Result:
    """Takes the figures, and closes the game."""
    try:
        result = figures(match, setup)
    finally:
        replay = match.game.close()
    return result | {"replay": replay and str(replay)}


def figures(match: Match, setup: Setup) -> Result:
    """As they stand between two turns."""
    game = match.game
    statistics = game.statistics()
    # A game that we joined may have an AI or a person there.
    joined = {number: "ally" if each.team == 1 else "opponent" for number, each in game.players.items()}
    names = joined if setup.connect else setup.others
    names |= {side.player: side.bot.name for side in match.sides}
    ours = match.sides[0]
    times = sorted(ours.cycle_ms) or [0.0]
    # Without a budget, a result has no field for one.
    budgeted = {"budget": asdict(setup.budget)} if setup.budget else {}
    losses = {side.player: (side.lost_turns, side.overspent) for side in match.sides}
    return {
        "world": setup.world,
        "map": game.map_name,
        "seed": setup.seed,
        "minutes": round(game.time / 60, 2),
        "winner": game.winner,
        "faults": sum(side.world.faults for side in match.sides),
        "cycle_ms": {
            "mean": round(sum(times) / len(times), 3),
            "p99": round(times[len(times) * 99 // 100], 3),
            "max": round(times[-1], 3),
        },
        "replay": None,
        **budgeted,
        "players": [
            {
                "name": names[player],
                "team": game.players[player].team,
                "civ": game.players[player].civ,
                "defeated": game.players[player].defeated,
                **asdict(own),
                "explored_percent": round(own.explored_percent),
                "gathered": {name.lower(): round(amount) for name, amount in own.gathered.items()},
                **(_lost(*losses.get(player, (0, None))) if budgeted else {}),
            }
            for player, own in sorted(statistics.items())
        ],
    }


def _lost(turns: int, why: str | None) -> dict[str, object]:
    return {"lost_turns": turns, "overspent": why}
