"""`botalk fmt`."""

import codecs
import re
import sys
from collections import Counter
from pathlib import Path
from typing import Literal

import click

from botalk.cli import status
from botalk.cli.display.escaping import escape
from botalk.cli.display.streams import counted, note, show_diagnostics
from botalk.cli.options.inputs import read_stdin, sources_under, stdin_filename_option, stdin_path
from botalk.compiler import syntax
from botalk.compiler.formatter import CannotFormat, format_source
from botalk.compiler.limits import MAX_BYTES
from botalk.compiler.report import Report
from botalk.compiler.source import decode_source
from botalk.files import write_atomically

Outcome = Literal["changed", "same", "errors", "refused"]

_MARKED_ENCODINGS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


@click.command(
    epilog="""\b
Examples:
  botalk fmt guard.bt
  botalk fmt --check bots/"""
)
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--check", is_flag=True, help="Write nothing; exit with 1 if a file would change.")
@stdin_filename_option
def command(paths: tuple[str, ...], check: bool, stdin_filename: str | None) -> int:
    """Lay out Botalk files, and the .bt files of folders, in the one style.

    Only white space changes. A file with a syntax error is left as it is, and the exit status is 1. The
    PATH - formats standard input to standard output.
    """
    piped = stdin_path(paths, stdin_filename)
    if piped and len(paths) > 1:
        raise status.Refusal("`fmt -` formats standard input alone; name the other paths in another call")
    if piped:
        outcomes = Counter([_attempt(piped, check, read_stdin())])
    else:
        outcomes = Counter(_attempt(path, check) for path in sources_under(paths))
    # Vim's filters would put a summary into the text.
    if check or not piped:
        _summarise(outcomes, check)
    if outcomes["refused"]:
        return status.REFUSED
    return status.FAILED if outcomes["errors"] or (check and outcomes["changed"]) else status.FINE


def _summarise(outcomes: Counter[Outcome], check: bool) -> None:
    words: dict[Outcome, str] = {
        "changed": "to reformat" if check else "reformatted",
        "same": "already formatted",
        "errors": "skipped for errors",
        "refused": "not done",
    }
    note(", ".join(f"{counted(outcomes[key], 'file')} {words[key]}" for key in words if outcomes[key]) + ".")


def _attempt(path: Path, check: bool, piped: bytes | None = None) -> Outcome:
    """One bad file does not keep the others from being formatted."""
    try:
        outcome, result = _format(path, _read_file(path) if piped is None else piped)
        if outcome == "changed" and piped is None and not check:
            write_atomically(path, result)
    except (OSError, CannotFormat) as error:
        note(f"botalk: {path}: {getattr(error, 'strerror', None) or error}")
        return "refused"
    if piped is not None and not check:
        sys.stdout.buffer.write(result)
    elif outcome == "changed":
        print(f"{'Would reformat' if check else 'Reformatted'} {escape(str(path))}")
    return outcome


def _read_file(path: Path) -> bytes:
    if path.exists() and not path.is_file():
        raise CannotFormat("this is not a regular file")
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def _format(path: Path, original: bytes) -> tuple[Outcome, bytes]:
    """Also gives the formatted bytes, which are empty after an error."""
    source, errors = decode_source(path, original)
    text = None if errors else format_source(source)
    if text is None:
        sys.stdout.flush()
        show_diagnostics([Report(source, errors or syntax.parse(source).errors)], sys.stderr)
        return "errors", b""
    return ("same", original) if text == source.text else ("changed", _encoded_like(original, text))


def _encoded_like(original: bytes, text: str) -> bytes:
    """Encodes the text with the original's byte-order mark, encoding and style of line end."""
    mark = next((mark for mark in _MARKED_ENCODINGS if original.startswith(mark)), b"")
    encoding = _MARKED_ENCODINGS.get(mark, "utf-8")
    line_end = re.search(r"\r\n?|\n", original.decode(encoding, "replace"))
    return mark + text.replace("\n", line_end[0] if line_end else "\n").encode(encoding)
