"""Source text to tokens.

It is written by hand because Lark's lexer stops at the first bad character. This one reports it, reads it as
what was likely meant (`'` for `‘`, AND for `&&`) and goes on, so one pass finds every error, with a fix. It
also gives the formatter the comments, and spares each run the import of Lark, which takes some 90 ms.

Keywords come from the grammar, and only a whole word is one: Lark's contextual lexer would split `ifx`. One
regular expression matches ordinary tokens, and `_slow_path` handles the rest.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from botalk.compiler.diagnostic import Diagnostic, Fix
from botalk.compiler.limits import MAX_ERRORS
from botalk.compiler.syntax.tables import END, NEVER_NAMES, tables


@dataclass(slots=True)
class Token:
    """`kind` is NAME, NUMBER, STRING, COMMENT or ERROR, or else the keyword or punctuation itself."""

    kind: str
    text: str
    start: int
    end: int
    line: int


class TooManyErrors(Exception):
    """The file has more than MAX_ERRORS errors, so parsing stops."""


_TOKEN = re.compile(
    r"""\s*+(?:
        (?P<word>    [A-Za-z_][A-Za-z0-9_]*+ (?![^\x00-\x7f\s]) )
      | (?P<punct>   [-+<>=!]= | << | >> | \?\? | /(?![/*]) | \|(?!\|) | [-+*%<>=!$:;,.(){}\[\]] )
      | (?P<STRING>  '[^'\\\n]*+' | "[^"\\\n]*+" )
      | (?P<NUMBER>  [0-9]++ (?:\.[0-9]++)? (?:[eE][-+]?[0-9]++)? )
      | (?P<COMMENT> //[^\n]*+ | /\*(?s:.*?)\*/ )
      | (?P<other>   )
    )""",
    re.VERBOSE,
)
_ESCAPED_STRING = re.compile(r"""'(?:[^'\\\n]++|\\.)*+'|"(?:[^"\\\n]++|\\.)*+["]""")
_ESCAPE = re.compile(r"\\(.)")
_ESCAPES = {"'": "'", '"': '"', "\\": "\\", "n": "\n", "t": "\t"}

_SINGLE_QUOTES = "‘’‚‛′´`‹›＇"
_DOUBLE_QUOTES = "“”„‟″«»＂"
_STRING_BY_QUOTE = {
    quote: (plain, re.compile(f"[{plain}{quotes}][^\n{plain}{quotes}]*+[{plain}{quotes}]"))
    for plain, quotes in (("'", _SINGLE_QUOTES), ('"', _DOUBLE_QUOTES))
    for quote in plain + quotes
}
_LOOK_ALIKES = {
    **dict.fromkeys("−‐‑‒–—―﹘", "-"),
    **{"≤": "<=", "≥": ">=", "≠": "!=", "≪": "<<", "≫": ">>"},
    **{"×": "*", "∗": "*", "÷": "/", "⁄": "/", "∕": "/", "∣": "|", "¦": "|", "∶": ":"},
}
_PUNCTUATION = frozenset("-+*/%<>=!$:;,.|(){}[]")
_FOREIGN_OPERATORS = {"&&": "AND", "||": "OR"}
# A Markdown code fence. Its language and attributes belong to it, but code on the same line does not.
_FENCE = re.compile(
    r"""(?<![`~]) (?: `{3,}+ | ~{3,}+ )
        (?: [ \t]*+ (?: [\w{] (?: (?!:\s|Agent\s*:) [^\n;!] ){0,200}+ )? $ | \w++ (?=[ \t]++Agent\b) )?""",
    re.VERBOSE | re.MULTILINE,
)
_QUESTION_MARKS = re.compile(r"\?(?::| ?\?)?")
# Between two values, with no `:` after it as in `A ? B : C`.
_LIKE_FALLBACK = re.compile(r" \?(?::| \?)? (?![^\n]{0,200} :)")
_BEFORE_BELIEF_NAME = re.compile(r"Belief\s*:\s*$")


def string_value(literal: str) -> str:
    """The text that a STRING token stands for."""
    inside = literal[1:-1]
    return _ESCAPE.sub(lambda found: _ESCAPES.get(found[1], found[0]), inside) if "\\" in inside else inside


def is_closed(token: Token) -> bool:
    """Whether what is typed next on the token's line would stand outside it."""
    if token.kind == "STRING":
        return len(token.text) > 1 and (
            token.text[0] not in "'\"" or bool(_ESCAPED_STRING.fullmatch(token.text))
        )
    return not token.text.startswith(("//", "#"))


def is_name(text: str) -> bool:
    """Whether it can be written without quotes where any word will do, as an entry or a key."""
    is_word = bool(text) and _starts_name(text[0]) and all(map(_continues_name, text))
    return is_word and text not in NEVER_NAMES


def is_fence(token: Token) -> bool:
    return token.kind == "ERROR" and bool(_FENCE.match(token.text))


class Lexer:
    def __init__(self, text: str) -> None:
        self.text = text
        self.errors: list[Diagnostic] = []
        # The offsets where the lexer had to guess. Another error on such a line is likely a cascade.
        self.guesses: list[int] = []

    def scan(self, *, everything: bool = False, offset: int = 0) -> Iterator[Token]:
        """The tokens, then END. COMMENT and ERROR tokens are included only with `everything`."""
        text, match, count, keywords = self.text, _TOKEN.match, self.text.count, tables().keywords
        start, end, line = 0, offset, 1
        while found := match(text, end):
            kind = found.lastgroup or ""
            previous = start
            start, end = found.span(kind)
            line += count("\n", previous, start)
            spelling = found[kind]
            if kind == "punct":
                kind = spelling
            elif kind == "word":
                kind = spelling if spelling in keywords else "NAME"
            elif kind == "other":
                if start == len(text):
                    break
                kind, end = self._slow_path(start, previous)
                spelling = text[start:end]
                if len(self.errors) > MAX_ERRORS and not everything:
                    raise TooManyErrors
                if kind == "ERROR" and not everything:
                    continue
                if kind == "NAME" and spelling in keywords:
                    kind = spelling
            elif kind == "COMMENT" and not everything:
                continue
            yield Token(kind, spelling, start, end, line)
        yield Token(END, "", start, start, line)

    def _slow_path(self, start: int, previous: int) -> tuple[str, int]:
        """The kind and the end of a token that `_TOKEN` does not match."""
        text = self.text
        character, pair = text[start], text[start : start + 2]
        if _starts_name(character):
            end = start + 1
            while end < len(text) and _continues_name(text[end]):
                end += 1
            return "NAME", end
        if (fence := _FENCE.match(text, start)) and self._report_fence(start, fence.end()):
            return "ERROR", fence.end()
        if character in _STRING_BY_QUOTE:
            return "STRING", self._string(start)
        if pair == "/*":
            self._report("this comment is never closed", start, start + 2, "end it with `*/`")
            self.guesses += (start, len(text))
            return "ERROR", len(text)
        if pair == "||" and _BEFORE_BELIEF_NAME.search(text, max(0, previous - 80), previous):
            return "|", start + 1  # in `Belief:N||Entry`, these are two bars and not OR
        if meant := _FOREIGN_OPERATORS.get(pair):
            spaced = " " * (not text[start - 1 : start].isspace()) + meant
            spaced += " " * (not text[start + 2 : start + 3].isspace())
            fix = Fix(start, start + 2, spaced)
            self._report(f"Botalk writes `{pair}` as `{meant}`", start, start + 2, None, fix)
            return meant, start + 2
        meant = _LOOK_ALIKES.get(character) or unicodedata.normalize("NFKC", character)
        if character in _LOOK_ALIKES or meant in _PUNCTUATION:
            self._report_look_alike(start, meant)
            if meant in ("-", "+", "<", ">", "=", "!") and pair.endswith("="):
                return meant + "=", start + 2
            return meant, start + 1
        return "ERROR", self._skip_stray(start)

    def _report_fence(self, start: int, end: int) -> bool:
        """Says whether this is a fence. In the middle of a line, backticks are more likely quotes."""
        text = self.text
        first = start
        while first and text[first - 1] in " \t":
            first -= 1
        starts_line, ends_line = text[first - 1 : first] in ("", "\n"), text[end : end + 1] in ("", "\n")
        if not (starts_line or ends_line):
            return False
        fix = Fix(first, min(end + (starts_line and ends_line), len(text)), "")
        hint = "remove it: it was copied with the text from a page or a chat"
        self._report("this is a Markdown fence, not Botalk", start, end, hint, fix)
        return True

    def _string(self, start: int) -> int:
        text = self.text
        if found := _ESCAPED_STRING.match(text, start):
            self._check_escapes(start, found.end())
            return found.end()
        plain, pasted = _STRING_BY_QUOTE[text[start]]
        if found := pasted.match(text, start):
            wrong = [place for place in (start, found.end() - 1) if text[place] != plain]
            if wrong:
                self._report_look_alike(wrong[0], plain, *wrong[1:])
                return found.end()
        # The string is unclosed. Brackets at the end of its line are more likely code than text.
        rest = text[start : self._line_end(start)].partition(" //")[0]
        end = start + len(rest.rstrip(" \t)]};,{"))
        if text[start] == plain:
            hint = f"end it with `{plain}` on the same line; a line break in a string is written `\\n`"
            self._report("this string is never closed", start, end, hint)
        else:
            self._report_look_alike(start, plain)
        self.guesses.append(start)
        return end

    def _check_escapes(self, start: int, end: int) -> None:
        for found in _ESCAPE.finditer(self.text, start, end):
            if found[1] not in _ESCAPES:
                shown = f" `{found[0]}`" if found[1].isprintable() else ""
                hint = "the escapes are `\\'`, `\\\"`, `\\n`, `\\t`, and `\\\\` for a backslash"
                fix = Fix(found.start(), found.start() + 1, "\\\\")
                self._report(f"unknown escape{shown} in this string", *found.span(), hint, fix)
                return

    def _skip_stray(self, start: int) -> int:
        text = self.text
        character = text[start]
        if character == "#":
            fix = Fix(start, start + 1, "//")
            self._report("a comment starts with `//`, not `#`", start, start + 1, None, fix)
            self.guesses.append(start)
            return self._line_end(start)
        if marks := _QUESTION_MARKS.match(text, start):
            hint = "`A ?? B` is A, or B if A is null; for any other choice, use an `if` statement"
            fixes = [Fix(*marks.span(), "??")] if _LIKE_FALLBACK.match(text, start - 1) else []
            self._report(f"`{marks[0]}` is not an operator", *marks.span(), hint, *fixes)
            self.guesses.append(start)
            return marks.end()
        end = start + 1
        while end < len(text) and _is_stray(text[end]):
            end += 1
        message = f"{_describe(character)} cannot stand outside a string or comment"
        self._report(message, start, end, None, Fix(start, end, ""))
        self.guesses.append(start)
        return end

    def _line_end(self, start: int) -> int:
        end = self.text.find("\n", start)
        return len(self.text) if end < 0 else end

    def _report_look_alike(self, place: int, meant: str, *others: int) -> None:
        message = f"type `{meant}` in place of {_describe(self.text[place])}"
        hint = "text pasted from a PDF or a word processor often has such characters"
        if others:  # one fix replaces both quotes of a string
            fix = Fix(place, others[0] + 1, meant + self.text[place + 1 : others[0]] + meant)
        else:
            fix = Fix(place, place + 1, meant)
        self._report(message, place, place + 1, hint, fix)

    def _report(self, message: str, start: int, end: int, hint: str | None, *fixes: Fix) -> None:
        self.errors.append(Diagnostic("error", "syntax", message, start, end, hint, fixes=fixes))


def _starts_name(character: str) -> bool:
    return character.isalpha() or character == "_" or unicodedata.category(character) == "Nl"


def _continues_name(character: str) -> bool:
    return _starts_name(character) or unicodedata.category(character) in ("Mn", "Mc", "Me", "Nd")


def _is_stray(character: str) -> bool:
    known = character in _PUNCTUATION or character in _STRING_BY_QUOTE or character in "0123456789"
    return not (known or character.isspace() or _starts_name(character))


def _describe(character: str) -> str:
    code = f"U+{ord(character):04X}"
    if name := unicodedata.name(character, "").lower():
        code = f"{name}, {code}"
    if not character.isprintable() or unicodedata.category(character).startswith("M"):
        return f"an invisible character ({code})"
    if character == "`":
        return "a backtick"
    return f"`{character}`" if character.isascii() else f"`{character}` ({code})"
