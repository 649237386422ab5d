"""`botalk repl`."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import cast

import click

from botalk.cli import status
from botalk.cli.display.streams import note, show_errors
from botalk.cli.display.world import Printer, RelayingWorld
from botalk.cli.options.helpers import allow_python_option
from botalk.cli.options.outputs import check_replaceable, is_named_like_a_program
from botalk.cli.options.saving import resume_option
from botalk.cli.options.society import LoadedSociety, SocietyOptions, check_resuming
from botalk.cli.options.worlds import WorldOptions, world_options
from botalk.compiler.errors import CompileError
from botalk.debugging.repl.reading import carry_out, piped_lines
from botalk.debugging.repl.session import Refused, Session
from botalk.loading import loads
from botalk.runtime import FaultReport, Module, SaveError, World
from botalk.runtime.interactive import InteractiveSociety
from botalk.runtime.saving import write_save
from botalk.worlds.guarded import GuardedWorld, WorldError


@click.command(
    epilog="""\b
Examples:
  botalk repl
  botalk repl captain.bt soldier.bt:5
  botalk repl miner.bt --world grid
  botalk repl --resume camp.save
  echo 'Belief:Stock' | botalk repl steward.bt"""
)
@click.argument("members", metavar="[FILE[:COUNT]]...", nargs=-1)
@click.option("--seed", metavar="S", type=int, default=0, show_default=True, help="Seeds the random numbers.")
@world_options
@resume_option
@allow_python_option("a resumed run")
def command(
    members: tuple[str, ...], seed: int, world: WorldOptions, resume: Path | None, allow_python: bool
) -> int:
    """Evaluate Botalk inside living agents, give them plans and rules, step turns and go back.

    The agents are those that `botalk run` would have, after their first turn; with no FILE, there is one
    empty agent. :help lists the commands. Piped lines are read with no prompt, and then the exit status is 1
    if one had an error or a fault was not handled.
    """
    if resume is not None:
        check_resuming(members)
    loaded = SocietyOptions(members, None, seed, resume, allow_python, world).load(traced=False)
    screen = _Screen(replace(loaded, turns=None))
    session = Session(screen)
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


class _Screen:
    def __init__(self, loaded: LoadedSociety) -> None:
        self._loaded = loaded
        self.has_failed = False
        # One for each input, so that a fault is shown again when it is asked for again.
        self._printer = Printer()
        self._is_silenced = False
        helpers = loaded.import_helpers()
        helpers.record()
        self._relaying = RelayingWorld(self._relay, helpers)
        self.world: World = self._relaying

    def _relay(self, relayed: tuple[int, str | FaultReport]) -> None:
        if not self._is_silenced:
            self._printer.show(relayed[1])

    @property
    def chosen(self) -> GuardedWorld | None:
        return self._relaying.chosen

    def start(self) -> InteractiveSociety:
        loaded = self._loaded
        society = loaded.start_as(InteractiveSociety, self._relaying)
        if loaded.saved is None:
            if not society.agents:
                society.add(self._empty_module)
            society.step()
        return society

    @cached_property
    def _empty_module(self) -> Module:
        """In a grid its agent has a body, to walk about with."""
        is_grid = self._loaded.world is not None and self._loaded.world.grid is not None
        return loads("Agent: Repl" + " Uses: Grid" * is_grid)

    @contextmanager
    def silenced(self) -> Iterator[None]:
        self._is_silenced = True
        try:
            yield
        finally:
            self._is_silenced = False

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
        if self.chosen and (obstacle := self.chosen.obstacle_to_saving()):
            raise SaveError(obstacle)
        try:
            write_save(path, self._loaded.content(society, self._relaying, {}))
        except WorldError as error:
            raise SaveError(str(error)) from None

    def end_input(self) -> None:
        self._printer.note_faults_not_shown()
        self.has_failed |= self._printer.faults.counts.total() > 0
        self._printer = Printer()
        sys.stdout.flush()
