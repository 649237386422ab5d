"""Rename of an entry or a key. It is refused unless inference can account for every use of the name."""

import re

from lsprotocol import types

from botalk import stdlib
from botalk.compiler.bridge.queries import Mention
from botalk.compiler.inference import Inference
from botalk.compiler.syntax.lexer import is_name
from botalk.compiler.syntax.tables import RESERVED_WORDS
from botalk.lsp import entries
from botalk.lsp.documents import Document
from botalk.lsp.entries import Namesakes, Spelling
from botalk.lsp.server import BotalkServer, Refusal

_OBSTACLES = {
    "world": "`{name}` is a name that the world or Botalk itself gives or reads, so it cannot be renamed.",
    "host": "`{name}` may be on a value that comes from the host, goes to it, or cannot be followed.",
    "computed": "`{name}` may also be reached by a computed name{where}, which a rename would not change.",
    "text": "The program reads the name `{name}` itself and uses it as text, so its spelling matters.",
    "taken": "`{new}` is a name that the world or Botalk itself gives or reads here.",
    "unsolved": "The program is too large to find every use of `{name}`.",
}


def locations(server: BotalkServer, document: Document, mention: Mention, new: str) -> list[types.Location]:
    # As a key, `true` or `null` would be another value.
    if not is_name(new) or new in RESERVED_WORDS:
        raise Refusal(f"`{new}` is a reserved word here.")
    found = entries.in_workspace(server, document, mention, new)
    _check_ownership(found, mention.name)
    for inference in found.inferences:
        _check_all_is_read(server, inference, mention.name)
    for why, place in found.obstacles:
        where = f" ({_where(place)})" if place else ""
        raise Refusal(_OBSTACLES[why].format(name=mention.name, new=new, where=where))
    if not any(each.makes for each in found.spellings):
        raise Refusal(f"Nothing in the program makes the {mention.kind} `{mention.name}`.")
    if found.clashes:
        raise Refusal(f"The {mention.kind} `{new}` is already in use ({_where(found.clashes[0])}).")
    return [each.location for each in found.spellings]


def _where(place: Spelling) -> str:
    return place.document.file_and_line(place.start)


def _check_ownership(found: Namesakes, name: str) -> None:
    for each in found.spellings:
        if stdlib.contains(each.document.source.path) and ("world", None) not in found.obstacles:
            raise Refusal(f"`{name}` belongs to the standard library ({_where(each)}).")


def _check_all_is_read(server: BotalkServer, inference: Inference, name: str) -> None:
    """Any syntax error counts, since values may pass through a file that never spells the name."""
    for module in inference.modules.values():
        if errors := module.file.syntax_errors():
            where = server.unopened(module.source).file_and_line(errors[0].start)
            raise Refusal(f"Mend the error at {where} first: it may hide a use of `{name}`.")
    if name in inference.program.setting.unread_words:
        raise Refusal(f"`{name}` is also spelled in a module nearby that is compiled, or too large to read.")
    for project in (inference.project, *inference.project.ancestors) if inference.project else ():
        if re.search(rf"\|{re.escape(name)}\b", project.text):
            raise Refusal(f"{project.path.name} names `{name}` too, and a rename would not change it.")
