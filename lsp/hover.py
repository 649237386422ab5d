"""Hover: the help of a built-in name, or the definition and comment of any other."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

from lsprotocol import types

from botalk.compiler.bridge.queries import Mention
from botalk.compiler.source import Source
from botalk.compiler.syntax import tokens
from botalk.lsp import catalogue, names
from botalk.lsp.capabilities import documentation
from botalk.lsp.names import File, Found
from botalk.lsp.server import BotalkServer

_MARKDOWN_SIGN = re.compile(r"[\\`*_\[\]<>&#!|~]")
_WIDEST_HEADING = 160
_HELP: dict[str, Callable[[str], str | None]] = {
    "gamestate": catalogue.gamestate_help,
    "property": catalogue.property_help,
    "option": catalogue.message_help,
    "field": catalogue.field_help,
}
_KEYWORDS = {"module": "Agent", "belief": "Belief", "perception": "+Perception"}


def _escaped(text: str) -> str:
    return _MARKDOWN_SIGN.sub(r"\\\g<0>", text)


def _code(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}botalk\n{text[:_WIDEST_HEADING]}\n{fence}"


def _heading(found: Found) -> str:
    file, mention = found
    source = file.document.source
    if mention.kind == "command":
        parameters = (m for m in file.mentions if m.kind == "parameter" and m.extent)
        labels = ", ".join(f"'{each.name}'" for each in parameters if each.owner == mention.name)
        return f"!{mention.name}[{labels}]" if labels else f"!{mention.name}"
    if mention.kind in _KEYWORDS:
        return f"{_KEYWORDS[mention.kind]}: {mention.name}"
    if mention.kind == "plan" and mention.extent:
        return " ".join(source.text[mention.extent[0] : mention.end].split())
    return source.line_text(source.position(mention.start)[0]).strip()


def _comment_above(source: Source, offset: int) -> str:
    """The comments on the lines just above, with no code beside them and no empty line between."""
    line = source.position(offset)[0]
    before = tokens(Source(source.path, source.text[: source.offset(line, 1)]))
    lines: list[str] = []
    while before and (token := before.pop()).kind == "COMMENT":
        beside_code = before and before[-1].line == token.line
        if beside_code or token.line + token.text.count("\n") != line - 1:
            break
        inside = token.text.lstrip("/") if token.text.startswith("//") else token.text[2:-2]
        lines[:0] = [each.strip().lstrip("*").strip() for each in inside.split("\n")]
        line = token.line
    return _escaped("\n".join(lines).strip())


def _entries(belief: str, files: list[File]) -> str:
    mentions = (each for file in files for each in file.mentions if each.kind == "entry" and each.extent)
    entries = dict.fromkeys(each.name for each in mentions if each.owner == belief)
    return f"Entries: {_escaped(', '.join(entries))}" if entries else ""


def _hover_text(server: BotalkServer, file: File, used: Mapping[Path, File], mention: Mention) -> str | None:
    if mention.kind in _HELP:
        return None if mention.extent else _HELP[mention.kind](mention.name)
    if mention.home == "builtin":
        return None if mention.kind == "variable" else catalogue.builtin_help(mention.owner or mention.name)
    if mention.kind == "section" or not (places := names.definitions(server, file, used, mention)):
        return None
    comments = (_comment_above(each.file.document.source, each.mention.start) for each in places[:20])
    parts = [_code(_heading(places[0])), next(filter(None, comments), "")]
    if mention.kind == "belief":
        parts.append(_entries(mention.name, list(dict.fromkeys(each.file for each in places))))
    if places[0].file.path != file.path:
        parts.append(f"In {_escaped(places[0].file.path.name)}")
    return "\n\n".join(filter(None, parts))


def register(server: BotalkServer) -> None:
    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def hover(params: types.HoverParams) -> types.Hover | None:
        file, used = names.program(server, params.text_document.uri)
        mention = file.at(params.position)
        if mention is None or not (text := _hover_text(server, file, used, mention)):
            return None
        contents = documentation(text, server.editor.hover_formats)
        # Only in a hover is a bare string taken for Markdown.
        if isinstance(contents, str):
            contents = types.MarkupContent(types.MarkupKind.PlainText, contents)
        return types.Hover(contents, file.document.range(mention.start, mention.end))
