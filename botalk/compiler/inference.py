"""Finds the whole program that some files belong to, and asks for the warnings that inference gives of it.

A bot's program is all that its roles and services run, with what it extends. Any other file may exchange
messages with the files nearby, so its program takes in those that could.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from botalk import stdlib
from botalk.compiler.bot_linking import find_named
from botalk.compiler.bridge.inferring import Part, Setting, WholeProgram
from botalk.compiler.diagnostic import Diagnostic, Label
from botalk.compiler.linking import link_all
from botalk.compiler.modules import Finder, Module, identity, with_used
from botalk.compiler.neighbours import partners, words_of
from botalk.compiler.roles import agent_modules
from botalk.project import Project


@dataclass(frozen=True, eq=False)
class Inference:
    # By link name.
    modules: Mapping[str, Module]
    program: WholeProgram
    project: Project | None
    finder: Finder
    # Of a bot, the modules that its botalk.toml names, and whether any that it needs cannot be found.
    named: Mapping[str, Module]
    lacks_a_module: bool

    def warnings(self, paths: Collection[Path]) -> dict[Path, list[Diagnostic]]:
        """For the files with these identities, which must be of the program."""
        # A module that cannot be found may make or read anything.
        if self.lacks_a_module:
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

    def _agents(self) -> list[list[str]]:
        """The links of the modules that one agent can run, for each sort of agent."""
        modules, named = self.modules.values(), self.named
        agents: list[list[object]]
        if self.project is None or not self.project.is_bot:
            used = {each for module in modules for each in module.uses if isinstance(each, Module)}
            agents = [[module] for module in modules if module not in used]
        else:
            spawned = [child for module in modules for child in module.spawns if isinstance(child, Module)]
            agents = [[*map(named.get, names)] for names in agent_modules(self.project)]
            agents += [[*map(named.get, self.project.everyone), child] for child in dict.fromkeys(spawned)]
        return [[module.link for module in with_used(agent)] for agent in agents]


def infer(paths: Sequence[Path], project: Project | None, overlay: Mapping[Path, str]) -> Inference:
    """The program of these files of one project. Raises OSError if one of them cannot be read."""
    finder = Finder(overlay)
    is_bot = project is not None and project.is_bot
    named, errors = find_named(project, finder) if project and is_bot else ({}, [])
    # The bot comes first, so that it is the same program whichever of its files is asked about.
    starts = [module.source.path for module in named.values()]
    graph = finder.graph(starts, project)
    in_bot = {identity(module.source.path) for module in graph.modules}
    unread: set[str] = set()
    if others := [path for path in paths if identity(path) not in in_bot]:
        nearby, unread = partners(finder.graph(others, project).modules, others, project, finder)
        graph = finder.graph(starts + others + nearby, project)
    for module in graph.modules:
        if not module.file.summary.valid_syntax:
            unread |= words_of(module.source.text)
    parts = [
        Part(
            each.link, each.file.summary.name, each.file.tree, link.context, stdlib.contains(each.source.path)
        )
        for each, link in link_all(graph).items()
    ]
    states, beliefs = (project.host_states, project.host_beliefs) if project else ((), ())
    kind: Literal["bot", "hosted", "loose"] = "bot" if is_bot else "hosted" if states or beliefs else "loose"
    program = WholeProgram(parts, Setting(kind, states, beliefs, sorted(unread)))
    modules = {module.link: module for module in graph.modules}
    all_found = not errors and all(isinstance(used, Module) for each in graph.modules for used in each.uses)
    return Inference(modules, program, project, finder, named, lacks_a_module=is_bot and not all_found)
