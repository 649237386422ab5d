"""A match in the real game."""

import os
import shutil
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import Any

import platformdirs

from botalk.worlds.rts import reasons
from botalk.worlds.rts.game import GameError, SetupError
from botalk.worlds.rts.model import RESOURCES, TURN_SECONDS, Order, Statistics, Template
from botalk.worlds.zeroad.client import Client
from botalk.worlds.zeroad.commands import player_commands
from botalk.worlds.zeroad.installation import find_installation
from botalk.worlds.zeroad.mirror import Mirror, by_resource, read_statistics, read_template
from botalk.worlds.zeroad.process import LOOPBACK, GameProcess
from botalk.worlds.zeroad.settings import MatchSettings, game_attributes

_LOADING_SECONDS = 300
_STATISTICS_SECONDS = 5
_TIMEOUT_VARIABLE = "BOTALK_0AD_TIMEOUT"
_LONGEST_QUEUE = 16


def _script(name: str) -> str:
    return files("botalk.worlds.zeroad").joinpath(name).read_text(encoding="utf-8")


class ZeroAD:
    """Made by `launch` or `connect`. `bots` lists the players that agents control."""

    def __init__(self, client: Client, bots: Sequence[int], process: GameProcess | None, paced: bool) -> None:
        self.client = client
        self.process = process
        self.mirror = Mirror()
        self.board, self.players = self.mirror.board, self.mirror.players
        self.time: float = 0
        self.over = False
        self.winner: int | None = None
        self._paced = paced
        self._next_turn = 0.0
        self._statistics: dict[int, Statistics] = {}
        self._replay: Path | None = None
        start = client.call(f"bots => ({_script('feed.js')})(({_script('describe.js')})(), bots)", bots)
        self.map_name: str = start["map"].removeprefix("maps/")
        self.size: float = start["size"]
        self.circular: bool = start["circular"]
        self._read(start["report"])

    def template(self, player: int, name: str) -> Template | None:
        templates = self.mirror.templates
        if (player, name) not in templates:
            found = self.client.call("botalk.template", player, name)
            templates[player, name] = found and read_template(name, found[0])
            if found and found[1]:
                self.players[player].available |= {name}
        return templates[player, name]

    def can_build(self, player: int, template: Template, x: float, z: float, angle: float) -> bool:
        return bool(self.client.call("botalk.canBuild", player, template.name, x, z, angle))

    def advance(self, orders: Sequence[Order]) -> None:
        if self._paced:
            time.sleep(max(0, self._next_turn - time.monotonic()))
            self._next_turn = time.monotonic() + TURN_SECONDS
        commands = [
            (order.player, command)
            for serial, order in enumerate(orders)
            for command in player_commands(order, serial, self.mirror)
        ]
        report = self.client.step(commands)
        if not isinstance(report, dict) or "moved" not in report:
            raise GameError("0 A.D. is no longer playing this match")
        for serial, resources in report["refused"]:
            self.board.refuse(orders[serial], self._why_refused(orders[serial], by_resource(resources)))
        self._read(report)

    def _why_refused(self, order: Order, resources: dict[str, float]) -> str:
        template = self.template(order.player, order.type)
        if template and any(
            template.cost[name] * max(1, order.count) > resources[name] for name in RESOURCES
        ):
            return reasons.RESOURCES
        if order.name == "Construct":
            return reasons.BLOCKED
        full = any(len(self.board.entities[each].queue or ()) >= _LONGEST_QUEUE for each in order.ids)
        return reasons.FULL if full else reasons.REQUIREMENTS

    def _read(self, report: dict[str, Any]) -> None:
        self.mirror.apply(report)
        self.time = report["time"] / 1000
        states = [player["state"] for player in report["players"]]
        self.over = states != ["active", "active"]
        if states.count("defeated") == 1:
            self.winner = 2 - states.index("defeated")
        if "statistics" in report:
            self._statistics = read_statistics(report["statistics"])

    def statistics(self) -> dict[int, Statistics]:
        if self.client.usable:
            # A short timeout, since the user may have pressed Ctrl-C because the game hangs.
            timeout, self.client.timeout = self.client.timeout, _STATISTICS_SECONDS
            with suppress(GameError):
                self._statistics = read_statistics(self.client.call("botalk.statistics"))
            self.client.timeout = timeout
        return self._statistics

    def close(self) -> Path | None:
        self.client.usable = False
        process, self.process = self.process, None
        if process is not None:
            try:
                self._replay = _keep_replay(process.stop())
            finally:
                process.discard()
        return self._replay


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


def _timeout() -> float:
    setting = os.environ.get(_TIMEOUT_VARIABLE, "60")
    with suppress(ValueError):
        if 0 < float(setting) < 1e6:
            return float(setting)
    raise SetupError(f"{_TIMEOUT_VARIABLE} must be a number of seconds, not {setting!r}")


def launch(settings: MatchSettings, bots: Sequence[int], *, window: bool = False) -> ZeroAD:
    installation = find_installation()
    attributes = game_attributes(installation, settings)
    timeout = _timeout()
    process = GameProcess(installation, window=window)
    try:
        client = Client(LOOPBACK, process.port, _LOADING_SECONDS, process.exit_reason)
        client.reset(attributes)
        game = ZeroAD(client, bots, process, paced=window)
    except BaseException as error:
        process.discard()
        if isinstance(error, GameError):
            raise SetupError(f"the match did not start. {error}") from error
        raise
    # Whoever watches may pause the game.
    client.timeout = None if window else timeout
    return game


def connect(host: str, port: int, bots: Sequence[int]) -> ZeroAD:
    """Joins the match that a game started with `--rl-interface` is in. It is left running afterwards."""
    try:
        return ZeroAD(Client(host, port, _timeout(), lambda: None), bots, None, paced=False)
    except GameError as error:
        raise SetupError(f"cannot join a game at {host}:{port}. {error}") from error
