"""Where the keys, strings and comments of a valid TOML text stand. tomllib keeps no positions."""

import re
from collections import Counter
from functools import lru_cache
from typing import TypeAlias

# The keys and indexes that lead to a value, such as ("roles", 0, "modules").
Place: TypeAlias = tuple[str | int, ...]
Span: TypeAlias = tuple[int, int]

_TOKEN = re.compile(
    r"""(?P<comment> \#[^\n]*+ )
      | (?P<string>  "{3} (?: [^"\\] | \\(?s:.) | "(?!"") )*+ "{3,5} | '{3} (?s:.*?) '{3,5}
                   | " (?: [^"\\] | \\. )*+ " | '[^']*+' )
      | (?P<word>    [^\s\#"'\[\]{},=.]++ )
      | (?P<mark>    [\[\]{},=\n] )""",
    re.VERBOSE,
)


def subject(place: Place) -> str:
    """How a message names a key."""
    match place:
        case ("roles", int(index), key):
            return f"`{key}` of role {index + 1}"
        case ("tunable", module):
            return f"`tunable.{module}`"
    return f"`{place[-1]}`"


def key_span(text: str, place: Place) -> Span:
    """Of the key, or else of the nearest table around it."""
    keys = _layout(text).keys
    return next((keys[place[:end]] for end in range(len(place), 0, -1) if place[:end] in keys), (0, 0))


def name_span(text: str, place: Place, name: str) -> Span | None:
    """Of the first such string in the key's list, without its quotes."""
    return _layout(text).strings.get((place, name))


def tokens(text: str) -> list[tuple[int, int, bool]]:
    """The start and end of each token but line ends, and whether it is a comment."""
    return [(*each.span(), each.lastgroup == "comment") for each in _TOKEN.finditer(text) if each[0] != "\n"]


class _Layout:
    def __init__(self, text: str) -> None:
        self.keys: dict[Place, Span] = {}
        # By the place of the list that holds it, and its value.
        self.strings: dict[tuple[Place, str], Span] = {}
        self._tokens = (token for token in _TOKEN.finditer(text) if token.lastgroup != "comment")
        # The length so far of each [[list of tables]].
        self._lengths: Counter[Place] = Counter()
        table: Place = ()
        for token in self._tokens:
            if token[0] == "[":
                table = self._header(token.start())
            elif token.lastgroup != "mark":
                self._pair(table, token, ("\n",))

    def _header(self, start: int) -> Place:
        first = next(self._tokens)
        if first[0] != "[":
            return self._key((), first)
        place = self._key((), next(self._tokens))
        self._lengths[place] += 1
        place = (*place, self._lengths[place] - 1)
        self.keys[place] = start, next(self._tokens).end()
        return place

    def _key(self, place: Place, token: re.Match[str]) -> Place:
        """Reads a dotted key, and the mark after it."""
        while token.lastgroup != "mark":
            if place in self._lengths:
                place = (*place, self._lengths[place] - 1)
            name, span = _unquoted(token)
            place = (*place, name)
            self.keys.setdefault(place, span)
            token = next(self._tokens)
        return place

    def _pair(self, table: Place, first: re.Match[str], ends: tuple[str, ...]) -> str:
        return self._value(self._key(table, first), ends)

    def _value(self, place: Place, ends: tuple[str, ...]) -> str:
        """Reads up to one of `ends`, and gives the one that it met."""
        for token in self._tokens:
            if token[0] in ends:
                return token[0]
            if token[0] == "[":
                index = 0
                while self._value((*place, index), (",", "]")) == ",":
                    index += 1
            elif token[0] == "{":
                self.keys.setdefault(place, token.span())
                for first in self._tokens:
                    if first[0] == "}" or (first[0] != "\n" and self._pair(place, first, (",", "}")) == "}"):
                        break
            elif token.lastgroup == "string":
                name, span = _unquoted(token)
                self.strings.setdefault((place[:-1], name), span)
        return ""


_layout = lru_cache(maxsize=8)(_Layout)


def _unquoted(token: re.Match[str]) -> tuple[str, Span]:
    if token.lastgroup == "word":
        return token[0], token.span()
    import tomllib

    quotes = 3 if token[0].startswith(('"""', "'''")) else 1
    return tomllib.loads(f"value = {token[0]}")["value"], (token.start() + quotes, token.end() - quotes)
