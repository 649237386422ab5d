"""botalk.toml: where a project's modules are, and which of them a bot's agents run."""

import codecs
import os
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from botalk.stdlib import STANDARD_BOT

FILE_NAME = "botalk.toml"
FORMAT = 1
_MOST_BYTES = 1_000_000
STANDARD_NAME = "ABot"
_KEYS = ("format", "name", "extends", "paths", "everyone", "services", "roles", "host", "tunable")
_HOST_KEYS = ("states", "beliefs")
_ROLE_KEYS = ("classes", "without", "modules")
_ROLE_HEADER = re.compile(r"^[ \t]*\[\[\s*roles\s*\]\]", re.MULTILINE)
# Beyond this, Botalk's whole numbers are not exact.
_LARGEST_BOUND = 2**53
_TOML_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")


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
    # Whether it inherits from ABot, the standard bot: the roles, and the services unless it names its own.
    extends: bool = False
    # The Gamestate names and the beliefs that a host program supplies.
    host_states: tuple[str, ...] = ()
    host_beliefs: tuple[str, ...] = ()
    tunables: tuple[Tunable, ...] = ()

    @property
    def is_bot(self) -> bool:
        """A project may also be a library, or the agents of a host program."""
        return bool(self.roles or self.services or self.extends)

    def error(self, role: int, key: str, cause: str, hint: str | None = None) -> ProjectError:
        """An error at a key of a role. Roles count from 1, and 0 is the top of the file."""
        return _Table(self.path, self.text, {}, role).error(key, cause, hint)


def nearest_project_file(folder: Path) -> Path | None:
    if os.path.lexists(folder / FILE_NAME):
        return folder / FILE_NAME
    for parent in Path(os.path.realpath(folder)).parents:
        if os.path.lexists(parent / FILE_NAME):
            return _relative_like(folder, parent) / FILE_NAME
    return None


def read_project(path: Path) -> Project:
    """Raises ProjectError, at the first mistake."""
    text = _read_text(path)
    top = _Table(path, text, _parse(path, text))
    # First, since a later format may well have other keys.
    _check_format(top)
    top.allow(_KEYS)
    name = top.values.get("name", Path(os.path.realpath(path.parent)).name or "bot")
    if not isinstance(name, str) or not name.strip():
        raise top.error("name", "must be a text that is not empty", 'write it as name = "My bot"')
    if top.values.get("extends", STANDARD_NAME) != STANDARD_NAME:
        raise top.error(
            "extends", "can name only the standard bot", f'write it as extends = "{STANDARD_NAME}"'
        )
    folders, services = (path.parent, *_paths(top)), top.modules("services")
    host = top.table("host")
    host.allow(_HOST_KEYS)
    return Project(
        path,
        text,
        name,
        folders,
        services,
        _roles(top),
        everyone=top.modules("everyone"),
        extends="extends" in top.values,
        host_states=host.texts("states"),
        host_beliefs=host.texts("beliefs"),
        tunables=_tunables(top.table("tunable")),
    )


def extended(project: Project) -> Project:
    """Adds what `extends` takes from ABot, the standard bot. Own roles stay first, to keep their numbers."""
    if not project.extends:
        return project
    standard = read_project(STANDARD_BOT / FILE_NAME)
    return replace(
        project, services=project.services or standard.services, roles=project.roles + standard.roles
    )


def did_you_mean(word: str, choices: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    spellings = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(word.casefold(), spellings, 1)
    return f"did you mean `{spellings[close[0]]}`?" if close else None


@dataclass(frozen=True)
class _Table:
    path: Path
    text: str
    values: dict[str, Any]
    # Which [[roles]] table this is, from 1; 0 for any other table.
    role: int = 0

    def error(self, key: str, cause: str, hint: str | None = None) -> ProjectError:
        subject = f"`{key}` of role {self.role}" if self.role else f"`{key}`"
        return ProjectError(self.path, self.text, f"{subject} {cause}", self._span(key), hint)

    def _span(self, key: str) -> tuple[int, int]:
        """tomllib keeps no positions, so the key is looked for in the text."""
        headers = [found.span() for found in _ROLE_HEADER.finditer(self.text)]
        header, end = (0, 0), len(self.text)
        if 0 < self.role <= len(headers):
            header = headers[self.role - 1]
            end = headers[self.role][0] if self.role < len(headers) else end
        pattern = re.compile(rf"^[ \t\[\"']*({re.escape(key)})[\"']?[ \t]*[=\].]", re.MULTILINE)
        found = pattern.search(self.text, header[0], end)
        return found.span(1) if found else header

    def allow(self, keys: tuple[str, ...]) -> None:
        for key in self.values:
            if key not in keys:
                hint = did_you_mean(key, keys) or f"the keys are {', '.join(keys)}"
                if key in _KEYS:
                    hint = f"move it above the first {'[[roles]]' if self.role else 'line in [brackets]'}"
                elif key in _HOST_KEYS:
                    hint = "put it under a [host] line"
                elif key in _ROLE_KEYS:
                    hint = "put it under a [[roles]] line"
                raise self.error(key, "is not a known key", hint)

    def table(self, key: str) -> "_Table":
        values = self.values.get(key, {})
        if not isinstance(values, dict):
            raise self.error(key, "must be a table", f"start it with the line [{key}]")
        return _Table(self.path, self.text, values)

    def texts(self, key: str) -> tuple[str, ...]:
        value = self.values.get(key, [])
        if not isinstance(value, list) or not all(isinstance(each, str) and each for each in value):
            sample = value if isinstance(value, str) and value else "..."
            raise self.error(key, "must be a list of names in quotes", f'write it as {key} = ["{sample}"]')
        return tuple(value)

    def modules(self, key: str) -> tuple[str, ...]:
        names = self.texts(key)
        for name in names:
            if not name.isidentifier():
                hint = "name a module as `Uses` does, with no folder and no .bt; folders go in `paths`"
                raise self.error(key, f"has `{name}`, which is not a module's name", hint)
        return names

    def classes(self, key: str) -> tuple[str, ...]:
        names = self.texts(key)
        for name in names:
            if re.search(r"[\s,+]", name):
                raise self.error(key, f"has `{name}`, which is not one class", "give each its own quotes")
        return names


def _check_format(top: _Table) -> None:
    number = top.values.get("format", FORMAT)
    if type(number) is not int or number < 1:
        raise top.error("format", "must be a whole number from 1", f"write it as format = {FORMAT}")
    if number > FORMAT:
        raise top.error(
            "format", f"is {number}, but this Botalk reads only format {FORMAT}", "upgrade Botalk"
        )


def _paths(top: _Table) -> list[Path]:
    folders = []
    for entry in top.texts("paths"):
        folder = top.path.parent / entry
        if not os.path.isdir(folder):  # noqa: PTH112 - Path's can raise
            raise top.error(
                "paths", f"has `{entry}`, which is not a folder", "paths start from this file's folder"
            )
        folders.append(_relative_like(folder, Path(os.path.realpath(folder))))
    return folders


def _roles(top: _Table) -> tuple[Role, ...]:
    tables = top.values.get("roles", [])
    if not isinstance(tables, list) or not all(isinstance(each, dict) for each in tables):
        raise top.error("roles", "must be a list of tables", "start each role with the line [[roles]]")
    return tuple(_role(_Table(top.path, top.text, each, number)) for number, each in enumerate(tables, 1))


def _role(table: _Table) -> Role:
    table.allow(_ROLE_KEYS)
    if "classes" not in table.values:
        raise table.error("classes", "is missing", "classes = [] matches every entity")
    role = Role(table.classes("classes"), table.classes("without"), table.modules("modules"))
    if not role.modules:
        raise table.error("modules", "names no module", 'write it as modules = ["Worker"]')
    for name in role.without:
        if name in role.classes:
            raise table.error("without", f"has `{name}`, as `classes` does, so nothing can match")
    return role


def _tunables(modules: _Table) -> tuple[Tunable, ...]:
    found: dict[str, Tunable] = {}
    for module, ranges in modules.values.items():
        if not isinstance(ranges, dict):
            hint = "put it under a line such as [tunable.Tuning], which names the module that holds it"
            raise modules.error(module, "belongs to no module", hint)
        if not module.isidentifier():
            raise modules.error(f"tunable.{module}", "does not name a module", "name it as `Uses` does")
        for entry, bounds in ranges.items():
            if entry in found:
                raise modules.error(entry, f"is tunable in both {found[entry].module} and {module}")
            _check_entry(modules, entry)
            found[entry] = Tunable(module, entry, *_range(modules, entry, bounds))
    return tuple(found.values())


def _check_entry(table: _Table, entry: str) -> None:
    match entry.split("|"):
        case [belief, key, *entries] if (
            entries
            and all(name.isidentifier() for name in (belief, *entries))
            and {belief, key, *entries}.isdisjoint(("AND", "OR", "and", "or"))
            and (key.isidentifier() or re.fullmatch("0|[1-9][0-9]{0,14}", key))
        ):
            return
    raise table.error(entry, "is not an entry of a belief", 'write it as "Name|Key|Entry" = [1, 10]')


def _range(table: _Table, entry: str, bounds: object) -> tuple[float, float]:
    if not (isinstance(bounds, list) and len(bounds) == 2 and all(type(n) in (int, float) for n in bounds)):
        raise table.error(entry, "must be a range of two numbers", f'write it as "{entry}" = [1, 10]')
    low, high = bounds
    if not all(abs(bound) <= _LARGEST_BOUND for bound in bounds):
        raise table.error(entry, "must have bounds between -2^53 and 2^53")
    if low >= high:
        raise table.error(entry, f"has nothing to search from {low} to {high}", "put the lower bound first")
    return low, high


def _read_text(path: Path) -> str:
    try:
        if os.path.exists(path) and not path.is_file():  # noqa: PTH110 - Path's can raise
            raise ProjectError(path, "", "this is not a file")
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise ProjectError(path, "", f"cannot read this file: {error.strerror}") from error
    if len(data) > _MOST_BYTES:
        raise ProjectError(path, "", "this file is larger than the limit of 1 MB")
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        message = f"this file is not {encoding.upper()}: the byte 0x{data[error.start]:02X} is not valid"
        raise ProjectError(path, "", message, hint="save it as UTF-8") from error
    if "\0" in text:
        message = "this file is binary, UTF-32, or UTF-16 without a byte-order mark"
        raise ProjectError(path, "", message, hint="save it as UTF-8")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _parse(path: Path, text: str) -> dict[str, Any]:
    # Most compilations have no project, and need not wait for this import.
    import tomllib

    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ProjectError(path, text, "this file is nested too deeply") from None
    except ValueError as error:
        place = _TOML_PLACE.search(str(error))
        start = len(text)
        if place and place[1]:
            start = sum(len(line) + 1 for line in text.split("\n")[: int(place[1]) - 1]) + int(place[2]) - 1
        cause = _TOML_PLACE.sub("", str(error))
        message = f"this is not valid TOML: {cause[:1].lower()}{cause[1:]}"
        span = start, min(start + 1, len(text))
        raise ProjectError(path, text, message, span, _syntax_hint(text[start : start + 1])) from error


def _syntax_hint(character: str) -> str | None:
    if character and character in "“”‘’":
        return 'type a plain " in place of the typographic quote'
    if character in ("`", "~"):
        return f"remove the {character * 3} lines that were copied with the text"
    if character.isspace() and not character.isascii():
        return f"type a plain space in place of U+{ord(character):04X}"
    return "a name needs quotes around it, and commas between it and others" if character.isalpha() else None


def _relative_like(model: Path, path: Path) -> Path:
    """`path`, made relative if `model` is, so that messages show paths as the user typed them."""
    return path if model.is_absolute() else Path(os.path.relpath(path))
