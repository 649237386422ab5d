"""A worker: `python -m botalk.hosting.worker MEGABYTES`. It answers the host until its input ends."""

import os
import resource
import signal
import sys
import time

import msgspec

from botalk.collector import collect_seldom
from botalk.hosting.limits import CHECK_SECONDS, LOAD_SECONDS, STEP_SECONDS
from botalk.hosting.messages import (
    LENGTH,
    OUT_OF_MEMORY,
    Check,
    Load,
    Look,
    Play,
    Reply,
    Request,
    Save,
    Start,
    framed,
)
from botalk.hosting.worker.compiling import findings_of
from botalk.hosting.worker.society import MemberSociety

_SECONDS = {Check: CHECK_SECONDS, Start: LOAD_SECONDS, Load: LOAD_SECONDS}


def _limit(kind: int, most: int) -> None:
    _, hard = resource.getrlimit(kind)
    resource.setrlimit(kind, (most if hard == resource.RLIM_INFINITY else min(most, hard), hard))


def _serve() -> None:
    # Copies, so that nothing else that reads or prints, Prolog included, can touch the pipes.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    decoder = msgspec.msgpack.Decoder(Request)
    society: MemberSociety
    while header := requests.read(LENGTH.size):
        request = decoder.decode(requests.read(*LENGTH.unpack(header)))
        # Its signal ends the process. RLIMIT_CPU would need the total so far, by a clock of the kernel's that
        # drifts from `process_time`.
        signal.setitimer(signal.ITIMER_PROF, _SECONDS.get(type(request), STEP_SECONDS))
        match request:
            case Check():
                reply = Reply(findings=findings_of(request.upload))
            case Start():
                society = MemberSociety(request)
                reply = society.reply()
            case Load():
                reply = society.load(request.upload)
            case Play():
                reply = society.play(request)
            case Save():
                reply = Reply(minds=society.saved())
            case Look():
                reply = Reply(mind=society.mind(request.agent))
        reply.cpu_seconds = time.process_time()
        replies.write(framed(reply))
        replies.flush()


if __name__ == "__main__":
    _limit(resource.RLIMIT_CORE, 0)
    _limit(resource.RLIMIT_DATA, int(sys.argv[1]) * 1_000_000)
    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    collect_seldom()
    try:
        _serve()
    except MemoryError:
        os._exit(OUT_OF_MEMORY)
    except (BrokenPipeError, msgspec.DecodeError):
        # The host was killed in the middle of a message.
        os._exit(0)
