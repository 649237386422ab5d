"""Takes lines, from a prompt or a pipe, and has a session carry them out."""

import codecs
import io
from collections.abc import Iterable, Iterator
from itertools import count

from botalk.compiler.errors import CompileError
from botalk.debugging.repl.meta import COMMANDS, is_meta, run_meta
from botalk.debugging.repl.session import Refused, Session
from botalk.debugging.typed_text import is_unfinished, items_of


def needs_more(text: str) -> bool:
    return not is_meta(text) and is_unfinished(text)


def carry_out(session: Session, lines: Iterable[str], numbers: Iterator[int] | None = None) -> None:
    """An input is a line, and the next ones while a bracket is open. `numbers` numbers the lines."""
    text, first = "", 0
    for line, number in zip(lines, numbers or count(1), strict=False):
        text, first = text + line, first if text else number
        if not needs_more(text):
            _enter(session, text, first)
            text = ""
        if session.is_over or session.interrupted:
            return
    _enter(session, text, first)


def _enter(session: Session, text: str, line: int) -> None:
    try:
        if any("\ud800" <= character <= "\udfff" for character in text):
            raise Refused(f"line {line} is not UTF-8")
        if is_meta(text):
            run_meta(session, text)
        elif any(items_of(text)):
            session.run(text, line)
    except (CompileError, Refused) as error:
        session.screen.fail(error)
        if (meant := ":" + text.split()[0].replace("exit", "quit")) in COMMANDS:
            session.screen.note(f"The REPL's own command is `{meant}`.")
    session.screen.end_input()


def piped_lines(stream: io.BufferedReader) -> Iterator[str]:
    """Each as soon as it has come, in the encodings and with the line ends that a source file may have."""
    if stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return io.TextIOWrapper(stream, "utf-16", "replace")
    return io.TextIOWrapper(stream, "utf-8-sig", "surrogateescape")
