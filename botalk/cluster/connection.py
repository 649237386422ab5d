"""Joining a Ray cluster, or starting a private one."""

import logging
import os
import secrets
import signal
import socket
import tempfile
import warnings
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, chdir, contextmanager
from functools import partial
from unittest.mock import patch

from botalk.cluster import LOCAL, ClusterError

_CONNECT_SECONDS = 5
_LONGEST_TEMP_PATH = 16
_QUIET = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_SCHEDULER_EVENTS": "0"}
# Despite its name, this keeps Ray on loopback everywhere. Ray reads it when it is imported.
LOOPBACK = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}


@contextmanager
def connected(address: str, cores: int) -> Iterator[None]:
    """`address` is HOST:PORT, or LOCAL for a private cluster of `cores` CPUs, which ends with this block."""
    with ExitStack() as stack:
        stack.enter_context(patch.dict(os.environ, _QUIET | _environment(address)))
        folder = stack.enter_context(_short_folder())
        import ray

        # Ray would print its nodes' troubles among the results.
        stack.enter_context(patch("ray._private.worker.print_to_stdstream"))
        # Ray's processes die with the thread that starts them, so this one lasts until after the shutdown.
        starter = stack.enter_context(ThreadPoolExecutor(1))
        stack.callback(ray.shutdown)
        init = partial(ray.init, address, log_to_driver=False, logging_level=logging.CRITICAL)
        try:
            # Workers import from the current folder first, where a compiled agent could hide a module.
            with chdir(folder), warnings.catch_warnings(action="ignore"):
                if address == LOCAL:
                    options = {"num_cpus": cores, "num_gpus": 0, "include_dashboard": False}
                    # Off the main thread, Ray sets no handler of SIGTERM that could cut its start short.
                    with without_dashboard(), _signals_deferred():
                        starter.submit(init, _temp_dir=folder, **options).result()
                else:
                    with _sigterm_restored():
                        init()
        except Exception as error:
            what = "start Ray" if address == LOCAL else f"join a Ray cluster at {address}"
            raise ClusterError(f"cannot {what}: {_first_line(error)}") from error
        yield


def _short_folder() -> tempfile.TemporaryDirectory[str]:
    """Ray keeps sockets far down in it, and a socket's whole path may have only about 100 bytes."""
    fits = len(os.fsencode(tempfile.gettempdir())) <= _LONGEST_TEMP_PATH or os.name != "posix"
    return tempfile.TemporaryDirectory(prefix="bt", dir=None if fits else "/tmp", ignore_cleanup_errors=True)


@contextmanager
def _signals_deferred() -> Iterator[None]:
    """Holds back signals, since `ray.shutdown` cannot end the processes of a start that was cut short."""
    held: list[int] = []
    numbers = [number for number in (signal.SIGINT, signal.SIGTERM) if callable(signal.getsignal(number))]
    handlers = [signal.signal(number, lambda caught, _: held.append(caught)) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, handlers, strict=True):
            signal.signal(number, handler)
        if held:
            signal.raise_signal(held[0])


@contextmanager
def _sigterm_restored() -> Iterator[None]:
    """`ray.init` sets a handler that calls sys.exit. This puts ours back, and passes on a signal it took."""
    handler = signal.getsignal(signal.SIGTERM)
    try:
        try:
            yield
        finally:
            signal.signal(signal.SIGTERM, handler)
    except SystemExit as stop:
        if stop.code == signal.SIGTERM:
            signal.raise_signal(signal.SIGTERM)
        raise


@contextmanager
def without_dashboard() -> Iterator[None]:
    """Ray starts the dashboard's process even when it is off, and that asks clouds' metadata servers."""
    with patch("ray._private.node.Node.start_api_server"):
        yield


def _environment(address: str) -> dict[str, str]:
    if address == LOCAL:
        # A token, since other users of this machine can reach loopback too.
        return LOOPBACK | {"RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN": secrets.token_hex(32)}
    host, _, port = address.rpartition(":")
    # Try the address first: if nothing is there, Ray would go on trying for minutes.
    try:
        with socket.create_connection((host.strip("[]"), int(port)), _CONNECT_SECONDS) as probe:
            return LOOPBACK if probe.getpeername()[0] in ("127.0.0.1", "::1") else {}
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise ClusterError(f"no Ray cluster answers at {address}: {cause}") from error


def cluster_cores() -> int:
    import ray

    return int(ray.cluster_resources().get("CPU", 0))


def _first_line(error: BaseException) -> str:
    return next((line for line in str(error).splitlines() if line.strip()), type(error).__name__)[:400]
