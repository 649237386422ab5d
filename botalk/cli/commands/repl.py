"""`botalk repl`."""

import io
import os
import sys
from pathlib import Path
from typing import cast

import click

from botalk.cli import status
from botalk.cli.display.streams import note, show_errors
from botalk.cli.display.world import Printer, RelayingWorld
from botalk.cli.options.agents import Agents
from botalk.cli.options.helpers import allow_python_option
from botalk.cli.options.outputs import check_replaceable, is_named_like_a_program
from botalk.cli.options.saved import SavedCommand
from botalk.cli.options.saving import resume_option
from botalk.cli.options.society import check_resuming
from botalk.compiler.errors import CompileError
from botalk.debugging.repl.reading import carry_out, piped_lines
from botalk.debugging.repl.session import Refused, Session
from botalk.loading import loads
from botalk.runtime import World
from botalk.runtime.errors import reading_save
from botalk.runtime.interactive import InteractiveSociety
from botalk.runtime.saving import Snapshot, read_save, society_content, write_save


@click.command(
    epilog="""\b
Examples:
  botalk repl
  botalk repl captain.bt soldier.bt:5
  botalk repl --resume camp.save
  echo 'Belief:Stock' | botalk repl steward.bt"""
)
@click.argument("members", metavar="[FILE[:COUNT]]...", nargs=-1)
@click.option("--seed", metavar="S", type=int, default=0, show_default=True, help="Seeds the random numbers.")
@resume_option
@allow_python_option("a resumed run")
def command(members: tuple[str, ...], seed: int, resume: Path | None, allow_python: bool) -> int:
    """Evaluate Botalk inside living agents, give them plans and rules, step turns and go back.

    The agents are those that `botalk run` would have, after their first turn; with no FILE, there is one
    empty agent. :help lists the commands. Piped lines are read with no prompt, and then the exit status is 1
    if one had an error or a fault was not handled.
    """
    if resume is None:
        agents = Agents(members, traced=False)
        screen = _Screen(agents)
        society = _begun(agents, seed, screen.world)
    else:
        check_resuming(members)
        agents, snapshot = _saved(resume, allow_python)
        screen = _Screen(agents)
        with reading_save(resume):
            society = InteractiveSociety.from_snapshot(snapshot, screen.world)
    session = Session(society, screen)
    screen.end_input()
    if sys.stdin is None:
        raise status.Refusal("standard input is closed")
    if sys.stdin.isatty() and sys.stdout.isatty():
        from botalk.debugging.repl.prompting import converse

        note("Type Botalk, or :help. Tab completes, and Ctrl-D leaves.")
        converse(session)
        return status.FINE
    if os.name == "posix":
        # Else a pause in the writing would be taken for the end.
        os.set_blocking(sys.stdin.fileno(), True)
    carry_out(session, piped_lines(cast(io.BufferedReader, sys.stdin.buffer)))
    return status.FAILED if screen.has_failed else status.FINE


def _saved(file: Path, allow_python: bool) -> tuple[Agents, Snapshot]:
    content = read_save(file)
    with reading_save(file):
        return Agents.restored(content, traced=False, allow_python=allow_python)[:2]


def _begun(agents: Agents, seed: int, world: World) -> InteractiveSociety:
    society = InteractiveSociety(world, seed=seed)
    if agents.members:
        agents.join(society)
    else:
        society.add(loads("Agent: Repl"))
    society.step()
    return society


class _Screen:
    def __init__(self, agents: Agents) -> None:
        self._agents = agents
        self.has_failed = False
        # One for each input, so that a fault is shown again when it is asked for again.
        self._printer = Printer()
        helpers = agents.import_helpers()
        helpers.record()
        self.world: World = RelayingWorld(lambda relayed: self._printer.show(relayed[1]), helpers)

    def show(self, line: str) -> None:
        self._printer.show(f"{line}\n")

    def note(self, line: str) -> None:
        note(line)

    def fail(self, error: CompileError | Refused) -> None:
        self.has_failed = True
        if isinstance(error, Refused):
            note(f"error: {error}")
        else:
            sys.stdout.flush()
            show_errors(error)

    def save(self, society: InteractiveSociety, path: Path) -> None:
        if is_named_like_a_program(path):
            raise Refused(f"`:save` will not write {path}, which is named like a program")
        try:
            check_replaceable(path)
        except status.Refusal as refusal:
            raise Refused(str(refusal)) from None
        command = SavedCommand(helpers=self._agents.saved_helpers())
        write_save(path, society_content(society.snapshot()) | command.content())

    def end_input(self) -> None:
        self._printer.note_faults_not_shown()
        self.has_failed |= self._printer.faults.counts.total() > 0
        self._printer = Printer()
        sys.stdout.flush()
