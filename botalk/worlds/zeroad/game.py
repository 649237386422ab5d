"""A match in the real game."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from pathlib import Path
from typing import Any, Self

import platformdirs

from botalk.runtime import Fault
from botalk.worlds.rts import reasons
from botalk.worlds.rts.game import GameError, SetupError
from botalk.worlds.rts.model import Order, Statistics, Template
from botalk.worlds.rts.names import Names
from botalk.worlds.rts.passability import Grid, Passability
from botalk.worlds.rts.saved import redeliver, undelivered
from botalk.worlds.zeroad.client import Client
from botalk.worlds.zeroad.commands import player_commands
from botalk.worlds.zeroad.figures import by_resource
from botalk.worlds.zeroad.ground import Ground
from botalk.worlds.zeroad.mirror import Mirror, read_statistics, read_template
from botalk.worlds.zeroad.placement import can_place
from botalk.worlds.zeroad.process import GameProcess
from botalk.worlds.zeroad.refusals import why_refused
from botalk.worlds.zeroad.releases import RELEASES, Release, names_in, release_of
from botalk.worlds.zeroad.saved import Input, SavedZeroAD, fingerprint
from botalk.worlds.zeroad.scripts import feed
from botalk.worlds.zeroad.tape import Tape
from botalk.worlds.zeroad.victory import outcome
from botalk.worlds.zeroad.window import Window

_STATISTICS_SECONDS = 5
# A minute, so that a replay which has gone astray is soon found out.
_TURNS_BETWEEN_FINGERPRINTS = 300


def _joined_release(client: Client) -> Release:
    exists = "name => Engine.QueryInterface(SYSTEM_ENTITY, IID_TemplateManager).TemplateExists(name)"
    for release in reversed(RELEASES):
        if client.call(exists, release.marker):
            return release
    raise GameError(f"It is older than {RELEASES[0].title}.")


class ZeroAD:
    """Made by launching.py. `bots` lists the players that agents control."""

    missing_orders: tuple[str, ...] = ()

    def __init__(self, client: Client, bots: Sequence[int], process: GameProcess | None) -> None:
        self.client = client
        self.process = process
        self.version = process.version if process else ""
        self.release = release_of(self.version) if process else _joined_release(client)
        self.mirror = Mirror()
        self.board, self.players = self.mirror.board, self.mirror.players
        self.time: float = 0
        self.over = False
        self.winner: int | None = None
        self.window: Window | None = None
        self._statistics: dict[int, Statistics] = {}
        self._replay: Path | None = None
        self._turn = 0
        # See SavedZeroAD.
        self._inputs: dict[int, Input] = {}
        self._fingerprints: dict[int, str] = {}
        # The templates that agents have asked for since the last turn.
        self._new_templates: list[tuple[int, str]] = []
        # Kept from the first checkpoint on, and shared by all copies.
        self._tape: Tape | None = None
        start = client.call(feed(), bots, self.release.for_scripts())
        self.map_name: str = start["map"].removeprefix("maps/")
        self.size: float = start["size"]
        # A short name is completed by trying several. Those that do not exist must not cost a request each.
        self._types = frozenset(start["types"])
        self.circular: bool = start["circular"]
        self.mirror.seat(start["report"]["players"], start["leaders"])
        self.ground = Ground(start["report"]["ground"])
        self._read(start["report"])

    def names(self, player: int) -> Names:
        return names_in(self.release, self.players[player].civ)

    def template(self, player: int, name: str) -> Template | None:
        templates = self.mirror.templates
        if (player, name) not in templates:
            if name not in self._types:
                return None
            found = self._ask("botalk.template", player, name)
            templates[player, name] = found and read_template(name, found[0])
            if found:
                self._new_templates.append((player, name))
            if found and found[1]:
                self.players[player].available |= {name}
        return templates[player, name]

    def can_build(self, player: int, template: Template, x: float, z: float, angle: float) -> bool:
        rules = template.placement
        return rules is not None and can_place(self.ground, self.mirror, player, rules, x, z, angle)

    def passability(self, way: str) -> Passability:
        return self.ground.terrain.passability[way]

    def explored(self, player: int) -> Grid:
        return self.ground.explored[player]

    def territory(self, x: float, z: float) -> int:
        return self.ground.territory(x, z)[0]

    def _ask(self, *question: Any) -> Any:
        """A function of feed.js and its arguments. Raises Fault if it is too late to ask."""
        if self._tape is None:
            return self.client.call(*question)
        return self._tape.answer(self._turn, question, lambda: self.client.call(*question))

    @contextmanager
    def looking(self) -> Iterator[None]:
        templates, new = dict(self.mirror.templates), list(self._new_templates)
        available = [(player, player.available) for player in self.players.values()]
        try:
            yield
        finally:
            self.mirror.templates, self._new_templates = templates, new
            for player, names in available:
                player.available = names

    def advance(self, orders: Sequence[Order]) -> None:
        commands = [
            (order.player, command)
            for serial, order in enumerate(orders)
            for command in player_commands(order, serial, self.mirror)
        ]
        report = self._play(commands)
        for serial, resources, busy in report["refused"]:
            order = orders[serial]
            self.board.refuse(
                order, reasons.NOT_READY if busy else why_refused(self, order, by_resource(resources))
            )
        self._read(report)

    def _play(self, commands: list[tuple[int, dict[str, Any]]]) -> Any:
        given, self._new_templates = Input(commands, self._new_templates), []
        if self._tape is None:
            report = self._send(given)
        else:
            report = self._tape.report(self._turn, given, lambda: self._send(given))
        if given.commands or given.templates:
            self._inputs[self._turn] = given
        self._turn += 1
        return report

    def _send(self, given: Input) -> Any:
        if given.templates:
            self.client.call("botalk.follow", given.templates)
        report = (self.window.play_turn if self.window else self.client.step)(given.commands)
        if not isinstance(report, dict) or "moved" not in report:
            raise GameError("0 A.D. is no longer playing this match")
        return report

    def _read(self, report: dict[str, Any]) -> None:
        self.mirror.apply(report)
        self.ground.apply(report["ground"])
        self.time = report["time"] / 1000
        self.over, self.winner = outcome(self.players.values(), report["players"])
        if "statistics" in report:
            self._statistics = read_statistics(report["statistics"])
        if self._turn % _TURNS_BETWEEN_FINGERPRINTS == 0:
            self._fingerprints[self._turn] = fingerprint(self.mirror)

    def refresh(self) -> None:
        """Between turns: takes in what a test's stagehand has changed."""
        report = "() => Engine.QueryInterface(SYSTEM_ENTITY, IID_AIInterface).GetFullRepresentation()"
        self._read(self.client.call(report))

    def statistics(self) -> dict[int, Statistics]:
        # A short timeout, since the user may have pressed Ctrl-C because the game hangs.
        timeout, self.client.timeout = self.client.timeout, _STATISTICS_SECONDS
        with suppress(GameError, Fault):
            self._statistics = read_statistics(self._ask("botalk.statistics"))
        self.client.timeout = timeout
        return self._statistics

    def water(self) -> list[list[bool]]:
        return list(self.ground.terrain.wet.tolist())

    def save(self) -> SavedZeroAD:
        fingerprints = self._fingerprints | {self._turn: fingerprint(self.mirror)}
        return SavedZeroAD(
            self.version, self._turn, dict(self._inputs), fingerprints, undelivered(self.board)
        )

    def catch_up(self, saved: SavedZeroAD, progress: Callable[[float], None]) -> None:
        """Brings a new game to where the saved one was, and tells `progress` the part that is done.

        Raises SetupError if it gets somewhere else.
        """
        while True:
            expected = saved.fingerprints.get(self._turn)
            if expected is not None and expected != fingerprint(self.mirror):
                raise SetupError(_why_astray(saved, self.version, self.time))
            if self._turn == saved.turns:
                break
            given = saved.inputs.get(self._turn, Input())
            for player, name in given.templates:
                self.template(player, name)
            self._read(self._play(given.commands))
            self.board.events.clear()
            progress(self._turn / saved.turns)
        redeliver(self.board, saved.undelivered)

    def checkpoint(self) -> Callable[[], "ZeroAD"]:
        if self._tape is None:
            self._tape = Tape(self._turn)
        kept = copy(self)
        return lambda: copy(kept)

    def __copy__(self) -> Self:
        made = object.__new__(type(self))
        mirror = copy(self.mirror)
        own = {
            name: copy(getattr(self, name))
            for name in ("ground", "_inputs", "_fingerprints", "_new_templates")
        }
        vars(made).update(vars(self), mirror=mirror, board=mirror.board, players=mirror.players, **own)
        return made

    def close(self) -> Path | None:
        self.client.usable = False
        process, self.process = self.process, None
        if process is not None:
            try:
                self._replay = _keep_replay(process.stop())
            finally:
                process.discard()
        return self._replay


def _why_astray(saved: SavedZeroAD, version: str, seconds: float) -> str:
    cause = (
        "The game or its map may have been changed, or someone gave orders in its window."
        if saved.release == version
        else f"It was saved with 0 A.D. {saved.release}, and this is {version}."
    )
    return (
        f"0 A.D. did not repeat the saved match: it differs after {seconds:g} seconds of game time. {cause}"
    )


def _keep_replay(replay: Path | None) -> Path | None:
    """Copies it out of the game's temporary home folder. None if it cannot be written."""
    if replay is None:
        return None
    folder = Path(os.environ.get("BOTALK_DATA_DIR") or platformdirs.user_data_path("botalk"), "replays")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        own = tempfile.mkdtemp(prefix=time.strftime("%Y-%m-%d_%H-%M-%S_"), dir=folder)
        return Path(shutil.copy(replay, own))
    except OSError:
        return None
