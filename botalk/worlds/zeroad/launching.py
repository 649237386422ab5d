"""The three ways into a match of the real game: starting one, resuming one and joining one."""

import os
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress

from botalk.worlds.rts.game import GameError, SetupError
from botalk.worlds.zeroad.client import Client
from botalk.worlds.zeroad.game import ZeroAD
from botalk.worlds.zeroad.installation import SETTING, find_installation
from botalk.worlds.zeroad.process import LOOPBACK, GameProcess
from botalk.worlds.zeroad.releases import release_number
from botalk.worlds.zeroad.saved import SavedZeroAD
from botalk.worlds.zeroad.seats import viewer
from botalk.worlds.zeroad.settings import MatchSettings, game_attributes
from botalk.worlds.zeroad.window import Window
from botalk.worlds.zeroad.window_mod import WindowMatch

LOADING_SECONDS = 300
_TIMEOUT_VARIABLE = "BOTALK_0AD_TIMEOUT"


def answer_timeout() -> float:
    setting = os.environ.get(_TIMEOUT_VARIABLE, "60")
    with suppress(ValueError):
        if 0 < float(setting) < 1e6:
            return float(setting)
    raise SetupError(f"{_TIMEOUT_VARIABLE} must be a number of seconds, not {setting!r}")


def launch(settings: MatchSettings, bots: Sequence[int], *, window: bool = False) -> ZeroAD:
    installation = find_installation()
    attributes = game_attributes(installation, settings)
    timeout = answer_timeout()
    process = GameProcess(
        installation, window=WindowMatch(attributes, viewer(settings.seats)) if window else None
    )
    try:
        client = Client(LOOPBACK, process.port, LOADING_SECONDS, process.exit_reason)
        if window:
            # A window may stand still for any time, as when it is dragged.
            client.timeout, client.is_worth_waiting = None, process.is_listening
        else:
            client.reset(attributes | {"matchID": process.match_id})
        game = ZeroAD(client, bots, process)
        if window:
            game.window = Window(client, process)
        else:
            client.timeout = timeout
    except BaseException as error:
        process.discard()
        if isinstance(error, GameError):
            raise SetupError(f"the match did not start. {error}") from error
        raise
    return game


def resume(
    settings: MatchSettings,
    bots: Sequence[int],
    saved: SavedZeroAD,
    progress: Callable[[float], None],
    *,
    window: bool,
) -> ZeroAD:
    """Starts the game, and plays the saved turns again. Raises SetupError or GameError."""
    _check_release(saved)
    game = launch(settings, bots, window=window)
    try:
        with game.window.hurrying() if game.window else nullcontext():
            game.catch_up(saved, progress)
    except BaseException:
        # With no replay: this is no match of its own.
        if game.process is not None:
            game.process.discard()
        raise
    return game


def _check_release(saved: SavedZeroAD) -> None:
    installed = find_installation()
    if release_number(saved.release) != installed.number:
        raise SetupError(
            f"this match was saved with 0 A.D. {saved.release}, and cannot go on in {installed.version}, "
            f"whose rules differ. Set {SETTING} to that release's program."
        )


def connect(host: str, port: int, bots: Sequence[int]) -> ZeroAD:
    """Joins the match that a game started with `--rl-interface` is in. It is left running afterwards."""
    try:
        return ZeroAD(Client(host, port, answer_timeout(), lambda: None), bots, None)
    except GameError as error:
        raise SetupError(f"cannot join a game at {host}:{port}. {error}") from error
