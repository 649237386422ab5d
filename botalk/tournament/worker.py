"""A process of the pool. It plays what it is sent until the connection closes, even by its parent's death."""

import signal
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from types import FrameType

from botalk.tournament.fixture import Fixture, Played, play
from botalk.tournament.pool import Failure
from botalk.worlds.rts.game import GameError, SetupError


def serve(connection: Connection) -> None:
    fixtures: SimpleQueue[Fixture] = SimpleQueue()

    def listen() -> None:
        try:
            with suppress(EOFError, OSError):
                while True:
                    fixtures.put(connection.recv())
        finally:
            # A signal, since the main thread may be waiting for a game.
            signal.pthread_kill(main_thread, signal.SIGTERM)

    main_thread = threading.get_ident()
    signal.signal(signal.SIGTERM, _leave)
    threading.Thread(target=listen, daemon=True).start()
    with suppress(OSError):
        while True:
            connection.send(outcome(fixtures.get()))


def _leave(number: int, _frame: FrameType | None) -> None:
    # A second signal must not cut the closing of the game short.
    signal.signal(number, lambda *_: None)
    sys.exit(128 + number)


def outcome(fixture: Fixture) -> Played | Failure:
    try:
        return play(fixture)
    except (GameError, SetupError) as error:
        return Failure(str(error))
    except Exception as error:
        return Failure(f"{type(error).__name__}: {error}"[:200])


if __name__ == "__main__":
    serve(Connection(int(sys.argv[1])))
