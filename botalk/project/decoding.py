"""From a botalk.toml's bytes to its text and its TOML values."""

import codecs
import os
import re
from pathlib import Path
from typing import Any

from botalk.project.model import ProjectError

_MOST_BYTES = 1_000_000
_TOML_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")


def read_text(path: Path) -> str:
    try:
        if os.path.exists(path) and not path.is_file():  # noqa: PTH110 - Path's can raise
            raise ProjectError(path, "", "this is not a file")
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise ProjectError(path, "", f"cannot read this file: {error.strerror}") from error
    if len(data) > _MOST_BYTES:
        raise ProjectError(path, "", "this file is larger than the limit of 1 MB")
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        message = f"this file is not {encoding.upper()}: the byte 0x{data[error.start]:02X} is not valid"
        raise ProjectError(path, "", message, hint="save it as UTF-8") from error
    if "\0" in text:
        message = "this file is binary, UTF-32, or UTF-16 without a byte-order mark"
        raise ProjectError(path, "", message, hint="save it as UTF-8")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def parse(path: Path, text: str) -> dict[str, Any]:
    # Most compilations have no project, and need not wait for this import.
    import tomllib

    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ProjectError(path, text, "this file is nested too deeply") from None
    except ValueError as error:
        place = _TOML_PLACE.search(str(error))
        start = len(text)
        if place and place[1]:
            start = sum(len(line) + 1 for line in text.split("\n")[: int(place[1]) - 1]) + int(place[2]) - 1
        cause = _TOML_PLACE.sub("", str(error))
        message = f"this is not valid TOML: {cause[:1].lower()}{cause[1:]}"
        span = start, min(start + 1, len(text))
        raise ProjectError(path, text, message, span, _syntax_hint(text[start : start + 1])) from error


def _syntax_hint(character: str) -> str | None:
    if character and character in "“”‘’":
        return 'type a plain " in place of the typographic quote'
    if character in ("`", "~"):
        return f"remove the {character * 3} lines that were copied with the text"
    if character.isspace() and not character.isascii():
        return f"type a plain space in place of U+{ord(character):04X}"
    return "a name needs quotes around it, and commas between it and others" if character.isalpha() else None
