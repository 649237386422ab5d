"""The game's process: started with a private home, and never left behind."""

import ctypes
import os
import re
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import weakref
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from botalk.worlds.rts.game import SetupError
from botalk.worlds.zeroad.installation import Installation
from botalk.worlds.zeroad.packaging import Package
from botalk.worlds.zeroad.window_mod import WindowMatch, prepared

LOOPBACK = "127.0.0.1"
_START_SECONDS = 180
# With no window, the engine insists on a map at start.
# This one loads quickly, and the real match replaces it.
_HEADLESS = (
    "--autostart-nonvisual",
    "-autostart=scenarios/combat_demo",
    "-autostart-disable-replay",
    "-quickstart",
    "-nosound",
)
_QUIET = (
    "-mod=public",
    "-conf=userreport.enabledversion:0",
    "-conf=profiler2.autoenable:false",
    "-conf=pauseonfocusloss:false",
    "-conf=windowed:true",
)
# After one, the game does not exit, but waits for a debugger.
_FAILED_ASSERTION = re.compile(r"^(.+)\nLocation: (.+)\n\nCall stack:", re.MULTILINE)
_SHUT_DOWN = b"TIMER| shutdown misc"
_PR_SET_PDEATHSIG = 1
# The game busy-waits while the agents think, and must not take their core when matches share a machine.
_NICENESS = 8


class GameProcess:
    def __init__(self, installation: Installation, *, window: WindowMatch | None = None) -> None:
        """With a window it loads that match by itself, and is ready when the match is on the screen."""
        self.version = installation.version
        self._package = installation.package
        if homes := self._package.homes():
            homes.mkdir(parents=True, exist_ok=True)
        self.home = Path(tempfile.mkdtemp(prefix="botalk-0ad-", dir=homes))
        # For the match's settings. It tells our replay from others, where games share a folder of them.
        self.match_id = secrets.token_hex(8).upper()
        self._running: list[subprocess.Popen[bytes]] = []
        undo = ExitStack()
        self._finalizer = weakref.finalize(self, undo.close)
        undo.callback(shutil.rmtree, self.home, ignore_errors=True)
        try:
            loaded = None
            if window:
                loaded = undo.enter_context(prepared(self._package, self.home, window, self.match_id))
            undo.callback(_end, self._running)
            self._start(loaded)
        except BaseException:
            self.discard()
            raise

    def _start(self, loaded: Path | None) -> None:
        """Only a game with a window has `loaded`, the file that appears when its match is ready."""
        options = process_options(self._package, self.home, niceness=0 if loaded else _NICENESS)
        self.port = _free_port()
        arguments = [*self._package.command(self.home), *_QUIET, f"--rl-interface={LOOPBACK}:{self.port}"]
        arguments += [] if loaded else _HEADLESS
        with (self.home / "output.txt").open("wb") as output:
            try:
                process: subprocess.Popen[bytes] = subprocess.Popen(arguments, stdout=output, **options)
            except OSError as error:
                raise SetupError(f"cannot run {arguments[0]}: {error.strerror}") from error
        self._running.append(process)
        deadline = time.monotonic() + _START_SECONDS
        while not self.is_listening():
            if failure := self._failure():
                raise SetupError(f"0 A.D. did not start: {failure}")
            if time.monotonic() > deadline:
                raise SetupError(f"0 A.D. did not open its interface within {_START_SECONDS} seconds")
            time.sleep(0.05)
        # A request while the map loads would crash it. Whoever tires of waiting can close the window.
        while loaded and not loaded.exists():
            if failure := self._failure():
                raise SetupError(f"the match did not start. 0 A.D. stopped: {failure}")
            time.sleep(0.05)

    def _failure(self) -> str | None:
        if self._running[0].poll() is not None:
            return self.exit_reason()
        assertion = _FAILED_ASSERTION.search(self._output())
        return assertion and f"{assertion[1][:300]}, in {assertion[2]}"

    @property
    def pid(self) -> int:
        return self._running[0].pid

    def is_listening(self) -> bool:
        # Alpha 26 leaves its port open when it shuts down.
        if _SHUT_DOWN in (self.home / "output.txt").read_bytes():
            return False
        with socket.socket() as probe:
            return probe.connect_ex((LOOPBACK, self.port)) == 0

    def was_quit(self) -> bool:
        """Whether its user has ended it. If it was quit in the middle of a request, it never exits."""
        return not self.is_listening() and (self.exit_reason() is None or self._running[0].returncode == 0)

    def exit_reason(self) -> str | None:
        """How it ended, with the last error that it printed; None if it still runs a moment from now."""
        try:
            status = self._running[0].wait(1)
        except subprocess.TimeoutExpired:
            return None
        how = (
            f"it was ended by {signal.Signals(-status).name}"
            if status < 0
            else f"it exited with status {status}"
        )
        # A failure to start, such as a missing library, has no line that begins with ERROR.
        errors = self.errors() or (self._output().strip().splitlines() if status > 0 else [])
        return f"{how}, after: {errors[-1][:300]}" if errors else how

    def errors(self) -> list[str]:
        return [line for line in self._output().splitlines() if line.startswith("ERROR")]

    def _output(self) -> str:
        return (self.home / "output.txt").read_text(encoding="utf-8", errors="replace")

    def stop(self) -> Path | None:
        """Ends the process. Gives the replay of the match `match_id`, which lasts until `discard`."""
        _end(self._running)
        for replay in sorted(self._package.replays(self.home).rglob("commands.txt"), reverse=True):
            with replay.open("rb") as lines:
                if self.match_id.encode() in lines.readline():
                    return replay
        return None

    def discard(self) -> None:
        self._finalizer()


def process_options(package: Package, home: Path, *, niceness: int = _NICENESS) -> dict[str, Any]:
    options: dict[str, Any] = {
        "env": package.environment(home),
        "cwd": home,
        "stdin": subprocess.DEVNULL,
        "stderr": subprocess.STDOUT,
        # Ctrl-C must not reach the game: we still want its statistics.
        "start_new_session": True,
    }
    if sys.platform == "win32":
        options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
    elif os.geteuid() == 0:
        import pwd

        # The game refuses to run as root.
        nobody = pwd.getpwnam("nobody")
        for path in home, *home.rglob("*"):
            os.chown(path, nobody.pw_uid, nobody.pw_gid)
        options.update(user=nobody.pw_uid, group=nobody.pw_gid, extra_groups=[])
    if sys.platform == "linux":
        # X11 would look for its key in the private home. The game stops at once if it lacks the locale.
        options["env"] = {
            "XAUTHORITY": str(Path.home() / ".Xauthority"),
            **options["env"],
            "LC_ALL": "C.UTF-8",
        }
        # The kernel kills the game if this process dies, even by SIGKILL.
        prctl = ctypes.CDLL(None).prctl
        options["preexec_fn"] = lambda: (prctl(_PR_SET_PDEATHSIG, signal.SIGKILL), os.nice(niceness))
    return options


def _free_port() -> int:
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        port: int = probe.getsockname()[1]
        return port


def _end(running: list[subprocess.Popen[bytes]]) -> None:
    # SIGKILL at once: the game has no orderly shutdown, and ignores other signals when it hangs.
    for process in running:
        if sys.platform != "win32" and process.poll() is None:
            # The whole process group, since a failed assertion opens a dialogue in a process of its own.
            os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
