"""`--save` and `--resume`: what `run` and `play` share of them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import click

from botalk.cli import status
from botalk.cli.display.streams import losing_output, note
from botalk.cli.options.declaring import first_given, option_group
from botalk.cli.options.outputs import check_distinct, check_replaceable, is_named_like_a_program
from botalk.cli.signals import deferred_signals
from botalk.runtime import Module

resume_option = click.option(
    "--resume",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="Go on from a file that --save wrote.",
)


def refuse_with_resume(names: Collection[str]) -> None:
    if option := first_given(names):
        raise status.Refusal(f"{option} cannot go with --resume: the saved file has settled it")


def next_multiple(step: int, after: float) -> int:
    """A default limit that a resumed run has passed starts again."""
    return (int(after // step) + 1) * step


@dataclass(frozen=True)
class Saving:
    file: Path | None

    def check_files(self, resumed: Path | None, report: Path | None, trace: Path | None) -> None:
        """Only `--save` and `--resume` may name one file."""
        for option, path in ("--save", self.file), ("--resume", resumed):
            check_distinct({option: path, "--trace-file": trace, "--report": report})

    def check_modules(self, modules: Iterable[Module]) -> None:
        if self.file is not None:
            from botalk.runtime.saving import check_savable

            check_savable(modules)

    @contextmanager
    def afterwards(
        self, content: Callable[[], Mapping[str, object]], when: Callable[[], str]
    ) -> Iterator[Callable[[], bool]]:
        """Stands around the turns, and gives a function that says whether to stop after this one.

        A signal takes effect once the file is written. Nothing is saved of a turn that an exception ended.
        """
        if self.file is None:
            yield lambda: False
            return
        # The signal may also have ended whatever reads the output, such as `tee` or the terminal.
        with deferred_signals() as signalled, losing_output(signalled):
            yield signalled
            self.write(content)
            if signalled():
                self.tell(when())

    def write(self, content: Callable[[], Mapping[str, object]]) -> None:
        """Between turns. It does nothing unless a file was named."""
        if self.file is not None:
            from botalk.runtime.saving import write_save

            with status.writing(self.file):
                write_save(self.file, content())

    def tell(self, when: str) -> None:
        """Of a save that was made before the end."""
        note(f"Saved {when} to {self.file}; --resume goes on from there.")


def _saving(save: Path | None) -> Saving:
    if save is not None:
        if is_named_like_a_program(save):
            raise status.Refusal(f"--save will not write {save}, which is named like a program")
        check_replaceable(save)
    return Saving(save)


save_option = option_group(
    "saving",
    _saving,
    click.option(
        "--save",
        metavar="FILE",
        type=click.Path(path_type=Path),
        help="Save everything here, at the end and on Ctrl-C.",
    ),
)
