"""The matches of a tournament, all checked before any is played."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import TypedDict, TypeVar

from botalk.helpers.trust import refuse_untrusted
from botalk.match.bot import Bot, load_bot
from botalk.match.compiled import CompiledBot
from botalk.match.setup import ARENA, TEAM_JOINER, Setup
from botalk.project import STANDARD_NAME
from botalk.stdlib import STANDARD_BOT
from botalk.tournament.choices import Choices
from botalk.tournament.spec import MatchSpec, game_version
from botalk.worlds.rts.game import SetupError
from botalk.worlds.rts.model import BEHAVIOURS, DEFAULT_CIV

Key = TypeVar("Key")


class Labels(TypedDict):
    """A match as the options spell it."""

    bot: str
    # None if it has none.
    allies: str | None
    against: str
    map: str | None
    # None if no Petra plays.
    behaviour: str | None
    civs: str | None


@dataclass(frozen=True)
class ScheduledMatch:
    # As the user named it, since two bots may have one name.
    bot: str
    spec: MatchSpec

    @cached_property
    def key(self) -> str:
        return self.spec.key()

    @property
    def labels(self) -> Labels:
        setup = self.spec.setup
        return Labels(
            bot=self.bot,
            allies=TEAM_JOINER.join(setup.allies) or None,
            against=TEAM_JOINER.join(setup.against),
            map=setup.map,
            behaviour=setup.behaviour if setup.petras else None,
            civs=",".join(setup.civs),
        )

    def __str__(self) -> str:
        setup, labels = self.spec.setup, self.labels
        allies = f" with {labels['allies']}" if setup.allies else ""
        behaviour = f", {setup.behaviour}" if setup.behaviour != BEHAVIOURS[0] else ""
        civs = f", civilisations {labels['civs']}" if setup.civs != (DEFAULT_CIV,) else ""
        where = f"{setup.map}{behaviour}{civs}, seed {setup.seed}"
        return f"{self.bot}{allies} against {labels['against']} on {where}"


def schedule(
    bots: Sequence[Path],
    choices: Choices,
    seeds: Sequence[int],
    minutes: float,
    *,
    allow_python: bool = False,
) -> list[ScheduledMatch]:
    """Raises as `compile_bot` does, and SetupError for a match that could not be played."""
    lineups = choices.lineups()
    _check(choices, lineups)
    choices = replace(choices, maps=[*dict.fromkeys(_map_name(choices.world, each) for each in choices.maps)])
    compiled, others = _players(bots, lineups, allow_python)
    game = game_version(choices.world)
    distinct = {lineup: choices.with_distinct_civs(lineup) for lineup in lineups}
    # Seed by seed, so that a tournament cut short has treated every pairing alike.
    return [
        ScheduledMatch(name, MatchSpec(compiled[name], others[lineup], setup, minutes, game))
        for seed, name, lineup in product(dict.fromkeys(seeds), compiled, lineups)
        for setup in distinct[lineup].setups(lineup, seed)
    ]


def _name(bot: Path) -> str:
    return STANDARD_NAME if bot == STANDARD_BOT else str(bot)


def _players(
    paths: Sequence[Path], lineups: list[Setup], allow_python: bool
) -> tuple[dict[str, CompiledBot], dict[Setup, dict[int, CompiledBot]]]:
    """The entrants by name, and the other bots of each line-up. Their helpers have been tried."""
    entrants = {_name(path): load_bot(path) for path in dict.fromkeys(paths)}
    # Among several, nothing says which is the user's own.
    own = next(iter(entrants.values())) if len(entrants) == 1 else None
    for name, bot in () if allow_python or own else entrants.items():
        refuse_untrusted(f"the entrant {name}", bot.compiled.helpers)
    others = {lineup: lineup.other_bots(own=own, allow_python=allow_python) for lineup in lineups}
    everyone = [*entrants.values(), *(bot for each in others.values() for bot in each.values())]
    for bot in {bot.compiled.path: bot for bot in everyone}.values():
        bot.import_helpers()
    return _compiled(entrants), {lineup: _compiled(each) for lineup, each in others.items()}


def _compiled(bots: Mapping[Key, Bot]) -> dict[Key, CompiledBot]:
    return {key: bot.compiled for key, bot in bots.items()}


def _check(choices: Choices, lineups: list[Setup]) -> None:
    """0 A.D. takes seconds to start, so only its files are read."""
    setups = [setup for lineup in lineups for setup in choices.setups(lineup)]
    for setup in setups:
        if setup.human is not None:
            raise SetupError("human can play only in `botalk play`")
        setup.check()
    if choices.world != ARENA:
        from botalk.worlds.zeroad.installation import find_installation
        from botalk.worlds.zeroad.settings import game_attributes

        installation = find_installation()
        for setup in setups:
            game_attributes(installation, setup.zeroad_settings())


def _map_name(world: str, name: str | None) -> str:
    if world != ARENA:
        return Setup(world, map=name).zeroad_settings().map
    game = Setup(world, map=name).start([1])
    game.close()
    return game.map_name
