"""The matches of a tournament, all checked before any is played."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from botalk.match.bot import load_bot
from botalk.match.setup import ARENA, Setup
from botalk.project import STANDARD_NAME
from botalk.stdlib import STANDARD_BOT
from botalk.tournament.fixture import Fixture


@dataclass(frozen=True)
class Entry:
    # As the user named it, since two bots may have one name.
    bot: str
    key: str
    fixture: Fixture


def schedule(
    bots: Sequence[Path],
    opponents: Sequence[str],
    maps: Sequence[str | None],
    seeds: Sequence[int],
    world: str,
    minutes: float,
) -> list[Entry]:
    """Every combination, once. Raises as `compile_bot` does, and SetupError for a bad map or opponent."""
    map_names = dict.fromkeys(_playable_map(world, name) for name in maps)
    rivals = {against: Setup(world, against).opponent() for against in dict.fromkeys(opponents)}
    compiled = {_name(path): load_bot(path).compiled for path in dict.fromkeys(bots)}
    entries = []
    # Seed by seed, so that a tournament cut short has treated every pairing alike.
    for seed in dict.fromkeys(seeds):
        for name, bot in compiled.items():
            for against, rival in rivals.items():
                opponent = rival.compiled if rival else None
                for map_name in map_names:
                    fixture = Fixture(bot, opponent, Setup(world, against, map_name, seed=seed), minutes)
                    entries.append(Entry(name, fixture.key(), fixture))
    return entries


def _name(bot: Path) -> str:
    return STANDARD_NAME if bot == STANDARD_BOT else str(bot)


def _playable_map(world: str, name: str | None) -> str:
    """Its name, or that of the world's default. 0 A.D. takes seconds to start, so only its files are read."""
    if world == ARENA:
        game = Setup(world, map=name).start([1])
        game.close()
        return game.map_name
    from botalk.worlds.zeroad.installation import find_installation
    from botalk.worlds.zeroad.settings import MatchSettings

    name = name or MatchSettings().map
    find_installation().map_settings(name)
    return name
