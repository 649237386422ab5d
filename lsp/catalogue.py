"""What the language has built in, with its help, as prolog/catalogue.pl tells it. Help is Markdown."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from botalk.compiler.bridge import engine
from botalk.compiler.syntax import term

# A type is "plain", the name of a shape, or this and the name of a shape.
LIST_OF = "list of "


class Builtin(NamedTuple):
    group: str
    labels: list[str]
    help: str


class Message(NamedTuple):
    label: str
    help: str


class Field(NamedTuple):
    type: str
    help: str


@dataclass(frozen=True)
class Catalogue:
    commands: dict[str, Builtin]
    # By order, then by option.
    options: dict[str, dict[str, str]]
    messages: dict[str, Message]
    gamestate: dict[str, str]
    properties: dict[str, str]
    # By shape, then by name.
    fields: dict[str, dict[str, Field]]
    # The type that ("gamestate", name) or ("command", name) gives.
    gives: dict[tuple[str, str], str]
    sections: dict[str, str]
    clauses: frozenset[str]
    # The name, key and entries of the beliefs that every agent starts with.
    innate: list[tuple[str, list[str], list[str]]]


@cache
def catalogue() -> Catalogue:
    """Raises ToolMissing without SWI-Prolog."""
    tables = engine.ask("catalogue", "tables")
    options: dict[str, dict[str, str]] = {}
    for order, option, text in tables["options"]:
        options.setdefault(order, {})[option] = text
    fields: dict[str, dict[str, Field]] = {}
    for shape, name, *field in tables["fields"]:
        fields.setdefault(shape, {})[name] = Field(*field)
    return Catalogue(
        commands={name: Builtin(*rest) for name, *rest in tables["commands"]},
        options=options,
        messages={name: Message(*rest) for name, *rest in tables["messages"]},
        gamestate=dict(tables["gamestate"]),
        properties=dict(tables["properties"]),
        fields=fields,
        gives={(kind, name): given for kind, name, given in tables["gives"]},
        sections=dict(tables["sections"]),
        clauses=frozenset(tables["clauses"]),
        innate=tables["innate"],
    )


@lru_cache(maxsize=256)
def builtin_labels(name: str, options: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(engine.ask("catalogue", f"labels({term(name)},{term(list(options))})"))


@lru_cache(maxsize=256)
def statements_within(around: tuple[tuple[str, str], ...]) -> tuple[str, ...]:
    """How a statement may start, given the kind and name of what is around it, innermost first."""
    pairs = ",".join(f"{term(kind)}-{term(name)}" for kind, name in around)
    return tuple(engine.ask("catalogue", f"statements([{pairs}])"))


@lru_cache(maxsize=256)
def clauses_to_add(owner: str, written: frozenset[str]) -> tuple[list[str], ...]:
    """The name, form and help of each clause that a plan, perception or belief may still get."""
    return tuple(engine.ask("catalogue", f"clauses({term(owner)},{term(sorted(written))})"))


def signature(head: str, labels: Sequence[str]) -> str:
    return f"!{head}[{', '.join(labels)}]" if labels else f"!{head}"


def builtin_help(name: str) -> str | None:
    found = catalogue().commands.get(name)
    if found is None:
        return None
    if found.group == "message":
        types = ", ".join(f"`{each}`" for each in catalogue().messages)
        return _help(f"!{name}:Type|Receiver[…]", f"{found.help}\n\nTypes: {types}.")
    options = "".join(f"\n- `:{option}` {text}" for option, text in catalogue().options.get(name, {}).items())
    return _help(signature(name, found.labels), f"{found.help}\n{options}".rstrip())


def gamestate_help(name: str) -> str | None:
    text = catalogue().gamestate.get(name)
    if text is None:
        return None
    return _help(f"!Gamestate:{name}", text + _fields_of(catalogue().gives.get(("gamestate", name), "")))


def property_help(name: str) -> str | None:
    text = catalogue().properties.get(name)
    return None if text is None else _help(f".{name}", text)


def message_help(name: str) -> str | None:
    found = catalogue().messages.get(name)
    return (
        None if found is None else _help(signature(f"SendMessage:{name}|Receiver", [found.label]), found.help)
    )


def field_help(name: str, shape: str | None = None) -> str | None:
    """Without a shape, what the name means in each shape that has it."""
    parts = [
        _help(f"{each}|{name}", fields[name].help + _fields_of(fields[name].type))
        for each, fields in catalogue().fields.items()
        if name in fields and shape in (None, each)
    ]
    return "\n\n".join(parts) or None


def _fields_of(given: str) -> str:
    names = ", ".join(f"`{name}`" for name in catalogue().fields.get(given.removeprefix(LIST_OF), {}))
    return names and f"\n\nFields{' of each' if given.startswith(LIST_OF) else ''}: {names}."


def _help(code: str, text: str) -> str:
    return f"```botalk\n{code}\n```\n\n{text}"
