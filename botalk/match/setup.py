"""What a match is to be, and starting its game."""

import re
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from botalk.helpers.trust import refuse_untrusted
from botalk.match.bot import Bot, load_bot
from botalk.project import STANDARD_NAME
from botalk.runtime.hooks import Budget
from botalk.stdlib import STANDARD_BOT
from botalk.worlds.rts.game import Game, SetupError
from botalk.worlds.rts.model import BEHAVIOURS, DEFAULT_CIV, MOST_PLAYERS

if TYPE_CHECKING:
    from botalk.worlds.zeroad.settings import MatchSettings

IDLE = "idle"
BASELINE = "baseline"
HUMAN = "human"
ARENA = "arena"
WORLDS = (ARENA, "0ad")
MOST_MINUTES = 1440
MOST_SEED = 2**31 - 1
# Of a random map, in tiles.
LEAST_SIZE, MOST_SIZE = 128, 512
TEAM_JOINER = "+"
_PETRA = re.compile(r"petra:([0-5])")


def _is_petra(name: str) -> bool:
    return name.partition(":")[0] == "petra"


def _level(name: str) -> int | None:
    found = _PETRA.fullmatch(name)
    return int(found[1]) if found else None


def is_bot(name: str) -> bool:
    """Whether an opponent's or an ally's name is to be read as a path."""
    return name not in (IDLE, BASELINE, HUMAN) and not _is_petra(name)


def _path(name: str) -> Path:
    """`ABot` is the standard bot, unless something here has that name."""
    return STANDARD_BOT if name == STANDARD_NAME and not Path(name).exists() else Path(name)


def _home(bot: Bot) -> tuple[Path, str]:
    """Its folder and its file's name. A link to the file is another bot, with the helpers beside the link."""
    path = Path(bot.compiled.path)
    return path.parent.resolve(), path.name


def team_of(text: str) -> tuple[str, ...]:
    """The names in `A+B`. A path that exists is one bot, whatever is in it."""
    names = tuple(text.split(TEAM_JOINER))
    return names if all(names) and not Path(text).exists() else (text,)


def players_of(teams: Iterable[str]) -> tuple[str, ...]:
    return tuple(name for text in teams for name in team_of(text))


def civs_of(text: str) -> tuple[str, ...]:
    return tuple(text.removesuffix(",").split(","))


@dataclass(frozen=True)
class Setup:
    """Player 1 is a bot. Its opponents, who are one team, are players 2 and up, and its allies follow."""

    world: str = ARENA
    # Each is IDLE, HUMAN, a world's own AI, ABot, or the path of a bot.
    against: tuple[str, ...] = (IDLE,)
    # None for the world's own default.
    map: str | None = None
    size: int | None = None
    seed: int = 0
    # One for everybody, one for each team, or one for each player. RANDOM is drawn for each player.
    civs: tuple[str, ...] = (DEFAULT_CIV,)
    watch: bool = False
    # The host and port of a game to join, in place of starting one.
    connect: tuple[str, int] | None = None
    # Named as opponents are.
    allies: tuple[str, ...] = ()
    # Of every Petra.
    behaviour: str = BEHAVIOURS[0]
    # Of each bot.
    budget: Budget | None = None

    @property
    def others(self) -> dict[int, str]:
        """Who plays each player but the first."""
        return dict(enumerate((*self.against, *self.allies), 2))

    @property
    def players(self) -> range:
        return range(1, len(self.others) + 2)

    @property
    def human(self) -> int | None:
        """The player that the person plays, if any."""
        return next((player for player, name in self.others.items() if name == HUMAN), None)

    @property
    def petras(self) -> list[str]:
        return [*filter(_is_petra, self.others.values())]

    @property
    def window(self) -> bool:
        return self.watch or self.human is not None

    def team(self, player: int) -> int:
        return 2 if 2 <= player <= len(self.against) + 1 else 1

    def _role(self, player: int) -> str:
        return "ally" if self.team(player) == 1 else "opponent"

    def civ(self, player: int) -> str:
        if len(self.civs) == 1:
            return self.civs[0]
        return self.civs[(self.team(player) if len(self.civs) == 2 else player) - 1]

    def check(self) -> None:
        """Raises SetupError for a line-up that cannot play, and for what only the other world has."""
        self._check_lineup()
        if self.world == ARENA:
            self._check_arena()
        else:
            self._check_zeroad()

    def _check_lineup(self) -> None:
        count, names = len(self.players), list(self.others.values())
        if not self.against:
            raise SetupError("a match needs an opponent")
        if count > MOST_PLAYERS:
            raise SetupError(f"a match has at most {MOST_PLAYERS} players, and this one has {count}")
        if names.count(HUMAN) > 1:
            raise SetupError("only one player can be human")
        if len(self.civs) not in (1, 2, count):
            each = "" if count == 2 else ", one for each team,"
            raise SetupError(
                f"{len(self.civs)} civilisations are named for {count} players; "
                f"name one for all{each} or one for each player"
            )
        if self.behaviour not in BEHAVIOURS:
            raise SetupError(f"Petra has no behaviour {self.behaviour!r}. It has {', '.join(BEHAVIOURS)}.")

    def _check_arena(self) -> None:
        for asked, what, instead in (
            (len(self.players) > 2, "a match of more than two players", "The arena has room for two."),
            (self.petras, "Petra", "The arena's own opponent is baseline."),
            (self.behaviour != BEHAVIOURS[0], "--behaviour", "The arena has no Petra."),
            (self.human is not None, "a human player", "The arena has no window."),
            (self.watch, "--watch", "To see a match in the arena, use --report FILE.html."),
            (self.connect is not None, "--connect", "The arena has no running game to join."),
            (self.size is not None, "--size", "The arena's maps have one size."),
            (set(self.civs) - {DEFAULT_CIV}, "a choice of civilisations", "The arena has only athen."),
        ):
            if asked:
                raise SetupError(f"{what} needs --world 0ad. {instead}")
        if self.map is not None:
            from botalk.worlds.arena.maps import check_map

            check_map(self.map)

    def _check_zeroad(self) -> None:
        petras = self.petras
        if BASELINE in self.others.values():
            raise SetupError("baseline plays only in the arena. 0 A.D. has petra:0 to petra:5.")
        if None in map(_level, petras):
            raise SetupError("Petra's levels are petra:0 (Sandbox) to petra:5 (Very hard); petra:3 is Medium")
        if petras and self.connect is not None:
            raise SetupError(f"{petras[0]} cannot go with --connect: the running game has settled its AI")
        if self.human is not None and self.connect is not None:
            raise SetupError("human cannot go with --connect: the running game has settled who plays in it")

    def other_bots(
        self, traced: Container[int] = (), *, own: Bot | None = None, allow_python: bool = False
    ) -> dict[int, Bot]:
        """By player, all but the first. `traced` has the players whose bots are translated for tracing.

        Unless Python is allowed, it raises Untrusted for the helpers of any but the user's `own` bot.
        """
        self.check()
        paths = {player: name for player, name in self.others.items() if is_bot(name)}
        for player, name in paths.items():
            if not _path(name).exists():
                built_in = BASELINE if self.world == ARENA else "human, petra:0 to petra:5"
                raise SetupError(
                    f"the {self._role(player)} {name} is not idle, {built_in}, ABot, or the path of a bot"
                )
        bots = {player: load_bot(_path(name), traced=player in traced) for player, name in paths.items()}
        for player, bot in () if allow_python else bots.items():
            if own is None or _home(bot) != _home(own):
                refuse_untrusted(f"the {self._role(player)} {paths[player]}", bot.compiled.helpers)
        return bots

    def start(self, bots: list[int], names: Mapping[int, str] = {}) -> Game:
        """`bots` are the players that agents will play; a window shows `names`. Raises SetupError."""
        self.check()
        return self._arena() if self.world == ARENA else self._zeroad(bots, names)

    def _arena(self) -> Game:
        from botalk.worlds.arena.game import Arena
        from botalk.worlds.arena.maps import MAPS

        return Arena(self.map or MAPS[0], self.seed, [2] if BASELINE in self.against else [])

    def _zeroad(self, bots: list[int], names: Mapping[int, str]) -> Game:
        from botalk.worlds.zeroad.launching import connect, launch

        if self.connect is None:
            return launch(self.zeroad_settings(names), bots, window=self.window)
        game = connect(*self.connect, bots)
        for player in bots:
            found = game.players.get(player)
            if found is None or (found.team == 1) != (self.team(player) == 1):
                game.close()
                raise SetupError(
                    f"{self.others[player]} would be player {player}, an {self._role(player)} of player 1, "
                    "but the running game has no such player"
                )
        return game

    def zeroad_settings(self, names: Mapping[int, str] = {}) -> "MatchSettings":
        from botalk.worlds.zeroad.seats import Seat, default_size
        from botalk.worlds.zeroad.settings import MatchSettings

        seats = [Seat(1, self.civ(1))] + [
            Seat(self.team(player), self.civ(player), _level(name), self.behaviour, name == HUMAN)
            for player, name in self.others.items()
        ]
        seats = [replace(seat, name=names.get(player, "")) for player, seat in enumerate(seats, 1)]
        size = self.size or default_size(len(seats))
        return MatchSettings(self.map or MatchSettings().map, self.seed, tuple(seats), size)
