"""Hover: the help of a keyword or a built-in name, or the definition, comment and shape of any other."""

import re
from collections.abc import Callable, Mapping
from itertools import takewhile
from pathlib import Path

from lsprotocol import types

from botalk.compiler.bridge import editing
from botalk.compiler.bridge.queries import Mention
from botalk.compiler.source import Source
from botalk.compiler.syntax import token_at, tokens
from botalk.lsp import catalogue, entries, names, programs
from botalk.lsp.capabilities import documentation
from botalk.lsp.names import File, Found
from botalk.lsp.server import BotalkServer

_MARKDOWN_SIGN = re.compile(r"[\\`*_\[\]<>&#!|~]")
_WIDEST_HEADING = 160
_LONGEST_RULE = 600
_MOST_PLACES = 20
_HELP: dict[str, Callable[[str], str | None]] = {
    "gamestate": catalogue.gamestate_help,
    "property": catalogue.property_help,
    "option": lambda name: catalogue.message_help(name) or catalogue.shape_help(name),
}
_KEYWORDS = {"module": "Agent", "belief": "Belief", "perception": "+Perception"}


def _escaped(text: str) -> str:
    return _MARKDOWN_SIGN.sub(r"\\\g<0>", text)


def _code(text: str, limit: int = _WIDEST_HEADING) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}botalk\n{text[:limit]}\n{fence}"


def _plan_around(found: Found) -> Found:
    """The plan that has this name, parameter or goal."""
    file, mention = found
    plans = (each for each in reversed(file.mentions) if each.node == "new_plan")
    around = (each for each in plans if each.extent and each.start <= mention.start < each.extent[1])
    return Found(file, next(around, mention))


def _parameters(plan: Found) -> str:
    """As they are written after its name."""
    later = plan.file.mentions[plan.file.mentions.index(plan.mention) + 1 :]
    declared = takewhile(lambda each: each.kind == "plan_parameter" and each.extent, later)
    labels = ", ".join(f"'{each.name}'" for each in declared)
    return labels and f"[{labels}]"


def _heading(found: Found) -> str:
    file, mention = found
    source = file.document.source
    if mention.kind == "command":
        parameters = (m for m in file.mentions if m.kind == "parameter" and m.extent)
        labels = ", ".join(f"'{each.name}'" for each in parameters if each.owner == mention.name)
        return f"!{mention.name}[{labels}]" if labels else f"!{mention.name}"
    if mention.kind in _KEYWORDS:
        return f"{_KEYWORDS[mention.kind]}: {mention.name}"
    if mention.kind in ("plan", "plan_parameter"):
        plan = _plan_around(found)
        if mention.node == "clause":
            return f"!Achieve:{mention.name}{_parameters(plan)}"
        if extent := plan.mention.extent:
            return " ".join(source.text[extent[0] : plan.mention.end].split()) + _parameters(plan)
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
    written = dict.fromkeys(each.name for each in mentions if each.owner == belief)
    return f"Entries: {_escaped(', '.join(written))}" if written else ""


def _rules(places: list[Found]) -> str:
    texts = []
    for file, mention in places:
        if mention.node == "new_rule" and mention.extent:
            source, (start, end) = file.document.source, mention.extent
            indent = " " * (source.position(start)[1] - 1)
            texts.append(_code(source.text[start:end].replace(f"\n{indent}", "\n"), _LONGEST_RULE))
    return "\n\n".join(texts[:_MOST_PLACES])


def _options(places: list[Found]) -> str:
    """The plans of a goal, each with its comment. A plan hides those of its name that come later."""
    if all(each.mention.node == "new_plan" for each in places):
        return ""
    lines: dict[str, str] = {}
    for file, plan in map(_plan_around, places[:_MOST_PLACES]):
        comment = " ".join(_comment_above(file.document.source, plan.start).split())
        lines.setdefault(plan.name, f"- `{plan.name}` {comment}".rstrip())
    return "\n".join(["Options:", *lines.values()])


def _shape(server: BotalkServer, file: File, mention: Mention) -> editing.Shape:
    found = programs.inferred(server, file.document.source)
    return editing.shape(found.program, found.part, mention.start)


def _holds(shape: editing.Shape) -> str:
    if len(shape.lines) > 1:
        return "\n".join(["Holds one of:", *(f"- {_escaped(line)}" for line in shape.lines[:_MOST_PLACES])])
    return "".join(f"Holds {_escaped(line)}." for line in shape.lines)


def _entry_help(server: BotalkServer, file: File, mention: Mention) -> str:
    shape = _shape(server, file, mention)
    if shape.field_of:
        parts = [catalogue.field_help(mention.name, each) for each in shape.field_of]
        return "\n\n".join(filter(None, parts))
    made = [each for each in entries.in_program(server, file.document, mention).spellings if each.makes]
    if not made:
        return _holds(shape)
    source, start = made[0].document.source, made[0].start
    heading = _code(source.line_text(source.position(start)[0]).strip())
    where = "" if made[0].document.uri == file.document.uri else f"In {_escaped(source.path.name)}"
    return "\n\n".join(filter(None, [heading, _comment_above(source, start), _holds(shape), where]))


def _name_help(server: BotalkServer, file: File, used: Mapping[Path, File], mention: Mention) -> str | None:
    if mention.kind in _HELP:
        return None if mention.extent else _HELP[mention.kind](mention.name)
    if mention.kind in ("entry", "key"):
        return _entry_help(server, file, mention)
    if mention.home == "builtin":
        return None if mention.kind == "variable" else catalogue.builtin_help(mention.owner or mention.name)
    if mention.kind in ("section", "label", "text") or not (
        places := names.definitions(server, file, used, mention)
    ):
        return None
    options = _options(places) if mention.kind == "plan" else ""
    commented = [each for each in places[:_MOST_PLACES] if not options or each.mention.node == "clause"]
    comments = (_comment_above(each.file.document.source, each.mention.start) for each in commented)
    parts = [_code(_heading(places[0])), next(filter(None, comments), ""), options]
    if mention.kind == "plan_parameter":
        owners = " and its goal ".join(f"`{name}`" for name in places[0].mention.owner.split())
        parts.insert(1, f"`{mention.name}` is a parameter of {owners}.")
    if mention.kind in ("variable", "parameter", "plan_parameter"):
        parts.append(_holds(_shape(server, file, mention)))
    if mention.kind == "belief":
        parts.append(_entries(mention.name, list(dict.fromkeys(each.file for each in places))))
        parts.append(_rules(places))
    if places[0].file.path != file.path:
        parts.append(f"In {_escaped(places[0].file.path.name)}")
    return "\n\n".join(filter(None, parts))


def _help_at(server: BotalkServer, params: types.HoverParams) -> tuple[str, types.Range] | None:
    file, used = names.program(server, params.text_document.uri)
    document, mention = file.document, file.at(params.position)
    if mention and (text := _name_help(server, file, used, mention)):
        return text, document.range(mention.start, mention.end)
    if found := token_at(document.source, document.offset(params.position)):
        token, rule = found
        if text := catalogue.keyword_help(token.text, rule):
            return text, document.range(token.start, token.end)
    return None


def register(server: BotalkServer) -> None:
    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def hover(params: types.HoverParams) -> types.Hover | None:
        if not (found := _help_at(server, params)):
            return None
        text, place = found
        contents = documentation(text, server.editor.hover_formats)
        # Only in a hover is a bare string taken for Markdown.
        if isinstance(contents, str):
            contents = types.MarkupContent(types.MarkupKind.PlainText, contents)
        return types.Hover(contents, place)
