"""From the options of `botalk play` to a match that is ready for its next turn."""

import re
from dataclasses import dataclass
from pathlib import Path

import click

from botalk.cli.options.declaring import first_given, option_group
from botalk.cli.options.game import minutes_option, world_option
from botalk.match.bot import Bot, load_bot
from botalk.match.playing import Match
from botalk.match.setup import IDLE, Setup
from botalk.match.side import Listener
from botalk.stdlib import STANDARD_BOT

_ADDRESS = re.compile(r"(?:(?P<host>[\w.-]+):)?(?P<port>[0-9]{1,5})")
# What a running game has settled already.
_NOT_WITH_CONNECT = ("map_name", "size", "civs", "watch")


@dataclass(frozen=True)
class LoadedMatch:
    setup: Setup
    # By player.
    bots: dict[int, Bot]
    # The game time at which it ends.
    seconds: float

    def start(self, listener: Listener | None) -> Match:
        """Raises SetupError. The caller must close the match's game."""
        return Match(self.setup.start(list(self.bots)), self.bots, self.setup.seed, listener)


@dataclass(frozen=True)
class MatchOptions:
    bot: Path
    setup: Setup
    minutes: float

    def load(self, *, traced: bool) -> LoadedMatch:
        """Only player 1's bot is traced. Raises CompileError or SetupError."""
        bots = {1: load_bot(self.bot, traced=traced)}
        if (opponent := self.setup.opponent()) is not None:
            bots[2] = opponent
        return LoadedMatch(self.setup, bots, round(self.minutes * 60, 3))


def _match_options(
    bot: Path,
    world: str,
    against: str,
    map_name: str | None,
    size: int | None,
    seed: int,
    civs: str,
    minutes: float,
    watch: bool,
    connect: str | None,
) -> MatchOptions:
    first, _, second = civs.partition(",")
    setup = Setup(world, against, map_name, size, seed, (first, second or first), watch, _address(connect))
    return MatchOptions(bot, setup, minutes)


def _address(text: str | None) -> tuple[str, int] | None:
    if text is None:
        return None
    address = _ADDRESS.fullmatch(text)
    if address is None or not 0 < int(address["port"]) < 2**16:
        raise click.BadParameter(f"{text!r} is not a PORT or a HOST:PORT", param_hint="--connect")
    if option := first_given(_NOT_WITH_CONNECT):
        raise click.UsageError(f"{option} cannot go with --connect: the running game has settled it")
    return address["host"] or "127.0.0.1", int(address["port"])


match_options = option_group(
    "wanted",
    _match_options,
    click.argument("bot", default=STANDARD_BOT, type=click.Path(exists=True, path_type=Path)),
    world_option,
    click.option(
        "--against",
        metavar="OPPONENT",
        default=IDLE,
        show_default=True,
        help="idle, a bot, baseline (arena), or petra:0 to petra:5 (0ad).",
    ),
    click.option(
        "--map", "map_name", metavar="M", help="If not given, oasis (arena) or random/mainland (0ad)."
    ),
    click.option(
        "--size",
        metavar="TILES",
        type=click.IntRange(128, 512),
        help="Of a random map of 0 A.D., in tiles of 4 m; 128 if not given.",
    ),
    click.option(
        "--seed",
        metavar="S",
        type=click.IntRange(0, 2**31 - 1),
        default=0,
        show_default=True,
        help="Seeds the map, the AI and the agents.",
    ),
    click.option(
        "--civs", metavar="A[,B]", default="athen", show_default=True, help="The players' civilisations."
    ),
    minutes_option,
    click.option("--watch", is_flag=True, help="Open 0 A.D.'s own window, and play at normal speed."),
    click.option(
        "--connect", metavar="[HOST:]PORT", help="Join a 0 A.D. that you started with --rl-interface."
    ),
)
