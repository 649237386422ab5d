"""A launch with `noDebug`: the verb itself, in a process of its own, with all its options."""

import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from typing import IO

from botalk.debugging.adapter.transport import Sender

# How long it may take to save and clean up, once it has been asked to end.
_GRACE_SECONDS = 60


class PlainRun:
    """Another thread calls `ended`, once all its output has been sent."""

    def __init__(self, arguments: Sequence[str], sender: Sender, ended: Callable[["PlainRun"], None]) -> None:
        # Unbuffered, and with no code taken from the current folder.
        command = [sys.executable, "-u", "-P", "-m", "botalk", *arguments]
        self._process = process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )

        def relay(name: str, stream: IO[bytes]) -> None:
            with stream:
                for line in stream:
                    sender.event("output", category=name, output=line.decode(errors="replace"))

        def follow() -> None:
            assert process.stdout is not None
            errors = threading.Thread(target=relay, args=("stderr", process.stderr), daemon=True)
            errors.start()
            relay("stdout", process.stdout)
            errors.join()
            ended(self)

        threading.Thread(target=follow, daemon=True).start()

    @property
    def status(self) -> int:
        """As a shell gives it. This waits for the end."""
        status = self._process.wait()
        return 128 - status if status < 0 else status

    def terminate(self) -> None:
        """As Ctrl-C does, where that can be sent."""
        self._process.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)

    def close(self) -> None:
        self._process.terminate()
        try:
            self._process.wait(_GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
