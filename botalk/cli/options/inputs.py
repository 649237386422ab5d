"""From the paths on a command line to source files."""

import os
import stat
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path

import click

from botalk.cli.display.streams import note
from botalk.cli.status import Refusal
from botalk.compiler.limits import MAX_BYTES
from botalk.files import is_source_name

STDIN = "-"

stdin_filename_option = click.option(
    "--stdin-filename", metavar="PATH", help="Treat the text of - as if it were the file PATH."
)


def stdin_path(names: Collection[str], filename: str | None) -> Path | None:
    """The path that standard input stands for, or None if it is not among the names."""
    if STDIN not in names:
        if filename is not None:
            raise Refusal("--stdin-filename names the text of standard input, so it needs the path -")
        return None
    if filename is not None and (not filename or os.path.isdir(filename)):  # noqa: PTH112 - Path's can raise
        raise Refusal("--stdin-filename needs the name of a file")
    return Path(filename or "<stdin>")


def read_stdin() -> bytes:
    """All of standard input, or enough of it to show that it is over the size limit."""
    if sys.stdin is None:
        raise Refusal("cannot read standard input: it is closed")
    if sys.stdin.isatty():
        note(f"Reading from the terminal; end the text with Ctrl-{'Z' if os.name == 'nt' else 'D'}.")
    data = bytearray()
    try:
        # `sys.stdin.buffer.read` would pass off half of a non-blocking pipe's text as the whole.
        while len(data) <= MAX_BYTES and (chunk := os.read(sys.stdin.fileno(), 2**16)):
            data += chunk
    except OSError as error:
        raise Refusal(f"cannot read standard input: {error.strerror}") from error
    return bytes(data)


def existing_file(name: str) -> Path:
    """Raises OSError if there is nothing of that name."""
    if not name:
        raise Refusal("a file's name is empty")
    if name == STDIN and not os.path.lexists(name):
        raise Refusal("only check, fmt and tree read standard input; name a file")
    path = Path(name)
    if stat.S_ISDIR(path.stat().st_mode):
        raise Refusal(f"{name} is a folder; name a .bt file in it")
    return path


def source_file(name: str) -> Path:
    path = existing_file(name)
    if is_python(path):
        raise Refusal(f"{name} is Python, not Botalk source; name the .bt file")
    return path


def is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def distinct(paths: Iterable[Path]) -> list[Path]:
    """Each file once, under the name that it was first given."""
    first: dict[str, Path] = {}
    for path in paths:
        # Path.resolve would raise on a loop of links.
        first.setdefault(os.path.realpath(path), path)
    return list(first.values())


def sources_under(names: Iterable[str]) -> list[Path]:
    """The files named, and the .bt files at any depth in the folders named."""
    found: list[Path] = []
    for name in names:
        if name and Path(name).is_dir():
            inside = list(walk(name))
            if not inside:
                raise Refusal(f"there is no .bt file in {name}")
            found += inside
        else:
            found.append(source_file(name))
    return distinct(found)


def walk(top: str, wanted: Callable[[str], bool] = is_source_name) -> Iterator[Path]:
    """The wanted files under a folder. Hidden names, such as `.venv` and editors' locks, are skipped."""

    def fail(error: OSError) -> None:
        raise error

    for folder, subfolders, files in os.walk(top, onerror=fail):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        for name in sorted(files):
            if wanted(name) and not name.startswith("."):
                yield Path(folder, name)
