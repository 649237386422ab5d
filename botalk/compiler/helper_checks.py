"""The warning for a command without a body that the project's helpers lack. It only reads their text."""

from botalk import stdlib
from botalk.compiler.bridge import queries
from botalk.compiler.diagnostic import Diagnostic
from botalk.compiler.modules import Module
from botalk.project import Project, did_you_mean
from botalk.project.helper_names import HelperNames


def helper_warnings(module: Module, context: queries.Context) -> list[Diagnostic]:
    project = module.project
    if not isinstance(project, Project) or not project.python or stdlib.contains(module.source.path):
        return []
    declared = [
        each
        for each in queries.mentions(module.file.tree, context)
        if (each.kind, each.home) == ("command", "world") and each.extent
    ]
    if not declared:
        return []
    names = HelperNames(project.python)
    warnings = []
    for each in declared:
        if names.obstacle:
            message, hint = f"nothing can supply `!{each.name}`: {names.obstacle}", None
        elif names.is_complete and each.name not in names.places:
            message = f"there is no function `{each.name}` in {' or '.join(map(str, project.python))}"
            hint = did_you_mean(each.name, names.places) or "write one, or give the command a body"
        else:
            continue
        warnings.append(Diagnostic("warning", "missing-helper", message, each.start, each.end, hint))
    return warnings
