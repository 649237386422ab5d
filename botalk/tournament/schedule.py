"""The matches of a tournament, all checked before any is played."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from pathlib import Path

from botalk.match.bot import load_bot
from botalk.match.setup import ARENA, Setup
from botalk.project import STANDARD_NAME
from botalk.stdlib import STANDARD_BOT
from botalk.tournament.spec import MatchSpec


@dataclass(frozen=True)
class ScheduledMatch:
    # As the user named it, since two bots may have one name.
    bot: str
    spec: MatchSpec

    @cached_property
    def key(self) -> str:
        return self.spec.key()

    def __str__(self) -> str:
        setup = self.spec.setup
        return f"{self.bot} against {setup.against[0]} on {setup.map}, seed {setup.seed}"


def schedule(
    bots: Sequence[Path],
    opponents: Sequence[str],
    maps: Sequence[str | None],
    seeds: Sequence[int],
    world: str,
    minutes: float,
) -> list[ScheduledMatch]:
    """Every combination, once. Raises as `compile_bot` does, and SetupError for a bad map or opponent."""
    map_names = dict.fromkeys(_playable_map(world, name) for name in maps)
    opposing = {against: Setup(world, (against,)).other_bots().get(2) for against in dict.fromkeys(opponents)}
    compiled = {_name(path): load_bot(path).compiled for path in dict.fromkeys(bots)}
    scheduled = []
    # Seed by seed, so that a tournament cut short has treated every pairing alike.
    for seed, name, against, map_name in product(dict.fromkeys(seeds), compiled, opposing, map_names):
        rival, setup = opposing[against], Setup(world, (against,), map_name, seed=seed)
        spec = MatchSpec(compiled[name], rival.compiled if rival else None, setup, minutes)
        scheduled.append(ScheduledMatch(name, spec))
    return scheduled


def _name(bot: Path) -> str:
    return STANDARD_NAME if bot == STANDARD_BOT else str(bot)


def _playable_map(world: str, name: str | None) -> str:
    """Checks the map and gives its name. 0 A.D. takes seconds to start, so only its files are read."""
    if world == ARENA:
        game = Setup(world, map=name).start([1])
        game.close()
        return game.map_name
    from botalk.worlds.zeroad.installation import find_installation
    from botalk.worlds.zeroad.maps import map_settings
    from botalk.worlds.zeroad.settings import MatchSettings

    name = name or MatchSettings().map
    map_settings(find_installation(), name, 2)
    return name
