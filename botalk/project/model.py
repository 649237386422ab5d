"""What a botalk.toml says, and what can be wrong with it."""

import os
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from pathlib import Path
from typing import Literal

from botalk import stdlib
from botalk.project.places import Place, key_span, name_span, subject

FILE_NAME = "botalk.toml"
STANDARD_NAME = "ABot"


class ProjectError(Exception):
    """A mistake in a botalk.toml, between two offsets of its text."""

    def __init__(
        self, path: Path, text: str, message: str, span: tuple[int, int] = (0, 0), hint: str | None = None
    ) -> None:
        super().__init__(path, text, message, span, hint)
        self.path = path
        self.text = text
        self.message = message
        self.span = span
        self.hint = hint
        # A quick fix: the text to put between those offsets.
        self.replacement: str | None = None


@dataclass(frozen=True)
class ClassFilter:
    """The entities that have all of `classes` and none of `without`."""

    classes: tuple[str, ...]
    without: tuple[str, ...]

    def matches(self, classes: Collection[str]) -> bool:
        return all(each in classes for each in self.classes) and not any(
            each in classes for each in self.without
        )


@dataclass(frozen=True)
class Role(ClassFilter):
    modules: tuple[str, ...]
    # Of an inherited role: the entities that other roles have taken from it, with `excludes`.
    excluded: tuple[ClassFilter, ...] = ()

    def matches(self, classes: Collection[str]) -> bool:
        return super().matches(classes) and not any(each.matches(classes) for each in self.excluded)


@dataclass(frozen=True)
class DeclaredRole:
    """A [[roles]] table."""

    role: Role
    # True for all inherited roles, or else modules, for the inherited roles that have one of them.
    excludes: Literal[True] | tuple[str, ...] = ()

    def applied_to(self, inherited: Role) -> Role:
        if self.excludes is not True and set(self.excludes).isdisjoint(inherited.modules):
            return inherited
        taken = ClassFilter(self.role.classes, self.role.without)
        return replace(inherited, excluded=(*inherited.excluded, taken))


@dataclass(frozen=True)
class Tunable:
    """A number that `botalk tune` may set. If both bounds are integers, it is a whole number."""

    module: str
    # `Name|Key|Entry`, as Botalk writes it after `Belief:`.
    entry: str
    low: float
    high: float

    @property
    def whole(self) -> bool:
        return type(self.low) is int and type(self.high) is int


@dataclass(frozen=True)
class Project:
    """Its fields are what the file itself says. Its properties add what it inherits."""

    path: Path
    text: str
    name: str
    # The file's own folder, then its `paths`.
    own_folders: tuple[Path, ...]
    own_services: tuple[str, ...]
    declared_roles: tuple[DeclaredRole, ...]
    own_everyone: tuple[str, ...] = ()
    # `extends` as it is written, and the bot that it names.
    extends: str | None = None
    parent: "Project | None" = None
    own_host_states: tuple[str, ...] = ()
    own_host_beliefs: tuple[str, ...] = ()
    # The files of Python helpers, in the order that they are searched. They are never inherited.
    python: tuple[Path, ...] = ()
    tunables: tuple[Tunable, ...] = ()
    # The `paths` as they are written, one for each of `own_folders` after the first.
    paths: tuple[str, ...] = ()
    # The codes of the warnings that its own files never get.
    ignored: tuple[str, ...] = ()
    # The key that names its own services: `services`, or `extra_services`, which keeps the inherited too.
    services_key: str = "services"

    @cached_property
    def chain(self) -> tuple["Project", ...]:
        """Itself, the bot that it extends, the one that that extends, and so on."""
        return (self, *(self.parent.chain if self.parent else ()))

    @cached_property
    def is_standard(self) -> bool:
        return stdlib.contains(self.path)

    @property
    def extends_standard(self) -> bool:
        return any(each.is_standard for each in self.chain[1:])

    @property
    def ancestors(self) -> list["Project"]:
        """The bots that it extends, nearest first, but for ABot, which is a part of the standard library."""
        return [each for each in self.chain[1:] if not each.is_standard]

    @cached_property
    def folders(self) -> tuple[Path, ...]:
        """Where modules are looked for, before the standard library."""
        return tuple(folder for each in (self, *self.ancestors) for folder in each.own_folders)

    @cached_property
    def roles(self) -> tuple[Role, ...]:
        """Its own come first, and so keep their numbers."""
        inherited = [
            reduce(lambda role, own: own.applied_to(role), self.declared_roles, role)
            for role in (self.parent.roles if self.parent else ())
        ]
        return (*self.own_roles, *inherited)

    @property
    def own_roles(self) -> tuple[Role, ...]:
        return tuple(each.role for each in self.declared_roles)

    @property
    def services(self) -> tuple[str, ...]:
        inherited = self.parent.services if self.parent and not self.replaces_services else ()
        return inherited + self.own_services

    @property
    def replaces_services(self) -> bool:
        return bool(self.parent and self.own_services) and self.services_key == "services"

    @property
    def everyone(self) -> tuple[str, ...]:
        """The modules that every agent runs, services too. Its own come last, to have the last word."""
        inherited = self.parent.everyone if self.parent else ()
        return inherited + tuple(name for name in self.own_everyone if name not in inherited)

    @property
    def host_states(self) -> tuple[str, ...]:
        """The Gamestate names that a host program supplies."""
        return tuple(name for each in self.chain for name in each.own_host_states)

    @property
    def host_beliefs(self) -> tuple[str, ...]:
        return tuple(name for each in self.chain for name in each.own_host_beliefs)

    @property
    def tunables_source(self) -> "Project":
        """The nearest of its chain that declares any tunable number."""
        return next((each for each in self.chain if each.tunables), self)

    @property
    def is_bot(self) -> bool:
        """A project may also be a library, or the agents of a host program."""
        return bool(self.roles or self.services)

    def ancestor_with(self, folder: Path) -> "Project | None":
        """The ancestor that it inherits this folder of modules from, if it does."""
        if not self.ancestors:
            return None
        real = os.path.realpath(folder)
        owners = (each for each in (self, *self.ancestors) if real in map(os.path.realpath, each.own_folders))
        owner = next(owners, self)
        return None if owner is self else owner

    def named_modules(self) -> list[tuple[Place, str]]:
        """Each module that it names or inherits the name of, with the key."""
        named: list[tuple[Place, str]] = [((self.services_key,), name) for name in self.services]
        named += [
            (("roles", n, "modules"), name) for n, role in enumerate(self.roles) for name in role.modules
        ]
        return named + [(("everyone",), name) for name in self.everyone]

    def span(self, place: Place, name: str | None = None) -> tuple[int, int]:
        """Of a key, or of a name in its list. What is inherited stands at `extends`."""
        if self.inherits(place, name):
            return key_span(self.text, ("extends",))
        return (name_span(self.text, place, name) if name else None) or key_span(self.text, place)

    def inherits(self, place: Place, name: str | None = None) -> bool:
        """Whether a key, or a name in its list, comes from the bot that it extends."""
        return self._place_in_parent(place, name) is not None

    def _place_in_parent(self, place: Place, name: str | None) -> Place | None:
        def is_own(names: tuple[str, ...]) -> bool:
            return name in names if name else bool(names)

        match place:
            case _ if self.parent is None:
                pass
            case ("roles", int(index), *rest) if index >= len(self.declared_roles):
                return ("roles", index - len(self.declared_roles), *rest)
            case ("everyone",) if not is_own(self.own_everyone):
                return place
            case (self.services_key,) if not is_own(self.own_services):
                return (self.parent.services_key,)
        return None

    def role_name(self, index: int) -> str:
        for each in self.chain:
            if index < len(each.declared_roles):
                break
            index -= len(each.declared_roles)
        return f"role {index + 1}" if each is self else f"{each.name}'s role {index + 1}"

    def error(
        self, place: Place, cause: str, hint: str | None = None, *, name: str | None = None
    ) -> ProjectError:
        """An error at a key, or at a name in its list: in the botalk.toml that has it, if not ABot's."""
        parent, inherited = self.parent, self._place_in_parent(place, name)
        if parent and inherited and parent.path.name == FILE_NAME and not parent.is_standard:
            return parent.error(inherited, cause, hint, name=name)
        about = self.role_name(int(place[1])) if inherited and place[0] == "roles" else subject(place)
        start, end = self.span(place, name)
        # A dotted key is marked whole, as the message names it.
        if name is None and self.text.endswith(key := about.strip("`"), 0, end):
            start = end - len(key)
        return ProjectError(self.path, self.text, f"{about} {cause}", (start, end), hint)
