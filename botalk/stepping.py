"""`botalk.Match`: what `botalk play` would play, a turn at a time."""

import os
import weakref
from collections.abc import Iterable
from copy import deepcopy
from numbers import Real
from pathlib import Path
from typing import Any, NoReturn, Self, TypeAlias

from botalk.cli.display.match import Notes
from botalk.cli.options.game import DEFAULT_MINUTES
from botalk.cli.options.match import MatchOptions
from botalk.helpers.trust import Untrusted
from botalk.match.budget import parse_budget
from botalk.match.result import Result, figures, finish
from botalk.match.setup import (
    ARENA,
    IDLE,
    LEAST_SIZE,
    MOST_MINUTES,
    MOST_SEED,
    MOST_SIZE,
    WORLDS,
    Setup,
    civs_of,
    is_bot,
    players_of,
)
from botalk.runtime import Society
from botalk.runtime.hooks import Budget
from botalk.runtime.values.freezing import whole_number
from botalk.stdlib import STANDARD_BOT
from botalk.worlds.rts.game import SetupError
from botalk.worlds.rts.model import BEHAVIOURS, DEFAULT_CIV

_Name: TypeAlias = str | os.PathLike[str]


class Match:
    """A match with `bot` as player 1; by default, ABot. The other arguments are the options of `botalk play`.

    Making one starts its game, which `close` or the end of a `with` block ends. Raises SetupError if it
    cannot be played, CompileError for a mistake in a bot, and TypeError for an argument of the wrong type.
    """

    def __init__(
        self,
        bot: _Name | None = None,
        *,
        world: str = ARENA,
        against: _Name | Iterable[_Name] = IDLE,
        allies: _Name | Iterable[_Name] = (),
        behaviour: str = BEHAVIOURS[0],
        map: str | None = None,
        size: int | None = None,
        seed: int = 0,
        civs: str | Iterable[str] = DEFAULT_CIV,
        minutes: float = DEFAULT_MINUTES,
        watch: bool = False,
        quiet: bool = False,
        allow_python: bool = False,
        budget: str | None = None,
    ) -> None:
        setup = self._setup = Setup(
            world=_text("world", world),
            against=_players("against", against),
            allies=_players("allies", allies),
            behaviour=_text("behaviour", behaviour),
            map=None if map is None else _text("map", map),
            size=None if size is None else _whole("size", size, LEAST_SIZE, MOST_SIZE),
            seed=_whole("seed", seed, 0, MOST_SEED),
            civs=tuple(civ for each in _one_or_many(civs) for civ in civs_of(_text("civs", each))),
            watch=bool(watch),
            budget=None if budget is None else _budget(_text("budget", budget)),
        )
        path = STANDARD_BOT if bot is None else Path(_name("bot", bot))
        _check(path, setup)
        try:
            loaded = MatchOptions(path, setup, _seconds(minutes), None, allow_python is True).load(traced=())
        except Untrusted as error:
            raise SetupError(f"{error.cause}; if you trust them, pass allow_python=True") from None
        self._seconds = loaded.seconds
        self._match = loaded.start(Notes(quiet))
        # For one that is dropped, or is still open when Python exits.
        weakref.finalize(self, self._match.game.close)
        self._turns = 0
        self._final: Result | None = None
        self._is_closed = False

    @property
    def over(self) -> bool:
        """Whether a team has won, the time is up, an agent has said `!Stop`, or it has been closed."""
        return self._is_closed or self._match.over or self.time >= self._seconds

    @property
    def time(self) -> float:
        """Game time, in seconds."""
        return self._match.game.time

    @property
    def society(self) -> Society:
        """Player 1's agents, to look at or to tell between steps. Only the match may step it."""
        return self._match.sides[0].society

    def step(self) -> None:
        """Plays one turn. The last turn closes the match, and so does any exception, such as GameError."""
        if self.over:
            raise RuntimeError("this match is over")
        try:
            if self.society.turn != self._turns:
                raise RuntimeError("this match's society has been stepped by itself, so it cannot go on")
            self._turns += 1
            self._match.step()
        except BaseException:
            self.close()
            raise
        if self.over:
            self.close()

    def result(self) -> dict[str, Any]:
        """What `botalk play --json` would print if the match ended now. There is no replay until it does."""
        return deepcopy(self._final) or figures(self._match, self._setup)

    def close(self) -> None:
        """Ends the match and its game. It may be called again."""
        if not self._is_closed:
            self._is_closed = True
            self._final = finish(self._match, self._setup)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a match cannot be copied or pickled; the same arguments make one that plays alike")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _check(bot: Path, setup: Setup) -> None:
    """What the command line's own options see to."""
    if not bot.exists():
        raise SetupError(f"the bot {bot} does not exist")
    if setup.world not in WORLDS:
        raise SetupError(f"there is no world {setup.world!r}; there are {' and '.join(WORLDS)}")
    if setup.human is not None:
        raise SetupError("human can play only in `botalk play`")
    setup.check()
    if setup.behaviour != BEHAVIOURS[0] and not setup.petras:
        raise SetupError("behaviour is Petra's, and no Petra plays")


def _budget(text: str) -> Budget:
    try:
        return parse_budget(text)
    except ValueError as error:
        raise SetupError(str(error)) from None


def _one_or_many(given: object) -> Iterable[object]:
    return given if isinstance(given, Iterable) and not isinstance(given, str | bytes) else [given]


def _players(argument: str, given: object) -> tuple[str, ...]:
    return players_of(_name(argument, each) for each in _one_or_many(given))


def _name(argument: str, given: object) -> str:
    if not isinstance(given, os.PathLike):
        return _text(argument, given)
    # A path is a bot's, even if it is spelled as a built-in player is.
    path = os.fsdecode(given)
    return path if is_bot(path) else f"./{path}"


def _text(argument: str, given: object) -> str:
    if not isinstance(given, str):
        raise TypeError(f"{argument} takes a string, not {given!r}")
    return given


def _whole(argument: str, given: object, least: int, most: int) -> int:
    number = None if isinstance(given, bool) else whole_number(given)
    if number is None:
        raise TypeError(f"{argument} takes a whole number, not {given!r}")
    if not least <= number <= most:
        raise SetupError(f"{argument} is from {least} to {most}, not {number}")
    return number


def _seconds(minutes: object) -> float:
    if isinstance(minutes, bool) or not isinstance(minutes, Real):
        raise TypeError(f"minutes takes a number, not {minutes!r}")
    if minutes <= 0 or not minutes <= MOST_MINUTES:
        raise SetupError(f"minutes is more than 0 and at most {MOST_MINUTES}, not {minutes}")
    return round(float(minutes) * 60, 3)
