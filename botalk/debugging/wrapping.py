"""Makes a module of typed text, by writing around it what a file would have. No line is added."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from operator import itemgetter
from pathlib import Path

from botalk.compiler.bridge import queries
from botalk.compiler.diagnostic import Diagnostic
from botalk.compiler.errors import CompileError
from botalk.compiler.report import Report
from botalk.compiler.source import Source
from botalk.compiler.syntax.lexer import is_name
from botalk.compiler.syntax.tables import RESERVED_WORDS
from botalk.debugging.typed_text import Item
from botalk.loading import Text, load_text
from botalk.runtime.values.code import TYPED, Module

PATH = Path(TYPED)
# Of the module, and of the plan whose Execute holds typed statements.
NAME = "_Input"

catalogue = cache(queries.catalogue)


class Wrapper:
    """The module of some items of a text, in an agent of the module `within`, whose commands they see.

    They may spawn the `children`, by these names.
    """

    def __init__(
        self,
        source: Source,
        items: Sequence[Item],
        within: Module | None,
        children: Mapping[str, Module] = {},
    ) -> None:
        self._source, self._children = source, children
        self._broken = next((item for item in items if not item.statements), None)
        self._start, self._end = items[0].start, items[-1].end
        parts = list(written_parts(within)) if within else []
        # The last that was typed uses all the others.
        self._used = parts[-1:] if parts and parts[-1].is_typed else parts
        # Each is an offset in the typed text, and what is written there.
        self._additions = [(self._start, _header(self._used))]
        self._text = source.text

    def add(self, offset: int, text: str) -> None:
        self._additions.append((offset, text))

    def leave_out(self, start: int, end: int) -> None:
        self._text = self._text[:start] + re.sub(".", " ", self._text[start:end]) + self._text[end:]

    def add_item(self, item: Item, *, returned: bool = False) -> None:
        self.add(item.start, "return " * returned)
        self.add(item.end, ";" * item.lacks_semicolon)

    def open_plan(self, parameters: Iterable[str]) -> None:
        self.add(self._start, plan_opening(parameters))

    def close_plan(self) -> None:
        self.add(self._end, " } } }")

    def load(self) -> Module:
        """Raises CompileError, with its diagnostics placed in the typed text; or ToolMissing."""
        self._refuse_parts_of_files()
        parts, done = ["\n" * self._text.count("\n", 0, self._start)], self._start
        # Where each stretch of the typed text starts: in the module, and in the typed text; and its length.
        stretches, length = [], len(parts[0])
        for offset, addition in sorted(self._additions, key=itemgetter(0)):
            stretches.append((length, done, offset - done))
            parts += self._text[done:offset], addition
            length, done = length + offset - done + len(addition), offset
        try:
            return load_text(Text(TYPED, "".join(parts), self._used, self._children))
        except CompileError as error:
            found = [each for report in error.reports for each in report.diagnostics]
            errors = [_placed(each, stretches) for each in found if each.severity == "error"]
            raise CompileError([Report.of(self._source, dict.fromkeys(errors))]) from None

    def _refuse_parts_of_files(self) -> None:
        """The parser would take a header or a section for one of the module's own."""
        for word, after in pairwise(self._broken.tokens if self._broken else ()):
            if after.kind == ":" and word.kind in ("Agent", "Uses", *catalogue().sections):
                hint = "type statements and definitions without a header or a section around them"
                message = f"`{word.text}:` can stand only in a file"
                found = Diagnostic("error", "misplaced", message, word.start, word.end, hint)
                raise CompileError([Report(self._source, [found])])


def _header(used: Sequence[Module]) -> str:
    return f"Agent: {NAME} " + (f"Uses: {', '.join(each.name for each in used)} " if used else "")


def plan_opening(parameters: Iterable[str]) -> str:
    labels = ", ".join(f"'{name}'" for name in parameters)
    return f"InitPlans: {{ $Plan: {NAME}[{labels}] {{ *Execute: {{ "


def written_parts(module: Module) -> Iterator[Module]:
    """The module; or, if it only combines others, those."""
    if module.link:
        yield module
    else:
        yield from dict.fromkeys(part for used in module.used for part in written_parts(used))


def can_name_a_variable(name: str) -> bool:
    return is_name(name) and name not in RESERVED_WORDS


def _placed(found: Diagnostic, stretches: list[tuple[int, int, int]]) -> Diagnostic:
    def typed(offset: int) -> int:
        """An offset in an addition stands for the place where that was added."""
        start, typed_start, size = next((each for each in stretches[::-1] if each[0] <= offset), stretches[0])
        return typed_start + max(0, min(offset - start, size))

    labels = (replace(each, start=typed(each.start), end=typed(each.end)) for each in found.labels)
    kept = tuple(each for each in labels if each.start < each.end and each.source is None)
    start, end, message = typed(found.start), typed(found.end), found.message
    if start == end:
        # It is about an addition, so the character before that takes the blame.
        start, message = max(0, end - 1), re.sub(", found .*", ", but the text ends here", message)
    return replace(found, message=message, start=start, end=end, labels=kept, fixes=())
