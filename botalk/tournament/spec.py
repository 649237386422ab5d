"""A match's specification, which can be sent to another process, and playing the match from it."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache
from importlib.metadata import version
from typing import Any

from botalk.batch.pool import Failure
from botalk.match.bot import Bot
from botalk.match.compiled import CompiledBot
from botalk.match.playing import Match
from botalk.match.result import Result, finish
from botalk.match.setup import ARENA, Setup
from botalk.worlds.rts.game import Game, GameError, SetupError

CHECKPOINT_MINUTES = (5, 10, 30)


@dataclass(frozen=True)
class MatchSpec:
    """Plain data, which can be pickled. Playing it needs neither the bots' files nor SWI-Prolog."""

    bot: CompiledBot
    # By player, the bots among its opponents and allies.
    others: Mapping[int, CompiledBot]
    setup: Setup
    minutes: float
    # As `game_version` gives it.
    game: str | None

    def key(self) -> str:
        """A hash of all that decides the match's result. Where the bots' files are is no part of it."""
        setup, bots = self.setup, {1: self.bot, **self.others}
        players = [
            [setup.team(each), setup.civ(each), _content(bots[each]) if each in bots else setup.others[each]]
            for each in setup.players
        ]
        # With no budget, it is the key that the match had before there were budgets.
        left_out = "against", "allies", "civs", *(() if setup.budget else ("budget",))
        rest = {key: value for key, value in asdict(setup).items() if key not in left_out}
        described = json.dumps([release(), self.game, players, rest, float(self.minutes)], sort_keys=True)
        return hashlib.sha256(described.encode()).hexdigest()


@dataclass(frozen=True)
class Played:
    result: Result
    checkpoints: list[dict[str, Any]]


def play(spec: MatchSpec) -> Played | Failure:
    """However the match ends, its game is closed."""
    try:
        return _play(spec)
    except (GameError, SetupError) as error:
        return Failure(str(error))
    except Exception as error:
        return Failure(f"{type(error).__name__}: {error}"[:200])


def _play(spec: MatchSpec) -> Played:
    setup, seconds = spec.setup, round(spec.minutes * 60, 3)
    if (found := game_version(setup.world)) != spec.game:
        raise SetupError(f"its worker has 0 A.D. {found}, and the matches are of {spec.game}")
    bots = {player: Bot(bot) for player, bot in {1: spec.bot, **spec.others}.items()}
    due = list(CHECKPOINT_MINUTES)
    checkpoints = []
    game = setup.start(list(bots))
    try:
        match = Match(game, bots, setup.seed)
        match.hold_to(setup.budget)
        while not match.over and game.time < seconds:
            match.step()
            if due and game.time >= due[0] * 60:
                checkpoints.append({"minute": due.pop(0), "players": _checkpoint(game)})
        return Played(finish(match, setup), checkpoints)
    finally:
        game.close()


def _checkpoint(game: Game) -> list[dict[str, Any]]:
    owners = [entity.owner for entity in game.board.entities.values() if "Unit" in entity.template.classes]
    return [
        {
            "gathered": {name.lower(): round(amount) for name, amount in figures.gathered.items()},
            "units": owners.count(player),
        }
        for player, figures in sorted(game.statistics().items())
    ]


def _content(bot: CompiledBot) -> object:
    modules = {name: [module.source, module.python] for name, module in bot.modules.items()}
    roles = [asdict(role) for role in bot.roles]
    return [bot.name, modules, bot.services, bot.everyone, roles, *(file.digest() for file in bot.helpers)]


def game_version(world: str) -> str | None:
    """Of the 0 A.D. that this process would start, such as 0.28.0. None for the arena."""
    if world == ARENA:
        return None
    from botalk.worlds.zeroad.installation import find_installation

    return find_installation().version


@cache
def release() -> str:
    """Botalk's version. Results are not reused across versions, since the rules may have changed."""
    return version("botalk")
