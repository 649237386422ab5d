"""One thing to offer, before it is fitted to an editor."""

import re
from dataclasses import dataclass

from lsprotocol.types import CompletionItemKind as Kind

__all__ = ["Kind", "Offer", "escaped", "quoted"]


@dataclass(frozen=True, slots=True)
class Offer:
    label: str
    kind: Kind
    detail: str | None = None
    help: str | None = None
    # What is inserted, where that is not the label.
    text: str | None = None
    snippet: str | None = None

    @property
    def word(self) -> str:
        """What is typed to find it: `Lo` finds `!Log`."""
        return self.label.lstrip("!*+-$").strip("'\"")


def escaped(text: str) -> str:
    """So that a snippet takes it as text."""
    return re.sub(r"[\\$}]", r"\\\g<0>", text)


def quoted(text: str, quote: str = "'") -> str:
    escapes = {"\\": "\\\\", quote: f"\\{quote}", "\n": "\\n", "\t": "\\t"}
    return quote + text.translate(str.maketrans(escapes)) + quote
