"""Compiles what is typed to run for real. Each piece of it becomes a module, so that it can be saved."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from botalk.compiler.errors import CompileError
from botalk.compiler.source import Source
from botalk.compiler.syntax.lexer import is_name
from botalk.compiler.tree import Node
from botalk.debugging.typed_text import Item, items_of, name_of
from botalk.debugging.wrapping import Wrapper, catalogue
from botalk.loading import loads
from botalk.runtime.hooks import defined_commands
from botalk.runtime.values.code import Module, with_dependencies

_MADE = ("new_belief", "new_plan")


class Piece(NamedTuple):
    """Statements, of which the last may give a value; or else rules, or commands."""

    text: str
    module: Module
    # The variables that its plan takes, after the record of them. None if it has rules or commands.
    parameters: list[str] | None
    # Whether even a null is worth showing, as it is not for `!Log[1]`.
    is_question: bool = False
    may_change_something: bool = True


def compile_pieces(
    source: Source, module: Module, variables: Iterable[str], running: Iterable[Module]
) -> Iterator[Piece]:
    """For an agent of the module. It may spawn any of those that are `running`. Raises CompileError."""
    known = list(variables)
    items = list(items_of(source.text))
    children = dict(_children(items, running))
    for group in _groups(items, defined_commands(module)):
        wrapper, text = Wrapper(source, group, module, children), source.text[group[0].start : group[-1].end]
        if section := group[0].section:
            wrapper.add(group[0].start, f"{section}: {{ ")
            for item in group:
                wrapper.add_item(item)
            wrapper.add(group[-1].end, " }")
            module = wrapper.load()
            yield Piece(text, module, None)
        else:
            parameters = _write_plan(wrapper, group, known)
            defined = defined_commands(module)
            is_question = _is_question(group[-1], defined)
            only_reads = is_question and not group[1:] and _only_reads(group[0], defined)
            yield Piece(text, wrapper.load(), parameters, is_question, not only_reads)


def _groups(items: list[Item], defined: Collection[str]) -> Iterator[list[Item]]:
    """A group ends where the section changes, and with each item that has a value to show."""
    group: list[Item] = []
    for item in items:
        if group and (item.section != group[-1].section or _has_value(group[-1], defined)):
            yield group
            group = []
        group.append(item)
    if group:
        yield group


def _call(item: Item) -> Node | None:
    """The command or `!Gamestate` that is the whole of a statement."""
    match item.statements:
        case [Node(kind="do", args=(Node() as call,))]:
            return call
    return None


def _is_question(item: Item, defined: Collection[str]) -> bool:
    call = _call(item)
    if call is None or call.kind == "timed":
        return item.is_expression
    return call.kind != "command" or not (name_of(call) in defined or name_of(call) in catalogue().acting)


def _has_value(item: Item, defined: Collection[str]) -> bool:
    call = _call(item)
    is_defined = call is not None and call.kind == "command" and name_of(call) in defined
    return is_defined or _is_question(item, defined)


def _only_reads(item: Item, defined: Collection[str]) -> bool:
    built_in = (None if name in defined else name for name in map(name_of, item.called()))
    tables = catalogue()
    return all(
        name in tables.commands and name not in tables.acting and tables.commands[name].group != "chance"
        for name in built_in
    )


def _write_plan(wrapper: Wrapper, group: list[Item], known: list[str]) -> list[str]:
    """Gives its parameters, and adds the variables that it declares to those that are `known`."""
    statements = [statement for item in group for statement in item.statements]
    made = [node for item in group for node in item.nodes() if node.kind in _MADE]
    # These declarations may bear the name of a variable. Any other hides it, as no name is declared twice.
    harmless = {each.children()[0].start for each in statements if each.kind == "new_var"}
    harmless |= {each.children()[0].start for each in made if each not in statements or not _lasts(each)}
    declared = (node for item in group for node in item.nodes() if node.kind == "declare")
    hidden = {name_of(node) for node in declared if node.start not in harmless}
    parameters = [name for name in known if name not in hidden]
    visible = set(parameters)
    # The record in which variables last from one input to the next, under a name that nothing else has.
    taken = {*known, *(token.text for item in group for token in item.tokens)}
    kept = next(name for number in count() if (name := f"Kept{number}") not in taken)
    wrapper.open_plan([kept, *parameters])
    for item in group:
        for statement in filter(_lasts, item.statements):
            if (name := name_of(statement)) in visible and statement.kind == "new_var":
                wrapper.leave_out(statement.start, statement.children()[0].start)
            visible.add(name)
            known += [name] * (name not in known)
        is_returned = item.is_expression or (item is group[-1] and _call(item) is not None)
        wrapper.add_item(item, returned=is_returned)
        for statement, name in _changes(item, visible):
            _keep_after(wrapper, item, statement, f" {kept}['{name}'] = {name};")
    wrapper.close_plan()
    return parameters


def _changes(item: Item, variables: Collection[str]) -> Iterator[tuple[Node, str]]:
    """The statements that give a value to one of these variables, each with its name."""
    yield from ((each, name_of(each)) for each in item.statements if _lasts(each))
    for node in item.nodes():
        if node.kind == "assign" and node.children()[0].kind == "var" and name_of(node) in variables:
            yield node, name_of(node)


def _keep_after(wrapper: Wrapper, item: Item, statement: Node, keeping: str) -> None:
    """At once, since a fault, a `return` or a wait may keep the rest from running."""
    if any(node.kind == "block" and node.start == statement.start for node in item.nodes()):
        # It is a body without braces.
        wrapper.add(statement.start, "{ ")
        keeping += " }"
    wrapper.add(statement.end, keeping)


def _lasts(statement: Node) -> bool:
    """Whether it makes something that would be lost if its name did not outlast the input."""
    return statement.kind == "new_var" or (statement.kind in _MADE and statement.args[0] == "unstored")


def _children(items: list[Item], running: Iterable[Module]) -> Iterator[tuple[str, Module]]:
    """The modules that the items may spawn: the society's, else as `botalk.loads` would find them."""
    spawns = (call for item in items for call in item.called() if name_of(call) == "Spawn")
    spelled = (value for call in spawns for argument in call.args[2] for value in argument.children())
    names = {str(value.args[0]) for value in spelled if value.kind in ("var", "string")}
    known = [each for each in with_dependencies(running) if each.link] if names else []
    by_name = {each.name: each for each in known}
    by_name |= {name: child for each in known for name, child in each.spawned().items()}
    for name in sorted(filter(is_name, names)):
        # The compiler will say what it misses.
        with suppress(CompileError):
            yield name, by_name.get(name) or loads(f"Agent: _ InitPlans: {{ !Spawn['{name}']; }}").child(name)
