"""The kinds of mistake. Each operator finds its sites by syntax alone, and never asks the checker.

A change is left out where it is no mistake:

- the typo is another name that the program or the game has;
- `|Position` is dropped anywhere but before `|X` or `|Z`, since `!Distance` takes an entity too;
- a number becomes text beside `+`, or where any value will do, as in `!Log` or a host's command;
- `|Id` is dropped in a text for people, as in `!Log`;
- the other receivers may read that belief, or have that goal, as well.

Nor is a change made where the syntax cannot show that it matters: to a key that is only written, as a handler
takes any key; to an entry that is written and that no code names again; or to a number that is only stored.
Mistakes in what comes from a host are kept, although `check` cannot know of them.
"""

import re
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from botalk.compiler.source import Source
from botalk.compiler.syntax.parser import parse
from botalk.compiler.tree import Node
from botalk.files import is_test_name
from mutating.programs import ROOT, Module, Place, Program, arguments, command_name, descendants, word
from mutating.typos import typos

_ARENA = tomllib.loads((ROOT / "botalk/worlds/arena/athen.toml").read_text(encoding="utf-8"))
_MADE = [name for name in _ARENA if name.startswith(("units/", "structures/"))]
TEMPLATES = {*_MADE, *(name.rpartition("/")[2] for name in _MADE)}
TECHNOLOGIES = {name for name in _ARENA if "/" not in name}
CLASSES = {name for template in _ARENA.values() for name in template.get("classes", ())}
STANCES = {"violent", "aggressive", "defensive", "passive", "standground"}
FORMATIONS = {"box", "column_closed", "column_open", "line_closed", "line_open", "battle_line"}
_GAME_NAMES = TEMPLATES | TECHNOLOGIES | CLASSES | STANCES | FORMATIONS

_SENSES = ("Look", "Nearby", "Template")
_FOR_PEOPLE = ("Log", "Speak", "Fail")
_TAKE_ANYTHING = (*_FOR_PEOPLE, "Assert", "Append", "Contains", "Remove", "Copy", "TypeOf")
_GOAL_COMMANDS = ("Achieve", "Attempt", "Intend")
_NEED_NUMBERS = ("-", "*", "/", "%", "<", "<=", ">", ">=", "==", "!=")


@dataclass(frozen=True)
class Mutant:
    program: Program
    source: Source
    start: int
    end: int
    new: str

    @property
    def text(self) -> str:
        return self.source.text[: self.start] + self.new + self.source.text[self.end :]

    @property
    def line(self) -> int:
        return self.source.position(self.start)[0]

    @property
    def in_project_file(self) -> bool:
        return self.source.path.suffix == ".toml"

    def parses(self) -> bool:
        return self.in_project_file or not parse(Source(self.source.path, self.text)).errors


@dataclass(frozen=True)
class Site:
    """A range of a file, and what may be put in its place, as a list for each sort of mistake."""

    source: Source
    start: int
    end: int
    changes: list[list[str]]


def _misspelt(program: Program, source: Source, node: Node) -> Site:
    quoted = source.text[node.start] in "'\""
    start, end = node.start + quoted, node.end - quoted
    return Site(source, start, end, typos(source.text[start:end], program.words, _GAME_NAMES))


def _without_last_step(place: Place, entry: Node) -> Site:
    return Site(place.source, place.source.text.rindex("|", 0, entry.end), entry.end, [[""]])


def _is_assigned(place: Place) -> bool:
    return place.holder.kind == "assign" and place.holder.args[:2] == (place.node, "=")


def _declarations(place: Place, name: str) -> list[Node]:
    """The statements and steps that declare a name before this place, in its clause or command."""
    scopes = [node for node in place.around() if node.kind in ("clause", "definition", "new_rule")]
    return [
        node
        for scope in scopes[-1:]
        for node in descendants(scope)
        if any(child.kind == "declare" and word(child) == name for child in node.children())
        and (node.start < place.node.start or node.kind.startswith("step_"))
    ]


def _is_from_the_game(program: Program, place: Place, value: Node, seen: tuple[str, ...] = ()) -> bool:
    if value.kind in ("entry", "index", "group"):
        return _is_from_the_game(program, place, value.args[0], seen)
    if value.kind == "var" and word(value) not in seen:
        return any(
            _is_from_the_game(program, place, node.args[1], (*seen, word(value)))
            for node in _declarations(place, word(value))[-1:]
            if node.kind in ("new_var", "foreach", "step_foreach", "step_with")
        )
    return program.is_bot and (value.kind == "gamestate" or command_name(value) in _SENSES)


def _reads(program: Program, *, of_the_game: bool) -> Iterator[Site]:
    written = {word(node.args[0]) for node in program.nodes("field")}
    written |= {
        word(node.args[0].args[1]) for node in program.nodes("assign") if node.args[0].kind == "entry"
    }
    for place in program.places("entry"):
        owner, name = place.node.args
        is_field = _is_from_the_game(program, place, owner) or (program.is_bot and word(name) not in written)
        if is_field == of_the_game and not _is_assigned(place):
            yield _misspelt(program, place.source, name)


def entry_read(program: Program) -> Iterator[Site]:
    return _reads(program, of_the_game=False)


def world_field(program: Program) -> Iterator[Site]:
    return _reads(program, of_the_game=True)


def key_read(program: Program) -> Iterator[Site]:
    for place in program.places("belief"):
        if (key := place.node.args[1]).kind in ("word", "string"):
            yield _misspelt(program, place.source, key)


def entry_written(program: Program) -> Iterator[Site]:
    entries = (place for module in program.modules for place in module.places if place.node.kind == "entry")
    named = {word(place.node.args[1]) for place in entries if not _is_assigned(place)}
    named |= {word(node) for node in program.nodes("string")}
    for place in program.places("field", "entry"):
        name = place.node.args[place.node.kind == "entry"]
        if word(name) in named and (place.node.kind == "field" or _is_assigned(place)):
            yield _misspelt(program, place.source, name)


def _is_compared(place: Place) -> bool:
    return place.holder.kind == "binary" and place.holder.args[0] in ("==", "!=")


def compared_string(program: Program) -> Iterator[Site]:
    for place in program.places("string"):
        if _is_compared(place):
            yield _misspelt(program, place.source, place.node)


def entity_for_id(program: Program) -> Iterator[Site]:
    for place in program.places("entry"):
        shown = any(command_name(node) in _FOR_PEOPLE for node in place.around())
        assigned = place.holder.kind == "assign" and place.holder.args[0] is place.node
        if word(place.node.args[1]) == "Id" and not shown and not assigned:
            yield _without_last_step(place, place.node)


def _call(place: Place) -> tuple[str, list[Node]]:
    """The name and arguments of the command that takes this very value; or no name."""
    if place.parent.node.kind != "argument":
        return "", []
    command = place.parent.parent.node
    return command_name(command) or "", arguments(command)


def text_for_number(program: Program) -> Iterator[Site]:
    of_the_host = {word(node.args[0]) for node in program.nodes("definition") if node.args[2] is None}
    for place in program.places("number"):
        holder, (command, _) = place.holder, _call(place)
        if (
            holder.kind in ("negate", "wait", "wait_until", "timed", "for", "index")
            or (holder.kind == "binary" and holder.args[0] in _NEED_NUMBERS)
            or (holder.kind == "assign" and holder.args[1] == "-=")
            or (command and command not in _TAKE_ANYTHING and command not in of_the_host)
        ):
            start, end = place.node.start, place.node.end
            yield Site(place.source, start, end, [[f"'{place.source.text[start:end]}'"]])


def entity_for_position(program: Program) -> Iterator[Site]:
    for place in program.places("entry"):
        owner, name = place.node.args
        if word(name) in ("X", "Z") and owner.kind == "entry" and word(owner.args[1]) == "Position":
            yield _without_last_step(place, owner)


def _is_a_class(program: Program, place: Place) -> bool:
    command, values = _call(place)
    if command in program.parameters:
        return ("Class", place.node) in zip(program.parameters[command], values, strict=False)
    if command == "Contains":
        first = values[0].args[1] if values[0].kind == "entry" else values[0]
        return first.kind in ("name", "var") and word(first) == "Classes"
    return command in ("Nearby", "Entities")


def class_in_code(program: Program) -> Iterator[Site]:
    for place in program.places("string") if program.is_bot else ():
        if _is_a_class(program, place):
            yield _misspelt(program, place.source, place.node)


def class_in_project(program: Program) -> Iterator[Site]:
    if program.project:
        source = Source(program.project.path, program.project.text)
        for row in re.finditer(r"^(?:classes|without) *= *\[[^\]]*", source.text, re.MULTILINE):
            for name in re.compile(r"""["'](\w+)["']""").finditer(source.text, *row.span()):
                yield Site(source, *name.span(1), typos(name[1], _GAME_NAMES))


def _game_names(program: Program, names: set[str], commands: tuple[str, ...]) -> Iterator[Site]:
    """A bot's strings that spell one of these names, or that one of these commands takes."""
    for place in program.places("string") if program.is_bot else ():
        command, _ = _call(place)
        spelt = word(place.node) in names and command not in _FOR_PEOPLE and not _is_compared(place)
        if spelt or command in commands:
            yield _misspelt(program, place.source, place.node)


def stance_or_formation(program: Program) -> Iterator[Site]:
    return _game_names(program, STANCES | FORMATIONS, ("ChangeStance", "Formation"))


def template(program: Program) -> Iterator[Site]:
    return _game_names(program, TEMPLATES, ("Train", "Construct", "CanBuild", "Put", "PutFoundation"))


def technology(program: Program) -> Iterator[Site]:
    return _game_names(program, TECHNOLOGIES, ("Research",))


def _module_names(program: Program, *commands: str) -> Iterator[Place]:
    for place in program.places("var", "string"):
        if _call(place)[0] in commands and word(place.node) in program.findable:
            yield place


def _renamed(place: Place, modules: list[Module]) -> Site:
    start = place.source.text.index(word(place.node), place.node.start)
    names = sorted({module.name for module in modules if not is_test_name(module.source.path.name)})
    return Site(place.source, start, start + len(word(place.node)), [names] if names else [])


def module_misspelt(program: Program) -> Iterator[Site]:
    for place in _module_names(program, "Agents", "Spawn"):
        yield _misspelt(program, place.source, place.node)


def module_not_run(program: Program) -> Iterator[Site]:
    """`!Agents` names a module that exists, in the bot's folder or the standard library, and that is idle."""
    used = [module for module in program.modules if module not in program.own]
    run = {module.name for module in (*program.running, *used)}
    idle = [module for module in program.findable.values() if module.name not in run]
    for place in _module_names(program, "Agents") if program.is_bot else ():
        yield _renamed(place, idle)


def _message_type(command: Node) -> str | None:
    return word(command.args[1][0]) if command_name(command) == "SendMessage" else None


def _belief_sent(command: Node) -> Node | None:
    if _message_type(command) not in ("Tell", "Forget", "Ask"):
        return None
    content = arguments(command)[0]
    if content.kind == "new_belief":
        return content.args[1]
    return content.args[0] if content.kind in ("belief", "beliefs") else content


def _goal_sent(place: Place) -> Node | None:
    name = None
    if command_name(place.node) in _GOAL_COMMANDS and len(place.node.args[1]) == 2:
        name = place.node.args[1][0]
    elif _message_type(place.node) in ("Achieve", "Abandon"):
        name = arguments(place.node)[0]
    if name is None or name.kind not in ("option", "var", "string"):
        return None
    return None if name.kind != "string" and _declarations(place, word(name)) else name


def message_misspelt(program: Program) -> Iterator[Site]:
    for place in program.places("command"):
        if (name := _belief_sent(place.node)) and name.kind in ("declare", "name"):
            yield _misspelt(program, place.source, name)


def _misaddressed(program: Program, command: Place, accepts: Callable[[Module], bool]) -> Iterator[Site]:
    """Each `!Agents` in a command's receiver, changed to a module whose agents have no use for it."""
    able = {module for agent in program.agents if any(map(accepts, agent)) for module in agent}
    others = [module for module in program.running if module not in able]
    for place in _module_names(program, "Agents"):
        if any(node is command.node.args[1][1] for node in place.around()):
            yield _renamed(place, others)


def message_misaddressed(program: Program) -> Iterator[Site]:
    made = {word(node.args[1]) for node in program.nodes("new_belief")}
    for place in program.places("command"):
        name = _belief_sent(place.node)
        if name and name.kind in ("declare", "name", "var") and word(name) in made:
            yield from _misaddressed(
                program, place, lambda module, name=name: word(name) in module.beliefs_read
            )


def goal_lacked(program: Program) -> Iterator[Site]:
    for place in program.places("command"):
        if name := _goal_sent(place):
            yield _misspelt(program, place.source, name)
            yield from _misaddressed(program, place, lambda module, name=name: word(name) in module.goals)


KINDS: dict[str, Callable[[Program], Iterator[Site]]] = {
    operator.__name__.replace("_", "-"): operator
    for operator in (
        entry_read,
        world_field,
        key_read,
        entry_written,
        compared_string,
        entity_for_id,
        text_for_number,
        entity_for_position,
        class_in_code,
        class_in_project,
        stance_or_formation,
        template,
        technology,
        module_misspelt,
        module_not_run,
        message_misspelt,
        message_misaddressed,
        goal_lacked,
    )
}


def mutants(kind: str, programs: list[Program], seed: int, most: int) -> list[Mutant]:
    """At most one for each site. A kind has a random stream of its own, so it can be repeated alone."""
    rng = Random(f"{seed} {kind}")
    sites = [(program, site) for program in programs for site in KINDS[kind](program) if site.changes]
    rng.shuffle(sites)
    found: list[Mutant] = []
    for program, site in sites:
        if len(found) == most:
            break
        mutant = Mutant(program, site.source, site.start, site.end, rng.choice(rng.choice(site.changes)))
        if mutant.parses():
            found.append(mutant)
    return found
