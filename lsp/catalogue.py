"""What the language has built in, and its help in Markdown. Prolog is asked once."""

from collections.abc import Sequence
from functools import cache

from botalk.compiler.bridge import queries

# How the type of a field starts when it holds a list.
LIST_OF = "list of "

catalogue = cache(queries.catalogue)


def signature(head: str, labels: Sequence[str]) -> str:
    return f"!{head}[{', '.join(labels)}]" if labels else f"!{head}"


def builtin_help(name: str) -> str | None:
    found = catalogue().commands.get(name)
    if found is None:
        return None
    if found.group == "message":
        types = ", ".join(f"`{each}`" for each in catalogue().messages)
        return _help(f"!{name}:Type|Receiver[…]", f"{found.help}\n\nTypes: {types}.")
    if found.group == "marks":
        calls = (signature(f"{name}:{shape}", each.labels) for shape, each in catalogue().shapes.items())
        colours = ", ".join(f"`|{each}`" for each in catalogue().colours)
        return _help("\n".join(calls), f"{found.help}\n\nA colour may follow the shape: {colours}.")
    if found.group == "goals":
        return _help(f"!{name}:Goal[…]\n!{name}:Goal|Receiver[…]", found.help)
    options = "".join(f"\n- `:{option}` {text}" for option, text in catalogue().options.get(name, {}).items())
    return _help(signature(name, found.labels), f"{found.help}\n{options}".rstrip())


def keyword_help(word: str, rule: str) -> str | None:
    """`rule` is the rule of the grammar that has the word."""
    if rule == "clause" and word in catalogue().clauses:
        return _help(f"*{word}:", catalogue().clauses[word])
    if rule == "section_name" and word in catalogue().sections:
        return _help(f"{word}: {{ … }}", catalogue().sections[word])
    found = catalogue().keywords.get((word, rule))
    return None if found is None else _help(*found)


def gamestate_help(name: str) -> str | None:
    text = catalogue().gamestate.get(name)
    if text is None:
        return None
    return _help(f"!Gamestate:{name}", text + _fields_of(catalogue().gives.get(name, "")))


def property_help(name: str) -> str | None:
    text = catalogue().properties.get(name)
    return None if text is None else _help(f".{name}", text)


def message_help(name: str) -> str | None:
    found = catalogue().messages.get(name)
    return (
        None if found is None else _help(signature(f"SendMessage:{name}|Receiver", [found.label]), found.help)
    )


def shape_help(name: str) -> str | None:
    found = catalogue().shapes.get(name)
    return None if found is None else _help(signature(f"Draw:{name}", found.labels), found.help)


def field_help(name: str, shape: str) -> str | None:
    field = catalogue().fields.get(shape, {}).get(name)
    return None if field is None else _help(f"{shape}|{name}", field.help + _fields_of(field.type))


def _fields_of(given: str) -> str:
    names = ", ".join(f"`{name}`" for name in catalogue().fields.get(given.removeprefix(LIST_OF), {}))
    return names and f"\n\nFields{' of each' if given.startswith(LIST_OF) else ''}: {names}."


def _help(code: str, text: str) -> str:
    return f"```botalk\n{code}\n```\n\n{text}"
