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
_PATIENCE_SETTING = "BOTALK_0AD_TIMEOUT"
_LONGEST_QUEUE = 16


def _script(name: str) -> str:
    return files("botalk.worlds.zeroad").joinpath(name).read_text(encoding="utf-8")


class ZeroAD:
    """Made by `launch` or `connect`. `bots` are the players whose own facts agents will read."""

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
            # Ctrl-C may have been pressed because the game hangs.
            patience, self.client.patience = self.client.patience, _STATISTICS_SECONDS
            with suppress(GameError):
                self._statistics = read_statistics(self.client.call("botalk.statistics"))
            self.client.patience = patience
        return self._statistics

    def close(self) -> Path | None:
        self.client.usable = False
        process, self.process = self.process, None
        if process is not None:
            try:
                self._replay = _kept(process.stop())
            finally:
                process.discard()
        return self._replay


def _kept(replay: Path | None) -> Path | None:
    """A copy that outlives the game's private home; None if there is nowhere to keep it."""
    if replay is None:
        return None
    folder = Path(os.environ.get("BOTALK_DATA_DIR") or platformdirs.user_data_path("botalk"), "replays")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        own = tempfile.mkdtemp(prefix=time.strftime("%Y-%m-%d_%H-%M-%S_"), dir=folder)
        return Path(shutil.copy(replay, own))
    except OSError:
        return None


def _patience() -> float:
    setting = os.environ.get(_PATIENCE_SETTING, "60")
    with suppress(ValueError):
        if 0 < float(setting) < 1e6:
            return float(setting)
    raise SetupError(f"{_PATIENCE_SETTING} must be a number of seconds, not {setting!r}")


def launch(settings: MatchSettings, bots: Sequence[int], *, window: bool = False) -> ZeroAD:
    installation = find_installation()
    attributes = game_attributes(installation, settings)
    patience = _patience()
    process = GameProcess(installation, window=window)
    try:
        client = Client(LOOPBACK, process.port, _LOADING_SECONDS, process.ending)
        client.reset(attributes)
        game = ZeroAD(client, bots, process, paced=window)
    except BaseException as error:
        process.discard()
        if isinstance(error, GameError):
            raise SetupError(f"the match did not start. {error}") from error
        raise
    # Whoever watches may pause the game.
    client.patience = None if window else patience
    return game


def connect(host: str, port: int, bots: Sequence[int]) -> ZeroAD:
    """Joins the match that a game started with `--rl-interface` is in. It is left running afterwards."""
    try:
        return ZeroAD(Client(host, port, _patience(), lambda: None), bots, None, paced=False)
    except GameError as error:
        raise SetupError(f"cannot join a game at {host}:{port}. {error}") from error
