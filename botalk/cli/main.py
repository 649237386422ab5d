"""The `botalk` command: whatever happens, it ends in a short message and an exit status."""

import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from types import FrameType

from botalk.cli import status
from botalk.cli.display import streams
from botalk.cluster import ClusterError
from botalk.compiler.errors import ToolMissing


def main(arguments: Sequence[str] | None = None) -> int:
    interrupted = False

    def interrupt(_number: int, _frame: FrameType | None) -> None:
        nonlocal interrupted
        if interrupted:
            # A second Ctrl-C: the clean-up after the first is stuck, perhaps on a full pipe.
            os._exit(status.INTERRUPTED)
        interrupted = True
        raise KeyboardInterrupt

    # A shell starts a background job with SIGINT ignored, and it must stay ignored.
    listening = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    try:
        if listening:
            signal.signal(signal.SIGINT, interrupt)
        streams.prepare()
        from botalk.cli.verbs import dispatch

        result = dispatch(sys.argv[1:] if arguments is None else list(arguments))
        sys.stdout.flush()
        return result
    except (Exception, KeyboardInterrupt) as error:
        # Libraries wrap an interrupt in exceptions of their own.
        result, message = status_and_message(KeyboardInterrupt() if interrupted else error)
        streams.drop_unwritable()
        with suppress(OSError):
            if os.environ.get("BOTALK_DEBUG") == "1":
                sys.excepthook(type(error), error, error.__traceback__)
            if message:
                streams.note(f"botalk: {message}")
        streams.drop_unwritable()
        return result
    finally:
        if listening:
            signal.signal(signal.SIGINT, signal.default_int_handler)


def status_and_message(error: BaseException) -> tuple[int, str]:
    match error:
        case status.Terminated(number=number):
            return status.SIGNALLED + number, f"ended by {signal.Signals(number).name}"
        case KeyboardInterrupt():
            return status.INTERRUPTED, "interrupted"
        case BrokenPipeError():
            return status.CLOSED_PIPE, ""
        case OSError(strerror=str(), filename=None):
            return status.REFUSED, f"cannot write the output: {error.strerror}"
        case OSError(strerror=str()):
            return status.REFUSED, f"cannot read {error.filename}: {error.strerror}"
        case UnicodeEncodeError() if sys.getfilesystemencoding() != "utf-8":
            return status.REFUSED, f"this locale cannot spell the file name {error.object}; set PYTHONUTF8=1"
        case MemoryError():
            return status.REFUSED, "out of memory"
        case _ if _is_meant_for_the_user(error):
            return status.REFUSED, str(error)
        case _:
            cause = f"{type(error).__name__}: {error}"[:200]
            return status.REFUSED, f"internal error ({cause}). This is a bug; BOTALK_DEBUG=1 shows where."


def _is_meant_for_the_user(error: BaseException) -> bool:
    # Imported only after a failure, since several verbs need no runtime.
    from botalk.runtime import LoadError, SaveError
    from botalk.worlds.rts.game import GameError, SetupError

    return isinstance(
        error, status.Refusal | ToolMissing | ClusterError | LoadError | SaveError | SetupError | GameError
    )
