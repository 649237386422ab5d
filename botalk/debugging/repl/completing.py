"""The editor's completion, for typed text.

The editor knows only source. So it is given that of the society's modules, and one more module, which spells
out what the chosen agent has in mind by now.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, islice
from pathlib import Path

from botalk.compiler.inference import infer
from botalk.compiler.source import Source
from botalk.compiler.syntax.lexer import is_name
from botalk.compiler.syntax.unfinished import parse_unfinished
from botalk.debugging.repl.session import Session
from botalk.debugging.typed_text import SECTIONS, items_of
from botalk.debugging.wrapping import NAME, PATH, plan_opening
from botalk.loading import declarations, text_of
from botalk.lsp.completion import distinct_offers, replaced_range
from botalk.lsp.completion.cursor import Cursor
from botalk.lsp.completion.offer import Offer
from botalk.lsp.programs import Inferred, module_at
from botalk.runtime import Agent
from botalk.runtime.observer import plans_of
from botalk.runtime.values.code import with_dependencies
from botalk.runtime.values.kinds import LISTS, RECORDS, SCALARS, Belief, Value
from botalk.runtime.values.text import LONGEST_VALUE, quoted

_HEADER = f"Agent: {NAME} Uses: _Mind\n"
_TYPED = PATH / f"{NAME}.bt"
# Of a name's beliefs, a record's entries and a list's items; and how deep in a value.
_MOST_KEYS, _MOST_ENTRIES, _MOST_ITEMS, _DEEPEST = 50, 30, 2, 3


def completions(session: Session, before: str) -> Iterator[tuple[Offer, int]]:
    """What may stand at the end of a text, each with the number of characters that it replaces."""
    me = session.society.living.get(session.chosen)
    if me is None:
        return
    texts = _texts(session, me)
    variables = "".join(f"+Var: {name} = {_sample(value)}; " for name, value in session.variables(me).items())
    seen = {NAME}
    for text in _readings(before, plan_opening([]) + variables):
        source = Source(_TYPED, _HEADER + text)
        if code := parse_unfinished(source, len(source.text)):
            typed = source.text[replaced_range(code.typed, len(source.text))[0] :]
            for offer in distinct_offers(Cursor(source, code, _inferred(texts), dict(texts)), asked=True):
                if offer.label not in seen and offer.word.casefold().startswith(typed.casefold()):
                    seen.add(offer.label)
                    yield offer, len(typed)


def _readings(before: str, opening: str) -> Iterator[str]:
    """The text where a file could have it. The start of an item may yet become any kind."""
    *_, last = None, *items_of(before, expressions_first=True)
    if last is None or (last.statements and last.tokens[-1].kind == ";"):
        start, sections, is_statement, is_expression = len(before), [], True, True
    elif len(last.tokens) <= 1 + (last.tokens[0].kind in ("+", "!")):
        is_signed = last.tokens[0].kind in ("+", "$")
        start, is_statement, is_expression = last.start, True, not is_signed
        sections = list(SECTIONS.values()) if is_signed else []
    else:
        start, sections = last.start, [last.section] if last.section else []
        is_statement, is_expression = not (last.is_expression or sections), last.is_expression
    if is_statement:
        yield opening + before
    if is_expression:
        yield f"{opening}{before[:start]}return {before[start:]}"
    yield from (f"{section}: {{ {before[start:]}" for section in sections)


def _texts(session: Session, me: Agent) -> tuple[tuple[Path, str], ...]:
    """Files of a folder that does not exist, since a module's own may have changed or be gone."""
    running = with_dependencies(each.module for each in (*session.society.living.values(), me))
    texts = {each.name: text_of(each) for each in running if each.link and not each.is_typed}
    texts |= {"_Mind": _mind_as_module(session, me), NAME: _HEADER}
    return tuple((PATH / f"{name}.bt", text) for name, text in texts.items())


@lru_cache(1)
def _inferred(texts: tuple[tuple[Path, str], ...]) -> Inferred:
    return module_at(infer([path for path, _ in texts], None, dict(texts)), _TYPED)


def _mind_as_module(session: Session, me: Agent) -> str:
    typed = [each for each in me.module.lineage if each.is_typed]
    # All of them, since a Uses line may name a file that is not called after its module.
    used = ", ".join(each.name for each in me.module.lineage if each.link and not each.is_typed)
    mind = session.society.own_mind(me.id)
    by_name = groupby((*mind["beliefs"], *mind["derived"]), lambda each: each.name)
    beliefs = (each for name, group in by_name if is_name(name) for each in islice(group, _MOST_KEYS))
    plans = (each.plan for each in plans_of(me).values())
    sections = {
        "InitBeliefs": (f"+Belief: {each.name}|{_key(each)}|{_sample(each.data)};" for each in beliefs),
        "InitPerceptions": (f"+Perception: {each['name']} {{}}" for each in mind["perceptions"]),
        "InitPlans": (
            f"+Plan: {each.name}{quoted(list(each.parameters))} {{ {_achieves(each.achieves)} }}"
            for each in plans
        ),
        # Inference takes a command with no body for a sign of an unknown world.
        "InitCommands": (declarations(each, "{}") for each in reversed(typed)),
    }
    return f"Agent: _Mind Uses: {used}\n" + "".join(map(_section, sections, sections.values()))


def _section(name: str, lines: Iterable[str]) -> str:
    return "\n".join([f"{name}: {{", *lines, "}\n"])


def _key(belief: Belief) -> str:
    key = quoted(belief.key)
    return f"({key})|true" if key.startswith("-") else key


def _achieves(goal: str | None) -> str:
    return f"*Achieves: {goal}" if goal else ""


def _sample(value: Value, depth: int = 0) -> str:
    """Source text for a small value with the same entries."""
    kind = type(value)
    if kind in SCALARS:
        return quoted(value[:LONGEST_VALUE] if kind is str else value)
    if kind is Belief:
        return _sample(value.data, depth)
    if kind in LISTS and depth < _DEEPEST:
        return f"[{', '.join(_sample(each, depth + 1) for each in value[:_MOST_ITEMS])}]"
    if kind in RECORDS and depth < _DEEPEST:
        names = islice((name for name in value if type(name) is str), _MOST_ENTRIES)
        return f"{{{'; '.join(f'{quoted(name)}: {_sample(value[name], depth + 1)}' for name in names)}}}"
    return "null"
