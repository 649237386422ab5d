"""Takes the editor's requests one at a time, and answers each, even if it is wrong or the adapter is.

A thread reads the input, and the session's threads run the program. They only add jobs to one queue.
"""

import json
import threading
from collections.abc import Callable
from contextlib import closing, redirect_stderr, redirect_stdout, suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, BinaryIO, TextIO, cast

from botalk.debugging.adapter.arguments import Refusal
from botalk.debugging.adapter.launching import Launcher
from botalk.debugging.adapter.output import OutputStream
from botalk.debugging.adapter.requests import Adapter
from botalk.debugging.adapter.transport import FramingError, Sender, bodies
from botalk.debugging.evaluating import EvaluationError

Job = Callable[[], None]
_SECONDS_TO_NOTICE_A_SIGNAL = 0.1


def serve(
    incoming: BinaryIO, outgoing: BinaryIO, launcher: Launcher, is_signalled: Callable[[], bool]
) -> None:
    """Ends the program and returns, on a disconnect, a signal or the end of input. Raises FramingError."""
    sender = Sender(outgoing)
    jobs: SimpleQueue[Job] = SimpleQueue()
    adapter = Adapter(sender, launcher, jobs.put)

    def fail(error: FramingError) -> None:
        raise error

    def read() -> None:
        try:
            with suppress(OSError):
                for body in bodies(incoming):
                    jobs.put(partial(_answer, body, adapter, sender, launcher))
            jobs.put(adapter.leave)
        except FramingError as error:
            jobs.put(partial(fail, error))

    threading.Thread(target=read, name="requests", daemon=True).start()
    out, errors = (cast(TextIO, OutputStream(sender, name)) for name in ("stdout", "stderr"))
    with redirect_stdout(out), redirect_stderr(errors), closing(adapter):
        while not (adapter.has_left or is_signalled()):
            with suppress(Empty):
                jobs.get(timeout=_SECONDS_TO_NOTICE_A_SIGNAL)()


def _answer(body: bytes, adapter: Adapter, sender: Sender, launcher: Launcher) -> None:
    message: Any = None
    with suppress(ValueError, RecursionError):
        message = json.loads(body)
    match message:
        case {"type": "request", "seq": int(number), "command": str(command)}:
            try:
                result = adapter.handle(command, message.get("arguments"))
            except (Refusal, EvaluationError) as error:
                sender.respond(number, command, success=False, message=str(error), body={})
            except Exception as error:
                sender.respond(number, command, success=False, message=launcher.explain(error)[1], body={})
            else:
                sender.respond(number, command, success=True, body=result or {})
            adapter.follow_up()
        case _:
            sender.event("output", category="console", output="A message that is no request was ignored.\n")
