"""Compiles source files, and every module that they use or spawn, to Python text."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from botalk.compiler.analysis import Workspace
from botalk.compiler.bridge import answer_cache, queries
from botalk.compiler.errors import CompileError
from botalk.compiler.modules import Module
from botalk.compiler.parsed_file import word_pattern
from botalk.compiler.report import Report
from botalk.project import Project
from botalk.runtime.version import INTERFACE


@dataclass(frozen=True)
class Unit:
    """One module: where its source is, what it says, and its translation."""

    path: Path
    text: str
    python: str


@dataclass(frozen=True)
class Program:
    # The link name of each path given, in order.
    roots: list[str]
    # By link name: the roots, and all that they use or spawn.
    units: dict[str, Unit]
    # The warnings.
    reports: list[Report]
    # For further queries about its modules.
    linkables: list[queries.Linkable]


def compile_program(
    paths: Sequence[Path],
    *,
    indent: int = 4,
    project: Project | None = None,
    traced: bool = False,
    overlay: Mapping[Path, str] | None = None,
    warnings: bool = False,
) -> Program:
    """Raises CompileError if any module has an error, OSError if a path cannot be read, or ToolMissing.

    A `traced` translation runs only under a tracer. `overlay` has texts to use in place of files.
    Without `warnings`, its reports lack those that need the whole program.
    """
    with answer_cache.for_program(paths, f"{indent} {traced} {warnings}"):
        analysis = Workspace(overlay).analyse(paths, project, whole_program=warnings)
        if any(report.has_errors for report in analysis.reports):
            raise CompileError(analysis.reports)
        units = {
            module.link: Unit(
                module.source.path,
                module.source.text,
                translate(module, context, indent=indent, traced=traced),
            )
            for module, context in analysis.contexts.items()
        }
    graph = analysis.graph
    return Program([root.link for root in graph.roots], units, analysis.reports, graph.linkables())


def translate(module: Module, context: queries.Context, *, indent: int = 4, traced: bool) -> str:
    text = module.source.text
    children = zip(module.file.summary.spawns, module.spawns, strict=True)
    spawns = {name: child.link for name, child in children if isinstance(child, Module)}
    return queries.translate(
        module.file.tree,
        context,
        file_name=module.source.path.name,
        indent=indent,
        interface=INTERFACE,
        uses=list(dict.fromkeys(used.link for used in module.uses if isinstance(used, Module))),
        portable=_portable_names(text),
        traced_text=text if traced else None,
        # Looking for a Spawn takes a walk of the tree, which most modules can be spared.
        spawns=spawns if "Spawn" in text else None,
    )


def _portable_names(text: str) -> list[str]:
    """The words beyond ASCII that Python takes as names, and leaves as they are."""
    if text.isascii():
        return []
    return sorted(
        word
        for word in set(word_pattern(text).findall(text))
        if not word.isascii() and word.isidentifier() and unicodedata.is_normalized("NFKC", word)
    )
