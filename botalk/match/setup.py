"""What a match is to be, and starting its game."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from botalk.match.bot import Bot, load_bot
from botalk.worlds.rts.game import Game, SetupError

if TYPE_CHECKING:
    from botalk.worlds.zeroad.settings import MatchSettings

IDLE = "idle"
BASELINE = "baseline"
ARENA = "arena"
WORLDS = (ARENA, "0ad")
MOST_MINUTES = 1440
_PETRA = re.compile(r"petra:([0-5])")


@dataclass(frozen=True)
class Setup:
    world: str = ARENA
    # IDLE, a world's own AI, or the path of a bot.
    against: str = IDLE
    # None for the world's own default.
    map: str | None = None
    size: int | None = None
    seed: int = 0
    civs: tuple[str, str] = ("athen", "athen")
    watch: bool = False
    # The host and port of a game to join, in place of starting one.
    connect: tuple[str, int] | None = None

    @property
    def petra(self) -> int | None:
        level = _PETRA.fullmatch(self.against)
        return int(level[1]) if level else None

    def check(self) -> None:
        """Raises SetupError for what only the other world has."""
        if self.world != ARENA:
            if self.against == BASELINE:
                raise SetupError("baseline plays only in the arena. 0 A.D. has petra:0 to petra:5.")
            return
        for asked, what, instead in (
            (self.against.partition(":")[0] == "petra", "Petra", "The arena's own opponent is baseline."),
            (self.watch, "--watch", "To see a match in the arena, use --report FILE.html."),
            (self.connect is not None, "--connect", "The arena has no running game to join."),
            (self.size is not None, "--size", "The arena's maps have one size."),
            (set(self.civs) != {"athen"}, "a choice of civilisations", "The arena has only athen."),
        ):
            if asked:
                raise SetupError(f"{what} needs --world 0ad. {instead}")
        if self.map is not None:
            from botalk.worlds.arena.maps import check_map

            check_map(self.map)

    def opponent(self, *, traced: bool = False) -> Bot | None:
        """The bot of player 2, if it is one."""
        self.check()
        if self.against in (IDLE, BASELINE) or self.petra is not None:
            return None
        if self.against.partition(":")[0] == "petra":
            raise SetupError("Petra's levels are petra:0 (Sandbox) to petra:5 (Very hard); petra:3 is Medium")
        if not Path(self.against).exists():
            own = BASELINE if self.world == ARENA else "petra:0 to petra:5"
            raise SetupError(f"the opponent {self.against} is not idle, {own}, or the path of a bot")
        return load_bot(Path(self.against), traced=traced)

    def start(self, bots: list[int]) -> Game:
        """`bots` are the players that agents will play. Raises SetupError."""
        self.check()
        return self._arena() if self.world == ARENA else self._zeroad(bots)

    def _arena(self) -> Game:
        from botalk.worlds.arena.game import Arena
        from botalk.worlds.arena.maps import MAPS

        return Arena(self.map or MAPS[0], self.seed, [2] if self.against == BASELINE else [])

    def _zeroad(self, bots: list[int]) -> Game:
        from botalk.worlds.zeroad.game import connect, launch

        if self.connect is not None:
            if self.petra is not None:
                raise SetupError(
                    f"{self.against} cannot go with --connect: the running game has settled its AI"
                )
            return connect(*self.connect, bots)
        return launch(self.zeroad_settings(), bots, window=self.watch)

    def zeroad_settings(self) -> "MatchSettings":
        from botalk.worlds.zeroad.settings import MatchSettings

        default = MatchSettings()
        return MatchSettings(
            self.map or default.map, self.seed, self.civs, self.size or default.size, self.petra
        )
