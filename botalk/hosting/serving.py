"""Serving a folder's world until a signal ends it."""

import asyncio
import logging
import os
import resource
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from ipaddress import ip_address
from pathlib import Path

import portalocker
from aiohttp import web
from msgspec.structs import replace

from botalk.collector import collect_seldom
from botalk.hosting.answers import PATIENCE_SECONDS, answering
from botalk.hosting.contest import Contest
from botalk.hosting.keeper import Keeper
from botalk.hosting.member_routes import MemberRoutes
from botalk.hosting.public_routes import PublicRoutes
from botalk.hosting.store import Store, StoreError
from botalk.hosting.upload import MOST_BYTES
from botalk.worlds.grid.settings import FILE_NAME, Settings
from botalk.worlds.rts.game import SetupError

_LOCK_NAME = "world.lock"
_OPEN_FILES = 10_000
Tell = Callable[[str], None]


def serve(folder: Path, settings: Settings, address: str, port: int, tell: Tell) -> int:
    """Gives the number of the signal that ended it. Raises SetupError or StoreError."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(_OPEN_FILES, hard)), hard))
    if os.environ.get("BOTALK_DEBUG") != "1":
        # They log a traceback for each request that is not HTTP, and each pipe that a worker leaves.
        for library in ("aiohttp", "asyncio"):
            logging.getLogger(library).setLevel(logging.CRITICAL)
    collect_seldom()
    with _only_server(folder), closing(Store(folder)) as store, closing(Keeper(folder, tell)) as keeper:
        return asyncio.run(_serve(store, keeper, settings, address, port, tell))


@contextmanager
def _only_server(folder: Path) -> Iterator[None]:
    try:
        file = (folder / _LOCK_NAME).open("a")
    except OSError as error:
        raise SetupError(f"cannot write in {folder}: {error.strerror}") from error
    with file:
        try:
            portalocker.lock(file, portalocker.LOCK_EX | portalocker.LOCK_NB)
        except portalocker.AlreadyLocked:
            raise SetupError(f"another `botalk host` is already serving {folder}") from None
        yield


async def _serve(
    store: Store, keeper: Keeper, settings: Settings, address: str, port: int, tell: Tell
) -> int:
    contest = Contest(store, keeper, settings, tell)
    signals = _ending_on_signals(contest)
    application = web.Application(middlewares=[answering(tell)], client_max_size=MOST_BYTES)
    application.add_routes([*PublicRoutes(contest).table(), *MemberRoutes(contest).table()])
    runner = web.AppRunner(
        application,
        access_log=None,
        auto_decompress=False,
        keepalive_timeout=PATIENCE_SECONDS,
        shutdown_timeout=0.1,
    )
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, address, port).start()
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
            raise SetupError(f"cannot listen on port {port} of {address}: {cause}") from error
        _announce(contest, store, settings, runner.addresses[0][:2], tell)
        await contest.run()
    finally:
        await runner.cleanup()
    if not keeper.is_failing:
        tell(f"Stored turn {contest.grid.state.turn:,} of round {contest.round.number}.")
    return signals[0]


def _ending_on_signals(contest: Contest) -> list[int]:
    came: list[int] = []

    def end(number: int) -> None:
        came.append(number)
        contest.end()

    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is not signal.SIG_IGN:
            asyncio.get_running_loop().add_signal_handler(number, end, number)
    return came


def _announce(contest: Contest, store: Store, settings: Settings, bound: tuple[str, int], tell: Tell) -> None:
    address, port = ip_address(bound[0]), bound[1]
    name = (
        socket.gethostname()
        if address.is_unspecified
        else f"[{address}]"
        if address.version == 6
        else address
    )
    url = f"http://{name}:{port}/"
    if store.control().url != url:
        # Only the links of new members need it, so a full disk need not keep the world from starting.
        with suppress(StoreError):
            store.set_url(url)
    where = f"Round {contest.round.number} is {contest.status}, after turn {contest.grid.state.turn:,}"
    tell(f"Serving {settings.name} at {url}. {where}. Ctrl-C ends.")
    if not address.is_loopback:
        tell("Warning: tokens and source cross the network in the clear. The manual shows a TLS proxy.")
    if replace(settings, host=contest.grid.settings.host) != contest.grid.settings:
        tell(f"{FILE_NAME} has changed. That takes effect with the next round.")
