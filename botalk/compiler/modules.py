"""Finds the files of a program, by following Uses and Spawn. What they may contain is for Prolog to say."""

import os
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from botalk import stdlib
from botalk.compiler.bridge.queries import Linkable, Missing, Unreadable
from botalk.compiler.diagnostic import Diagnostic
from botalk.compiler.parsed_file import ParsedFile, parsed_file, word_pattern
from botalk.compiler.source import Source, read_source
from botalk.files import file_names, is_source_name, module_name
from botalk.project import FILE_NAME, Project, ProjectError, nearest_project_file, read_project

__all__ = ["Finder", "Graph", "Missing", "Module", "Unreadable", "identity", "project_folders", "with_used"]


@dataclass(eq=False, slots=True)
class Module:
    source: Source
    file: ParsedFile
    # One for each name on the Uses line.
    uses: "list[Module | Missing | Unreadable]" = field(default_factory=list, repr=False)
    # One for each name that a Spawn spells out.
    spawns: "list[Module | Missing | Unreadable]" = field(default_factory=list, repr=False)
    # Its link name: its own, with a number if another module of the program has that too.
    link: str = ""
    # The project whose folders are searched for the modules that it names.
    project: Project | ProjectError | None = None


@dataclass(frozen=True, slots=True)
class Graph:
    # One for each path given.
    roots: list[Module]
    # Each once, after those that it uses unless they form a cycle.
    modules: list[Module]

    def linkables(self) -> list[Linkable]:
        return [
            Linkable(
                module.link,
                module.file.summary.interface,
                [used.link if isinstance(used, Module) else used for used in module.uses],
            )
            for module in self.modules
        ]


class Finder:
    """A view of the disk, with an editor's unsaved buffers laid over it. It serves one check."""

    def __init__(self, overlay: Mapping[Path, str] | None = None) -> None:
        # A check asks for the same few paths hundreds of times.
        self._identity = cache(identity)
        self._folders_beside = cache(_folders_beside)
        self._overlay = {identity(path): text for path, text in (overlay or {}).items()}
        self._modules: dict[Path, Module] = {}
        self._listings: dict[Path, list[Path]] = {}
        self._project_files: dict[Path, Path | None] = {}
        self._projects: dict[Path, Project | ProjectError] = {}

    def graph(self, paths: Sequence[Path], project: Project | None = None) -> Graph:
        """`project` is one that names these paths. Raises OSError if one of them cannot be read."""
        roots = [self._module(path) for path in paths]
        for root in roots:
            root.project = self._inherited(root, project) if project else self.project_of(root.source.path)
        # Roots in no project go last, so that each can take the project of a root that uses it.
        ordered = self._reachable(sorted(roots, key=lambda root: root.project is None))
        _name_links(list(dict.fromkeys(roots + ordered)))
        return Graph(roots, ordered)

    def used_by(self, path: Path, uses: Sequence[str]) -> list[Module]:
        """The modules that a file would bring in with these names on its Uses line. It is not read."""
        project = self.project_of(path)
        used = [found for name in uses if isinstance(found := self.find(name, path.parent, project), Module)]
        for module in used:
            module.project = project and self._inherited(module, project)
        return self._reachable(used)

    def _reachable(self, starts: list[Module]) -> list[Module]:
        """These and all that they use or spawn, each after those that it uses."""
        ordered: list[Module] = []
        entered: set[Module] = set()
        # A stack of our own, since a chain of modules can be longer than Python's.
        stack: list[tuple[Module | None, Iterator[object]]] = [(None, iter(starts))]
        while stack:
            user, remaining = stack[-1]
            for used in remaining:
                if isinstance(used, Module) and used not in entered:
                    entered.add(used)
                    if user is not None and user.project is not None:
                        used.project = self._inherited(used, user.project)
                    beside = used.source.path.parent
                    used.uses = [self.find(name, beside, used.project) for name in used.file.summary.uses]
                    stack.append((used, iter(used.uses)))
                    starts += self._spawned(used, entered)
                    break
            else:
                stack.pop()
                if user is not None:
                    ordered.append(user)
        return ordered

    def _spawned(self, parent: Module, entered: set[Module]) -> list[Module]:
        """Finds the modules that one spawns, and gives those that are new."""
        summary, beside = parent.file.summary, parent.source.path.parent
        parent.spawns = [
            parent if name == summary.name else self.find(name, beside, parent.project)
            for name in summary.spawns
        ]
        fresh = [child for child in parent.spawns if isinstance(child, Module) and child not in entered]
        for child in fresh:
            if parent.project is not None:
                child.project = self._inherited(child, parent.project)
        return fresh

    def project_of(self, path: Path) -> Project | ProjectError | None:
        """That of the nearest botalk.toml at or above a file, or what is wrong with it."""
        if path.parent not in self._project_files:
            self._project_files[path.parent] = nearest_project_file(path.parent)
        file = self._project_files[path.parent]
        return None if file is None else self.project_in(file)

    def project_in(self, file: Path) -> Project | ProjectError:
        folder = self._identity(file.parent)
        if folder not in self._projects:
            try:
                self._projects[folder] = read_project(file, self._overlaid)
            except ProjectError as error:
                self._projects[folder] = error
        return self._projects[folder]

    def _inherited(self, module: Module, users: Project | ProjectError) -> Project | ProjectError | None:
        """The project of a used module: its own nearest if it lies within its user's, and else its user's.

        A module of a bot that its user's extends stays that bot's, so that it uses what it does there.
        """
        if isinstance(users, Project) and (ancestor := users.ancestor_with(module.source.path.parent)):
            return ancestor if ancestor.path.name == FILE_NAME else self.project_of(module.source.path)
        inside = self._identity(module.source.path.parent).is_relative_to(self._identity(users.path.parent))
        return self.project_of(module.source.path) if inside else users

    def neighbours(self, files: Sequence[tuple[Path, Project | ProjectError | None]]) -> Iterator[Path]:
        """The source files not yet found that lie beside these, or in their projects."""
        seen = set(self._modules)
        folders = [folder for path, _ in files for folder in _folders_beside(path.parent)]
        folders += [folder for _, project in files for folder in project_folders(project)]
        for folder in dict.fromkeys(folders):
            for path in self._listing(folder):
                if (file := identity(path)) not in seen:
                    seen.add(file)
                    yield path

    def read(self, path: Path) -> tuple[Source, list[Diagnostic]]:
        text = self._overlaid(path)
        return read_source(path) if text is None else (Source(path, text), [])

    def _overlaid(self, path: Path) -> str | None:
        text = self._overlay.get(self._identity(path)) if self._overlay else None
        return None if text is None else Source.of(path, text).text

    def _module(self, path: Path) -> Module:
        file = self._identity(path)
        if file not in self._modules:
            source, errors = self.read(path)
            self._modules[file] = Module(source, parsed_file(source, errors))
        return self._modules[file]

    def find(
        self, name: str, beside: Path, project: Project | ProjectError | None
    ) -> Module | Missing | Unreadable:
        for path in self._candidates(self._folders(beside, project), file_names(name)):
            # A quoted name could be a path, which must not be followed.
            if word_pattern(name).fullmatch(name) and self._exists(path):
                try:
                    return self._module(path)
                except OSError as error:
                    return Unreadable(f"{path}: {error.strerror}")
        return Missing(file_names(name), self.module_names(beside, project))

    def module_names(self, beside: Path, project: Project | ProjectError | None) -> list[str]:
        """The names that `find` would find, judging by the names of the files."""
        folders = self._folders(beside, project)
        return [module_name(path) for folder in folders for path in self._listing(folder)]

    def _folders(self, beside: Path, project: Project | ProjectError | None) -> list[Path]:
        return list(
            dict.fromkeys([*self._folders_beside(beside), *project_folders(project), *stdlib.folders()])
        )

    def _candidates(self, folders: list[Path], names: list[str]) -> Iterator[Path]:
        """`.BT` and the like come after every `.bt`, so that they never hide a module that 0.1 found."""
        yield from (folder / name for folder in folders for name in names)
        for folder in folders:
            for name in names:
                yield from (path for path in self._listing(folder) if f"{path.stem}.bt" == name)

    def _exists(self, path: Path) -> bool:
        # Path.is_file would raise on a name that is too long for the file system.
        if os.path.isfile(path):  # noqa: PTH113
            return True
        # Most candidates are absent, and need not have their whole path resolved.
        if os.path.islink(path):  # noqa: PTH114
            return self._identity(path) in self._overlay
        return bool(self._overlay) and self._identity(path.parent) / path.name in self._overlay

    def _listing(self, folder: Path) -> list[Path]:
        if folder not in self._listings:
            try:
                names = {path.name for path in folder.iterdir()}
            except OSError:
                names = set()
            real_folder = identity(folder)
            names |= {path.name for path in self._overlay if path.parent == real_folder}
            paths = (folder / name for name in sorted(names) if is_source_name(name))
            self._listings[folder] = [path for path in paths if self._exists(path)]
        return self._listings[folder]


def with_used(modules: Iterable[object]) -> list[Module]:
    """Those of these that were found, and all that they use. One given alone comes first."""
    reached: dict[Module, None] = {}
    waiting = list(modules)
    while waiting:
        if isinstance(module := waiting.pop(), Module) and module not in reached:
            reached[module] = None
            waiting += module.uses
    return list(reached)


def project_folders(project: Project | ProjectError | None) -> tuple[Path, ...]:
    return project.folders if isinstance(project, Project) else ()


def _folders_beside(folder: Path) -> tuple[Path, ...]:
    """The standard library counts as one folder, so a project's file never replaces what its modules use."""
    return (folder, *stdlib.folders()) if stdlib.contains(folder) else (folder,)


def identity(path: Path) -> Path:
    """The real path, the same through every symbolic link. Path.resolve would raise on a loop of links."""
    return Path(os.path.realpath(path))


def _name_links(modules: list[Module]) -> None:
    """Links become file names, so they must differ even where case and accents' encodings do not count."""
    counts: dict[str, int] = {}
    for module in modules:
        name = module.file.summary.name
        key = unicodedata.normalize("NFKD", name).casefold()
        counts[key] = count = counts.get(key, 0) + 1
        module.link = name if count == 1 else f"{name}-{count}"
