"""What a botalk.toml says, and what can be wrong with it."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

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
class Role:
    classes: tuple[str, ...]
    without: tuple[str, ...]
    modules: tuple[str, ...]

    def matches(self, classes: Collection[str]) -> bool:
        return all(each in classes for each in self.classes) and not any(
            each in classes for each in self.without
        )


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
    path: Path
    text: str
    name: str
    # Where modules are looked for: the file's own folder, then its `paths`.
    folders: tuple[Path, ...]
    services: tuple[str, ...]
    roles: tuple[Role, ...]
    # The modules that every agent runs, services too.
    everyone: tuple[str, ...] = ()
    # Whether it inherits from ABot, the standard bot: the roles, and the services unless it replaces them.
    extends: bool = False
    # The Gamestate names and the beliefs that a host program supplies.
    host_states: tuple[str, ...] = ()
    host_beliefs: tuple[str, ...] = ()
    tunables: tuple[Tunable, ...] = ()
    # The `paths` as they are written, one for each of `folders` after the first.
    paths: tuple[str, ...] = ()
    # The codes of the warnings that its files never get.
    ignored: tuple[str, ...] = ()
    # The key that names its own services: `services`, or `extra_services`, which keeps ABot's too.
    services_key: str = "services"
    # How many of the last roles `extended` has added.
    inherited_roles: int = 0

    @property
    def is_bot(self) -> bool:
        """A project may also be a library, or the agents of a host program."""
        return bool(self.roles or self.services or self.extends)

    @property
    def replaces_services(self) -> bool:
        return self.extends and bool(self.services) and self.services_key == "services"

    @property
    def own_roles(self) -> tuple[Role, ...]:
        return self.roles[: len(self.roles) - self.inherited_roles]

    def named_modules(self) -> list[tuple[Place, str]]:
        """Each module that it names, with the key that does."""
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
        """Whether a key, or a name in its list, comes from ABot."""
        if place == (self.services_key,):
            return self.extends and not (
                name_span(self.text, place, name) if name else self.replaces_services
            )
        return place[0] == "roles" and len(place) > 1 and int(place[1]) >= len(self.own_roles)

    def role_name(self, index: int) -> str:
        inherited = index - len(self.own_roles)
        return f"role {index + 1}" if inherited < 0 else f"{STANDARD_NAME}'s role {inherited + 1}"

    def error(
        self, place: Place, cause: str, hint: str | None = None, *, name: str | None = None
    ) -> ProjectError:
        """An error at a key, or at a name in its list."""
        about = subject(place)
        if place[0] == "roles" and self.inherits(place):
            about = self.role_name(int(place[1]))
        start, end = self.span(place, name)
        # A dotted key is marked whole, as the message names it.
        if name is None and self.text.endswith(key := about.strip("`"), 0, end):
            start = end - len(key)
        return ProjectError(self.path, self.text, f"{about} {cause}", (start, end), hint)
