"""From one botalk.toml to a `Project` with no parent yet, or to its first mistake."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from botalk.project.decoding import parse, read_text
from botalk.project.model import FILE_NAME, STANDARD_NAME, DeclaredRole, Project, ProjectError, Role, Tunable
from botalk.project.places import Place, key_span, subject
from botalk.project.spelling import did_you_mean

FORMAT = 1
_KEYS = (
    "format",
    "name",
    "extends",
    "paths",
    "everyone",
    "services",
    "extra_services",
    "roles",
    "host",
    "check",
    "tunable",
)
# The keys of the tables, by the line that starts each.
_TABLE_KEYS = {
    "[host]": ("states", "beliefs", "python"),
    "[check]": ("ignore",),
    "[[roles]]": ("classes", "without", "modules", "excludes"),
}
# Beyond this, Botalk's whole numbers are not exact.
_LARGEST_BOUND = 2**53


def nearest_project_file(folder: Path) -> Path | None:
    if os.path.lexists(folder / FILE_NAME):
        return folder / FILE_NAME
    for parent in Path(os.path.realpath(folder)).parents:
        if os.path.lexists(parent / FILE_NAME):
            return relative_like(folder, parent) / FILE_NAME
    return None


def read_alone(path: Path, text: str | None = None) -> Project:
    """`text` stands in for the file's. Raises ProjectError, at the first mistake."""
    text = read_text(path) if text is None else text
    top = _Table(path, text, parse(path, text))
    # First, since a later format may well have other keys.
    _check_format(top)
    top.allow(_KEYS)
    name = top.values.get("name", Path(os.path.realpath(path.parent)).name or "bot")
    if not isinstance(name, str) or not name.strip():
        raise top.error("name", "must be a text that is not empty", 'write it as name = "My bot"')
    extends = top.values.get("extends")
    if extends is not None and not (isinstance(extends, str) and extends):
        hint = f'write it as extends = "../other_bot", or as extends = "{STANDARD_NAME}"'
        raise top.error("extends", "must name one bot, in quotes", hint)
    folders, services = (path.parent, *_paths(top)), _services(top)
    host, check = top.table("host"), top.table("check")
    host.allow(_TABLE_KEYS["[host]"])
    check.allow(_TABLE_KEYS["[check]"])
    return Project(
        path,
        text,
        name,
        folders,
        services,
        _roles(top),
        own_everyone=top.modules("everyone"),
        extends=extends,
        own_host_states=host.texts("states"),
        own_host_beliefs=host.texts("beliefs"),
        python=_python(host),
        tunables=_tunables(top.table("tunable")),
        paths=top.texts("paths"),
        ignored=check.texts("ignore"),
        services_key="extra_services" if "extra_services" in top.values else "services",
    )


@dataclass(frozen=True)
class _Table:
    path: Path
    text: str
    values: dict[str, Any]
    place: Place = ()

    def error(self, key: str, cause: str, hint: str | None = None) -> ProjectError:
        place = (*self.place, key)
        return ProjectError(
            self.path, self.text, f"{subject(place)} {cause}", key_span(self.text, place), hint
        )

    def allow(self, keys: tuple[str, ...]) -> None:
        for key in self.values:
            if key not in keys:
                hint = did_you_mean(key, keys) or f"the keys are {', '.join(keys)}"
                if key in _KEYS:
                    first = "[[roles]]" if self.place[0] == "roles" else "line in [brackets]"
                    hint = f"move it above the first {first}"
                for header, own_keys in _TABLE_KEYS.items():
                    if key in own_keys:
                        hint = f"put it under a {header} line"
                raise self.error(key, "is not a known key", hint)

    def table(self, key: str) -> "_Table":
        values = self.values.get(key, {})
        if not isinstance(values, dict):
            raise self.error(key, "must be a table", f"start it with the line [{key}]")
        return _Table(self.path, self.text, values, (*self.place, key))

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
        folders.append(relative_like(folder, Path(os.path.realpath(folder))))
    return folders


def _python(host: _Table) -> tuple[Path, ...]:
    value = host.values.get("python", [])
    entries = [value] if isinstance(value, str) else value
    if not isinstance(entries, list) or not all(isinstance(each, str) and each for each in entries):
        raise host.error("python", "must be a file, or a list of files", 'write it as python = "helpers.py"')
    files = []
    for entry in entries:
        file = host.path.parent / entry
        if file.suffix.lower() != ".py":
            raise host.error(
                "python", f"has `{entry}`, which is not a .py file", "name the file, not a module"
            )
        if not os.path.isfile(file):  # noqa: PTH113 - Path's can raise
            hint = "the path starts from this file's folder"
            raise host.error("python", f"has `{entry}`, which cannot be found", hint)
        files.append(relative_like(file, Path(os.path.realpath(file.parent))) / file.name)
    return tuple(files)


def _services(top: _Table) -> tuple[str, ...]:
    if "extra_services" not in top.values:
        return top.modules("services")
    if "extends" not in top.values:
        hint = f'add extends = "{STANDARD_NAME}", or call it `services`'
        raise top.error("extra_services", "adds to the services of a bot that this one does not extend", hint)
    if "services" in top.values:
        hint = "`services` replaces the inherited ones, and `extra_services` adds to them"
        raise top.error("extra_services", "cannot go with `services`", hint)
    return top.modules("extra_services")


def _roles(top: _Table) -> tuple[DeclaredRole, ...]:
    tables = top.values.get("roles", [])
    if not isinstance(tables, list) or not all(isinstance(each, dict) for each in tables):
        raise top.error("roles", "must be a list of tables", "start each role with the line [[roles]]")
    return tuple(
        _role(_Table(top.path, top.text, each, ("roles", index))) for index, each in enumerate(tables)
    )


def _role(table: _Table) -> DeclaredRole:
    table.allow(_TABLE_KEYS["[[roles]]"])
    if "classes" not in table.values:
        raise table.error("classes", "is missing", "classes = [] matches every entity")
    role = Role(table.classes("classes"), table.classes("without"), table.modules("modules"))
    excludes = _excludes(table)
    if not role.modules and not excludes:
        raise table.error("modules", "names no module", 'write it as modules = ["Worker"]')
    for name in role.without:
        if name in role.classes:
            raise table.error("without", f"has `{name}`, as `classes` does, so nothing can match")
    return DeclaredRole(role, excludes)


def _excludes(table: _Table) -> Literal[True] | tuple[str, ...]:
    value = table.values.get("excludes", False)
    if isinstance(value, bool):
        return value or ()
    if not isinstance(value, list):
        hint = 'write excludes = true for all inherited roles, or excludes = ["Scout"] for those with Scout'
        raise table.error("excludes", "must be true, or a list of modules", hint)
    return table.modules("excludes")


def _tunables(modules: _Table) -> tuple[Tunable, ...]:
    found: dict[str, Tunable] = {}
    for module, ranges in modules.values.items():
        if not isinstance(ranges, dict):
            hint = "put it under a line such as [tunable.Tuning], which names the module that holds it"
            raise modules.error(module, "belongs to no module", hint)
        if not module.isidentifier():
            raise modules.error(module, "does not name a module", "name it as `Uses` does")
        table = modules.table(module)
        for entry, bounds in ranges.items():
            if entry in found:
                raise table.error(entry, f"is tunable in both {found[entry].module} and {module}")
            _check_entry(table, entry)
            found[entry] = Tunable(module, entry, *_range(table, entry, bounds))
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


def relative_like(model: Path, path: Path) -> Path:
    """`path`, made relative if `model` is, so that messages show paths as the user typed them."""
    return path if model.is_absolute() else Path(os.path.relpath(path))
