"""Finds the whole program that some files belong to, and asks for the warnings that inference gives of it.

A bot's program is all that its roles and services run, with what it extends. Any other file may exchange
messages with the files nearby, so its program takes in those that could.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Literal

from cachetools import LRUCache, cached

from botalk import stdlib
from botalk.compiler.bot_linking import find_named
from botalk.compiler.bridge import queries
from botalk.compiler.bridge.inferring import Part, Setting, WholeProgram
from botalk.compiler.diagnostic import Diagnostic, Label
from botalk.compiler.locks import fork_safe_lock
from botalk.compiler.modules import Finder, Module, identity
from botalk.compiler.parsed_file import word_pattern
from botalk.compiler.roles import agent_modules
from botalk.project import FILE_NAME, Project, extended
from botalk.runtime.version import GENERATED

# How much of the files nearby is taken in. Of the rest, only the words are known.
MOST_NEIGHBOURS = 500
MOST_NEIGHBOUR_TEXT = 200_000
_MOST_CACHED_WORDS = 50_000
# A file with none of these words sends nothing, and runs no module that could.
WORDS_OF_CONTACT = frozenset({"SendMessage", "Achieve", "Attempt", "Intend", "Agents", "Spawn", "Uses"})


@dataclass(frozen=True, eq=False)
class Inference:
    # By link name.
    modules: Mapping[str, Module]
    program: WholeProgram
    project: Project | None
    finder: Finder

    def warnings(self, paths: Collection[Path]) -> dict[Path, list[Diagnostic]]:
        """For the files with these identities, which must be of the program."""
        if self._lacks_a_module():
            return {}
        files = {link: identity(module.source.path) for link, module in self.modules.items()}
        checked = [link for link, file in files.items() if file in paths]
        folders = dict.fromkeys(self.modules[link].source.path.parent for link in checked)
        nearby = {name for folder in folders for name in self.finder.module_names(folder, self.project)}
        found: dict[Path, list[Diagnostic]] = {}
        for link, warning, far_labels in self.program.warnings(checked, self._agents(), sorted(nearby)):
            labels = tuple(
                Label(start, end, text, None if of == link else self.modules[of].source)
                for of, start, end, text in far_labels
            )
            found.setdefault(files[link], []).append(replace(warning, labels=labels))
        return found

    def _lacks_a_module(self) -> bool:
        """A bot's module that cannot be found may make or read anything."""
        if self.project is None or not self.project.is_bot:
            return False
        _, errors = find_named(extended(self.project), self.finder)
        return bool(errors) or any(each.uses != _found(each.uses) for each in self.modules.values())

    def _agents(self) -> list[list[str]]:
        """The links of the modules that one agent can run, for each sort of agent."""
        if self.project is None or not self.project.is_bot:
            used = {each for module in self.modules.values() for each in _found(module.uses)}
            return [used_links([module]) for module in self.modules.values() if module not in used]
        named = _named_modules(self.project, self.finder)
        agents = [[named[name] for name in names if name in named] for names in agent_modules(self.project)]
        everyone = [named[name] for name in self.project.everyone if name in named]
        spawned = dict.fromkeys(child for each in self.modules.values() for child in _found(each.spawns))
        return [used_links(agent) for agent in agents + [[*everyone, child] for child in spawned]]


def infer(paths: Sequence[Path], project: Project | None, overlay: Mapping[Path, str]) -> Inference:
    """The program of these files of one project. Raises OSError if one of them cannot be read."""
    finder = Finder(overlay)
    is_bot = project is not None and project.is_bot
    # The bot comes first, so that it is the same program whichever of its files is asked about.
    starts = [each.source.path for each in _named_modules(project, finder).values()] if project else []
    graph = finder.graph(starts, project)
    in_bot = {identity(module.source.path) for module in graph.modules}
    unread: set[str] = set()
    if others := [path for path in paths if identity(path) not in in_bot]:
        nearby, unread = _neighbours(finder.graph(others, project).modules, others, project, finder)
        graph = finder.graph(starts + others + nearby, project)
    for module in graph.modules:
        if not module.file.summary.valid_syntax:
            unread |= _words(module.source.text)
    parts = [
        Part(
            each.link, each.file.summary.name, each.file.tree, link.context, stdlib.contains(each.source.path)
        )
        for each, link in zip(graph.modules, queries.link(graph.linkables()), strict=True)
    ]
    states, beliefs = (project.host_states, project.host_beliefs) if project else ((), ())
    kind: Literal["bot", "hosted", "loose"] = "bot" if is_bot else "hosted" if states or beliefs else "loose"
    program = WholeProgram(parts, Setting(kind, states, beliefs, sorted(unread)))
    return Inference({module.link: module for module in graph.modules}, program, project, finder)


def _named_modules(project: Project, finder: Finder) -> dict[str, Module]:
    """Those that a bot's botalk.toml names, as far as they can be found."""
    return find_named(extended(project), finder)[0] if project.is_bot else {}


def _neighbours(
    modules: Sequence[Module], paths: Sequence[Path], project: Project | None, finder: Finder
) -> tuple[list[Path], set[str]]:
    """The files nearby that may work with these modules, and the words of those that cannot be taken in."""
    waiting: dict[Path, str] = {}
    places = [(path, project) for path in paths]
    places += [(user.path, user) for user in ([] if project else _projects_beside(paths, finder))]
    for path in islice(finder.neighbours(places), MOST_NEIGHBOURS):
        with suppress(OSError):
            waiting[path] = finder.read(path)[0].text
    taken: list[Path] = []
    unread = {word for text in _compiled_only(paths, modules, waiting) for word in _words(text)}
    allowance = MOST_NEIGHBOUR_TEXT
    while modules:
        names = {name for module in modules for name in module.file.summary.shared_names}
        in_contact = any(WORDS_OF_CONTACT & _words(module.source.text) for module in modules)
        fresh = []
        for path, text in list(waiting.items()):
            words = _words(text)
            if names & words and (in_contact or WORDS_OF_CONTACT & words):
                del waiting[path]
                if len(text) <= allowance:
                    allowance -= len(text)
                    fresh.append(path)
                else:
                    unread |= words
        taken += fresh
        modules = finder.graph(fresh, project).modules
    return taken, unread


def _projects_beside(paths: Sequence[Path], finder: Finder) -> Iterator[Project]:
    """Those that have these files' folder on their `paths`, and lie next to it: a library's users."""
    for folder in dict.fromkeys(identity(path.parent) for path in paths):
        with suppress(OSError):
            for file in sorted(islice(folder.parent.glob(f"*/{FILE_NAME}"), MOST_NEIGHBOURS)):
                project = finder.project_in(file)
                if isinstance(project, Project) and folder in map(identity, project.folders):
                    yield project


def _compiled_only(paths: Sequence[Path], modules: Sequence[Module], others: Iterable[Path]) -> Iterator[str]:
    """The text of each compiled module beside these files whose source is not at hand."""
    sources = {path.stem for path in (*others, *(module.source.path for module in modules))}
    for folder in dict.fromkeys(path.parent for path in paths):
        for path in islice(sorted(folder.glob("*.py")), MOST_NEIGHBOURS):
            with suppress(OSError, UnicodeDecodeError):
                if path.stem not in sources and path.is_file():
                    with path.open(encoding="utf-8") as file:
                        if file.read(len(GENERATED)) == GENERATED:
                            yield file.read(MOST_NEIGHBOUR_TEXT)


# An editor asks for the same neighbours at each check.
@cached(
    LRUCache(_MOST_CACHED_WORDS, lambda words: min(len(words) + 100, _MOST_CACHED_WORDS)),
    lock=fork_safe_lock(),
)
def _words(text: str) -> frozenset[str]:
    return frozenset(word_pattern(text).findall(text))


def _found(modules: Iterable[object]) -> list[Module]:
    return [each for each in modules if isinstance(each, Module)]


def used_links(modules: Iterable[Module]) -> list[str]:
    """The links of these modules and of all that they use."""
    reached = dict.fromkeys(modules)
    pending = list(reached)
    while pending:
        fresh = [used for used in _found(pending.pop().uses) if used not in reached]
        reached.update(dict.fromkeys(fresh))
        pending += fresh
    return [module.link for module in reached]
