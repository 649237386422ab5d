"""Semantic tokens. Only name resolution can tell whether a bare name is a variable, a belief or a plan."""

from collections.abc import Iterator
from itertools import zip_longest

from lsprotocol import types

from botalk.compiler.syntax import Token, tokens
from botalk.compiler.syntax.tables import STEP_WORDS
from botalk.lsp import names
from botalk.lsp.names import File
from botalk.lsp.server import BotalkServer

_MENTION_TYPES = {
    "module": "namespace",
    "belief": "struct",
    "plan": "method",
    "perception": "event",
    "command": "function",
    "variable": "variable",
    **dict.fromkeys(("parameter", "plan_parameter", "label"), "parameter"),
    **dict.fromkeys(("entry", "property", "gamestate"), "property"),
    **dict.fromkeys(("key", "option"), "enumMember"),
}
_TOKEN_TYPES = {"COMMENT": "comment", "STRING": "string", "NUMBER": "number"}
_TYPES = list(dict.fromkeys([*_MENTION_TYPES.values(), *_TOKEN_TYPES.values(), "keyword"]))
_MODIFIERS = ["declaration", "defaultLibrary"]


def _keywords(found: list[Token]) -> Iterator[Token]:
    """The words that are keywords unless they are mentions. Broken code has no mentions to tell by."""
    code = [token for token in found if token.kind != "COMMENT"]
    for token, following in zip_longest(code, (each.kind for each in code[1:])):
        is_word = token.kind == token.text and token.text.isalpha() and token.kind != "NAME"
        if is_word and (token.kind not in STEP_WORDS or following == "("):
            yield token


def _spans(file: File) -> Iterator[tuple[int, int, str, int]]:
    mentions = {mention.start: mention for mention in file.mentions if mention.kind in _MENTION_TYPES}
    found = tokens(file.document.source)
    keywords = {token.start for token in _keywords(found)}
    for token in found:
        if mention := mentions.get(token.start + (token.kind == "STRING")):
            modifiers = bool(mention.extent) | (mention.home == "builtin") << 1
            yield token.start, token.end, _MENTION_TYPES[mention.kind], modifiers
        elif token.start in keywords:
            yield token.start, token.end, "keyword", 0
        elif token.kind in _TOKEN_TYPES:
            start = token.start
            # Few editors take a token of several lines.
            for line in token.text.split("\n"):
                if line:
                    yield start, start + len(line), _TOKEN_TYPES[token.kind], 0
                start += len(line) + 1


def register(server: BotalkServer) -> None:
    kinds = [kind for kind in _TYPES if kind in server.editor.token_types]
    known_modifiers = sum(
        1 << bit for bit, name in enumerate(_MODIFIERS) if name in server.editor.token_modifiers
    )

    @server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, types.SemanticTokensLegend(kinds, _MODIFIERS))
    def semantic_tokens(params: types.SemanticTokensParams) -> types.SemanticTokens:
        file, _ = names.program(server, params.text_document.uri)
        document = file.document
        data: list[int] = []
        last = types.Position(0, 0)
        for start, end, kind, modifiers in _spans(file):
            if kind not in kinds:
                continue
            here = document.position(start)
            step = here.character - (last.character if here.line == last.line else 0)
            width = document.width(document.source.text[start:end])
            data += (here.line - last.line, step, width, kinds.index(kind), modifiers & known_modifiers)
            last = here
        return types.SemanticTokens(data)
