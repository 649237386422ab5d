"""Loading a module for a host program, from source or from compiled Python."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from botalk.runtime import Module, load_compiled
from botalk.runtime.linking import Unit, link
from botalk.runtime.module import GeneratedModule
from botalk.runtime.values.code import with_dependencies
from botalk.runtime.values.text import quoted

if TYPE_CHECKING:
    from botalk.compiler.program import Program

Loader: TypeAlias = Callable[[Path], Module]
# Set while a verb runs a user's world, so that its tools reach the agents that the world loads.
current_loader: ContextVar[Loader | None] = ContextVar("loader", default=None)


def load(path: str | os.PathLike[str]) -> Module:
    """Loads a `.bt` file, compiling it in memory, or a `.py` file that `botalk compile` wrote."""
    file = Path(path)
    if file.suffix == ".py":
        return load_compiled(file)
    if loader := current_loader.get():
        # A world names its agents from `__file__`, and messages are shorter from the current folder.
        with suppress(ValueError):
            file = file.relative_to(Path.cwd())
        return loader(file)
    from botalk.compiler.program import compile_program

    return load_program(compile_program([file]))[0]


def loads(text: str) -> Module:
    """Compiles Botalk source, as `load` would a file in the current folder.

    To `Society.reload`, texts with one name after `Agent:` are versions of one module.
    """
    if not isinstance(text, str):
        raise TypeError(f"loads() needs Botalk source as a string, not {type(text).__name__}")
    return load_among(text, {})


def load_among(text: str, others: Mapping[str, str]) -> Module:
    """As `loads`. It may also use or spawn the texts of `others`, by name, which hide the folder's files."""
    from botalk.compiler.program import compile_program
    from botalk.compiler.source import Source
    from botalk.compiler.syntax.lexer import is_name
    from botalk.compiler.syntax.parser import tokens

    words = [each.text for each in tokens(Source.of(Path(), text)) if each.kind != "COMMENT"][:3]
    path = _path_of_text(words[-1] if words[:2] == ["Agent", ":"] and is_name(words[-1]) else "text")
    shown = {Path(f"{other}.bt"): _path_of_text(other) for other in others}
    program = compile_program([path], overlay={**dict(zip(shown, others.values(), strict=True)), path: text})
    units = {
        name: replace(unit, path=shown.get(unit.path, unit.path)) for name, unit in program.units.items()
    }
    return load_program(replace(program, units=units))[0]


def _path_of_text(name: str) -> Path:
    return Path(f"<{name}>")


def load_program(program: "Program") -> list[Module]:
    """The modules of the paths that were compiled, in order."""
    modules = link(
        {name: Unit(unit.python, str(unit.path), unit.text) for name, unit in program.units.items()}
    )
    return [modules[root] for root in program.roots]


class Text(NamedTuple):
    """A module's source, and the modules that it names: each is a loaded one, or the link of another text."""

    path: str
    text: str
    # In the order of its Uses line.
    uses: Sequence[Module | str] = ()
    # By the name in a Spawn.
    spawns: Mapping[str, Module | str] = {}


def load_text(text: Text, *, traced: bool = False) -> Module:
    """Compiles one more module, and reads no file. Raises CompileError or ToolMissing."""
    link_name = Path(text.path).stem
    return load_texts({link_name: text}, traced=traced)[link_name]


def load_texts(texts: Mapping[str, Text], *, traced: bool) -> dict[str, Module]:
    """Compiles and loads them, by link, each after those that it uses. Raises CompileError or ToolMissing.

    Of a module that was loaded compiled, they know only the commands.
    """
    from botalk.compiler.linked_sources import LinkedSource, compile_linked

    named = (other for each in texts.values() for other in (*each.uses, *each.spawns.values()))
    loaded = with_dependencies(other for other in named if isinstance(other, Module))
    links: dict[Module, str] = {}
    taken = set(texts)
    for module in dict.fromkeys(each for other in loaded for each in other.lineage):
        # Links are unique only within a program, and these may be of several.
        links[module] = next(each for each in _numbered(module.link) if each not in taken)
        taken.add(links[module])

    def link_of(other: Module | str) -> str:
        return other if isinstance(other, str) else links[other]

    given = {
        name: Text(each.source, text_of(each), each.used, each.spawned()) for each, name in links.items()
    }
    linked = {
        name: LinkedSource(
            path, text, [*map(link_of, uses)], {key: link_of(to) for key, to in spawns.items()}
        )
        for name, (path, text, uses, spawns) in {**given, **texts}.items()
    }
    pythons = compile_linked(linked, texts, traced=traced)
    units = {name: Unit(pythons[name], each.path, each.text) for name, each in texts.items()}
    return link(units, {name: module for module, name in links.items()})


def text_of(module: Module) -> str:
    """Its source. For one that was loaded compiled, a text that declares its commands, for others to call."""
    uses = f"Uses: {', '.join(each.name for each in module.used)}" if module.used else ""
    return module.text or f"Agent: {module.name} {uses} InitCommands: {{ {declarations(module)} }}"


def declarations(module: Module, body: str = ";") -> str:
    """Of its own commands, with this in place of each body."""
    assert isinstance(module, GeneratedModule)
    return " ".join(f"+Command: {name}{quoted(list(module.labels(name)))}{body}" for name in module.commands)


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}-{number}" for number in count(2))
