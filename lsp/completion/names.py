"""Offers of names: variables, beliefs, plans, perceptions, modules, and commands with their options."""

from collections.abc import Iterable, Iterator, Sequence

from botalk.compiler.bridge.editing import Call
from botalk.lsp import catalogue as built_in
from botalk.lsp.catalogue import catalogue, signature
from botalk.lsp.completion.cursor import Cursor, Exports
from botalk.lsp.completion.offer import Kind, Offer, escaped, quoted

_KINDS = {"belief": Kind.Struct, "plan": Kind.Method, "goal": Kind.Interface, "perception": Kind.Event}


def of_role(cursor: Cursor, role: str) -> Iterable[Offer]:
    """The names that can stand where the grammar takes a name of just one sort."""
    tables = catalogue()
    match role:
        case "command":
            return commands(cursor, as_statement=cursor.place.is_statement)
        case "option" if cursor.place.call:
            return _options(cursor, cursor.place.call)
        case "gamestate":
            return (Offer(n, Kind.Constant, None, built_in.gamestate_help(n)) for n in tables.gamestate)
        case "property":
            return (Offer(n, Kind.Property, None, built_in.property_help(n)) for n in tables.properties)
        case "belief":
            innate = (Offer(name, Kind.Struct, "belief") for name in tables.innate)
            return [*_defined(role, cursor.society), *innate]
        case "goal":
            return _defined(role, cursor.society)
        case "plan" | "perception":
            return _defined(role, cursor.modules)
        case "module":
            taken = {cursor.own.name, *cursor.uses}
            return _modules(name for name in cursor.usable_modules() if name not in taken)
    return ()


def variables(cursor: Cursor) -> Iterator[Offer]:
    return (Offer(name, Kind.Variable, kind) for name, kind in cursor.place.variables)


def _defined(kind: str, modules: list[Exports]) -> Iterator[Offer]:
    for module in reversed(modules):
        yield from (Offer(name, _KINDS[kind], f"{kind} of {module.name}") for name in module.of(kind))


def _modules(names: Iterable[str]) -> Iterator[Offer]:
    return (Offer(name, Kind.Module, "module") for name in names if name.isidentifier())


def named_by(cursor: Cursor, label: str | None, call: Call) -> Iterator[Offer]:
    """The names that stand for themselves in an argument with this label."""
    if label == "PlanName":
        owners = cursor.society if call.name == "SendMessage" else cursor.modules
        # A plan with parameters is never triggered.
        triggers = call.name == "Trigger" or (call.name, *call.options[:1]) == ("SendMessage", "Achieve")
        unfit = {name for m in owners for name, labels in m.of("callable").items() if labels and triggers}
        found = (*_defined("plan", owners), *_defined("goal", owners))
        yield from (offer for offer in found if offer.label not in unfit)
    elif label == "Plan":
        yield from _defined("plan", cursor.modules)
    elif label == "PerceptionName":
        yield from _defined("perception", cursor.modules)
    elif label == "Module":
        yield from _modules([cursor.own.name, *cursor.usable_modules()])


def commands(cursor: Cursor, *, as_statement: bool) -> Iterator[Offer]:
    if as_statement and "command" not in cursor.place.statements:
        return
    after = cursor.code.after.kind
    sign = "" if cursor.code.before.kind == "!" else "!"
    # What already follows the name is kept.
    whole = after not in ("[", ":")
    end = ";" if as_statement and after != ";" else ""

    def offer(name: str, labels: Sequence[str], text: str | None) -> Offer:
        snippet = f"{sign}{name}{_arguments(labels, 1)}{end}" if whole else None
        return Offer(sign + name, Kind.Function, signature(name, labels), text, snippet=snippet)

    for name, (module, labels) in reversed(cursor.commands().items()):
        if module == cursor.own.name or not name.startswith("_"):
            yield offer(name, labels, f"A command of `{module}`.")
    for name in cursor.place.commands:
        command = catalogue().commands[name]
        if command.group in ("message", "marks", "goals"):
            # The type, shape or goal comes next, and brings the rest with it.
            snippet = f"{sign}{name}:$0" if whole else None
            yield Offer(sign + name, Kind.Function, None, built_in.builtin_help(name), snippet=snippet)
        else:
            yield offer(name, command.labels, built_in.builtin_help(name))
    if not as_statement:
        yield Offer(
            f"{sign}Gamestate", Kind.Class, "what the agent sees", text=f"{sign}Gamestate{':' * whole}"
        )


def _options(cursor: Cursor, call: Call) -> Iterator[Offer]:
    after = cursor.code.after.kind
    if call.group == "marks":
        yield from _mark_options(call, after)
        return
    if call.group == "orders":
        for option, text in catalogue().options.get(call.name, {}).items():
            if option not in call.options:
                yield Offer(option, Kind.EnumMember, "option", text)
    elif call.group == "goals" and not call.options:
        yield from _goal_calls(cursor)
    elif call.group == "message" and not call.options:
        for name, message in catalogue().messages.items():
            rest = f"|${{1:Broadcast}}{_arguments([message.label], 2)}{';' * (after != ';')}"
            snippet = None if after in ("|", "[") else name + rest
            yield Offer(name, Kind.EnumMember, "message type", built_in.message_help(name), snippet=snippet)
    elif call.group and len(call.options) == 1 and call.name not in catalogue().waiting:
        yield Offer("Broadcast", Kind.Keyword, "every other agent")
    yield from variables(cursor)


def _mark_options(call: Call, after: str) -> Iterator[Offer]:
    if not call.options:
        for name, shape in catalogue().shapes.items():
            snippet = (
                None if after in ("|", "[") else name + _arguments(shape.labels, 1) + ";" * (after != ";")
            )
            yield Offer(name, Kind.EnumMember, "shape", built_in.shape_help(name), snippet=snippet)
    elif len(call.options) == 1:
        yield from (Offer(name, Kind.EnumMember, "colour") for name in catalogue().colours)


def _goal_calls(cursor: Cursor) -> Iterator[Offer]:
    """This agent's goals and plans, and then those of the files nearby, which need a receiver."""
    after = cursor.code.after.kind
    end = ";" if cursor.place.is_statement and after != ";" else ""
    for module in reversed(cursor.society):
        is_own, goals = module in cursor.modules, module.of("goal")
        for name, labels in module.of("callable").items():
            rest = _arguments(labels, 1) if is_own else f"|${{1:Receiver}}{_arguments(labels, 2)}"
            snippet = None if after in ("|", "[") else name + rest + end
            kind = "goal" if name in goals else "plan"
            detail = f"{signature(name, labels).removeprefix('!')}, {kind} of {module.name}"
            yield Offer(name, _KINDS[kind], detail, snippet=snippet)


def _arguments(labels: Sequence[str], first_stop: int) -> str:
    parts = (f"{escaped(quoted(label))}: ${stop}" for stop, label in enumerate(labels, first_stop))
    return f"[{', '.join(parts)}]" if labels else ""
