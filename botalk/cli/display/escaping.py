"""Escapes control characters, so that text from a file or an agent cannot send commands to the terminal."""

from contextlib import suppress

_CONTROLS = [*range(0x20), *range(0x7F, 0xA0)]
# Line separators, and the marks that reorder text on the screen.
_LAYOUT = [0x061C, 0x200E, 0x200F, *range(0x2028, 0x202F), *range(0x2066, 0x206A)]
# Bytes of a file name that are not UTF-8 reach us as lone surrogates.
_UNDECODED = range(0xDC80, 0xDD00)

_IN_ONE_LINE = (
    {code: f"\\x{code:02x}" for code in _CONTROLS}
    | {code: f"\\u{code:04x}" for code in _LAYOUT}
    | {code: f"\\x{code - 0xDC00:02x}" for code in _UNDECODED}
    | {ord("\n"): "\\n", ord("\t"): "\\t"}
)
_IN_LINES = {code: shown for code, shown in _IN_ONE_LINE.items() if chr(code) not in "\n\t"}


def escape(text: str) -> str:
    """The text on one line, with each control character written as an escape."""
    if text.isprintable():
        return text
    # In a locale that is not UTF-8, a file's name may be UTF-8 all the same.
    with suppress(UnicodeError):
        text = text.encode(errors="surrogateescape").decode(errors="surrogateescape")
    return text.translate(_IN_ONE_LINE)


def escape_lines(text: str) -> str:
    """As `escape`, but line breaks and tabs are kept."""
    return text.translate(_IN_LINES)
