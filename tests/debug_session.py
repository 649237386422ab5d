"""A debugger's `Session` on files, with no protocol between."""

from contextlib import contextmanager
from pathlib import Path

from command_line import PATIENCE

from botalk.cli.display.world import RelayingWorld
from botalk.cli.options.society import SocietyOptions
from botalk.debugging.debuggees import SocietyDebuggee
from botalk.debugging.replay.timeline import Spacing
from botalk.debugging.session import Session

EVERY_TURN = Spacing(seconds=0, costs=0)
ONLY_AT_THE_START = Spacing(seconds=1e9)


class Driven:
    """Each move waits for its stop."""

    def __init__(self, debuggee, spacing, output):
        self.output, self.logged = output, []
        self.session = Session(debuggee, lambda text, _place: self.logged.append(text), spacing)

    def __getattr__(self, move):
        return lambda *arguments: getattr(self.session, move)(*arguments).result(PATIENCE)

    def break_at(self, *breakpoints):
        return self.session.set_breakpoints("all", breakpoints)

    def value(self, text, agent=None):
        stop = self.session.stop
        if agent is not None:
            return self.session.evaluate(text, self.session.agents()[agent])
        return self.session.evaluate(text, stop.agent, *stop.frames[:1])


@contextmanager
def debugging(*members, turns=100, seed=0, spacing=EVERY_TURN):
    """As `botalk run` would run them."""
    loaded, output = SocietyOptions(tuple(map(str, members)), turns, seed, None).load(traced=True), []
    debuggee = SocietyDebuggee(
        loaded.agents.modules,
        loaded.start,
        RelayingWorld,
        lambda said: output.append(str(said).rstrip("\n")),
        lambda society: society.stopped or society.idle or society.turn == turns,
    )
    driven = Driven(debuggee, spacing, output)
    with driven.session:
        yield driven


def mark(stop):
    """The comment that ends the line of a stop."""
    file, line = stop.frames[0].place
    return Path(file).read_text().split("\n")[line - 1].partition("// ")[2]


def line_of(path, comment):
    return 1 + [line.partition("// ")[2] for line in Path(path).read_text().split("\n")].index(comment)
