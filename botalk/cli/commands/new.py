"""`botalk new`."""

import os
import shlex
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import click

from botalk.cli import status
from botalk.cli.display.streams import counted, note
from botalk.files import remove_drafts, write_in_order


@click.command(
    epilog="""\b
Examples:
  botalk new mybot"""
)
@click.argument("name")
def command(name: str) -> int:
    """Make the folder NAME, with a small bot that gathers, builds, trains, scouts and fights.

    The folder must be new or empty: nothing is overwritten.
    """
    if not name:
        raise status.Refusal("the bot's name is empty")
    folder = Path(name)
    remove_drafts(folder)
    is_new = not os.path.lexists(folder)
    if not is_new and (not folder.is_dir() or any(folder.iterdir())):
        raise status.Refusal(f"{name} exists already; choose another name, or an empty folder")
    starter = files("botalk.templates") / "starter"
    contents = [(folder / file.name, file.read_bytes()) for file in starter.iterdir()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        write_in_order(contents)
    except OSError as error:
        if is_new:
            with suppress(OSError):
                folder.rmdir()
        raise status.Refusal(f"cannot write {error.filename}: {error.strerror}") from error
    argument = shlex.quote(f"./{name}" if name.startswith("-") else name)
    note(f"Wrote {counted(len(contents), 'file')} in {folder}. To test it, and to see it play:")
    note(f"  botalk test {argument}")
    note(f"  botalk play {argument} --against baseline --minutes 10 --report match.html")
    return status.FINE
