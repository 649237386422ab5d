"""From the options of `botalk play` to a match that is ready for its next turn."""

import math
import re
from collections.abc import Container, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from botalk.cli import status
from botalk.cli.display.match import clock, replay_bar
from botalk.cli.display.streams import note
from botalk.cli.options.declaring import first_given, option_group
from botalk.cli.options.game import (
    DEFAULT_MINUTES,
    ally_option,
    budget_option,
    minutes_option,
    require_petra,
    size_option,
    world_option,
)
from botalk.cli.options.helpers import allow_python_option, note_resumed
from botalk.cli.options.saving import next_multiple, refuse_with_resume, resume_option
from botalk.match.bot import Bot, load_bot
from botalk.match.playing import Match, import_helpers
from botalk.match.setup import ARENA, IDLE, MOST_SEED, Setup, civs_of, players_of
from botalk.match.side import Listener
from botalk.runtime.errors import reading_save
from botalk.runtime.hooks import Budget
from botalk.stdlib import STANDARD_BOT
from botalk.worlds.rts.model import BEHAVIOURS, DEFAULT_CIV, TURN_SECONDS

if TYPE_CHECKING:
    from botalk.match.saving import StoredMatch

_ADDRESS = re.compile(r"(?:(?P<host>[\w.-]+):)?(?P<port>[0-9]{1,5})")
# What a running game has settled already.
_NOT_WITH_CONNECT = ("map_name", "size", "civs", "behaviour", "watch")
_NOT_WITH_RESUME = ("bot", "world", "against", "allies", "behaviour", "map_name", "size", "seed", "civs")


@dataclass(frozen=True)
class LoadedMatch:
    setup: Setup
    # By player.
    bots: dict[int, Bot]
    # The game time at which it ends.
    seconds: float
    # For `--resume`: the file, its match, and how often each fault has come.
    saved: "tuple[Path, StoredMatch] | None" = None
    faults: Mapping[str, int] = field(default_factory=dict)

    def start(self, listener: Listener | None) -> Match:
        """Raises SetupError or SaveError. The caller must close the match's game."""
        match = self._start(listener)
        match.hold_to(self.setup.budget)
        return match

    def _start(self, listener: Listener | None) -> Match:
        if self.saved is None:
            helpers = import_helpers(self.bots)
            names = {player: bot.name for player, bot in self.bots.items()}
            game = self.setup.start(list(self.bots), names)
            try:
                return Match(game, self.bots, self.setup.seed, listener, helpers)
            except BaseException:
                game.close()
                raise
        file, stored = self.saved
        shown = nullcontext(lambda _: None) if self.setup.world == ARENA else replay_bar(stored.seconds)
        with reading_save(file), shown as progress:
            match = stored.start(listener, progress)
        if match.over or match.game.time >= self.seconds:
            cause = "the match ended" if match.over else "it was saved"
            note(f"Nothing is left to play of {file}: {cause} at {clock(stored.seconds)}.")
        return match

    def content(self, match: Match, faults: Mapping[str, int]) -> dict[str, object]:
        """What `--save` writes."""
        from botalk.cli.options.saved import SavedCommand
        from botalk.match.saving import match_content

        return match_content(match, self.setup) | SavedCommand(self.seconds, dict(faults)).content()


@dataclass(frozen=True)
class MatchOptions:
    bot: Path
    setup: Setup
    # The game time at which to end, if the user has named one.
    seconds: float | None
    resume: Path | None
    allow_python: bool = False

    def load(self, *, traced: Container[int]) -> LoadedMatch:
        """`traced` has the players whose bots are. Raises CompileError, SetupError, SaveError or Refusal."""
        if self.resume is not None:
            return self._load_saved(self.resume, traced)
        own = load_bot(self.bot, traced=1 in traced)
        bots = {1: own, **self.setup.other_bots(traced, own=own, allow_python=self.allow_python)}
        usual = 60 * DEFAULT_MINUTES if self.setup.human is None else math.inf
        return LoadedMatch(self.setup, bots, usual if self.seconds is None else self.seconds)

    def _load_saved(self, file: Path, traced: Container[int]) -> LoadedMatch:
        from botalk.cli.options.saved import SavedCommand
        from botalk.match.saving import StoredMatch
        from botalk.runtime.saving import read_save

        content = read_save(file)
        with reading_save(file):
            stored = StoredMatch(
                content, traced=traced, watch=self.setup.watch, allow_python=self.allow_python
            )
            earlier, now, seconds = SavedCommand.read(content), stored.seconds, self.seconds
            if seconds is None:
                seconds = earlier.limit_after(now) or next_multiple(60 * DEFAULT_MINUTES, now)
        # A match ends with the first turn that reaches its limit.
        if seconds <= round(now - TURN_SECONDS, 1):
            raise status.Refusal(
                f"--minutes {seconds / 60:g} is already past: {file} was saved at {clock(now)}, "
                "and minutes count from the very start"
            )
        note_resumed(each for bot in stored.bots.values() for each in bot.compiled.helpers)
        setup = replace(stored.setup, budget=self.setup.budget)
        return LoadedMatch(setup, stored.bots, seconds, (file, stored), earlier.faults)


def _match_options(
    bot: Path,
    world: str,
    against: tuple[str, ...],
    allies: tuple[str, ...],
    behaviour: str,
    map_name: str | None,
    size: int | None,
    seed: int,
    civs: str,
    minutes: float,
    budget: Budget | None,
    watch: bool,
    connect: str | None,
    resume: Path | None,
    allow_python: bool,
) -> MatchOptions:
    if resume is not None:
        refuse_with_resume(_NOT_WITH_RESUME)
        if connect is not None:
            raise status.Refusal("--connect cannot go with --resume, which must start a game of its own")
    against, allies = players_of(against), players_of(allies)
    address = _address(connect)
    setup = Setup(
        world, against, map_name, size, seed, civs_of(civs), watch, address, allies, behaviour, budget
    )
    if first_given(["behaviour"]):
        require_petra([setup])
    return MatchOptions(
        bot, setup, round(minutes * 60, 3) if first_given(["minutes"]) else None, resume, allow_python
    )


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
        multiple=True,
        default=[IDLE],
        show_default=True,
        help="idle, ABot, a bot, baseline (arena), human or petra:0 to petra:5 (0ad). Repeat it for a team.",
    ),
    ally_option,
    click.option(
        "--behaviour",
        type=click.Choice(BEHAVIOURS),
        default=BEHAVIOURS[0],
        show_default=True,
        help="How every Petra plays.",
    ),
    click.option(
        "--map", "map_name", metavar="M", help="If not given, oasis (arena) or random/mainland (0ad)."
    ),
    size_option,
    click.option(
        "--seed",
        metavar="S",
        type=click.IntRange(0, MOST_SEED),
        default=0,
        show_default=True,
        help="Seeds the map, the AI and the agents.",
    ),
    click.option(
        "--civs",
        metavar="A[,B...]",
        default=DEFAULT_CIV,
        show_default=True,
        help="The civilisation of all, of each team, or of each player; random draws one from the seed.",
    ),
    minutes_option,
    budget_option,
    click.option("--watch", is_flag=True, help="Open 0 A.D.'s own window, and play at normal speed."),
    click.option(
        "--connect", metavar="[HOST:]PORT", help="Join a 0 A.D. that you started with --rl-interface."
    ),
    resume_option,
    allow_python_option("opponents and allies, and of a resumed match"),
)
