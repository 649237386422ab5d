"""The sites at which the breakpoint of a line or a call stands."""

import os
from collections.abc import Iterable

from botalk.debugging.breakpoints import CallBreakpoint, LineBreakpoint, Placement
from botalk.runtime import Module
from botalk.runtime.observer import Site, sites_of
from botalk.runtime.values.code import with_dependencies


def sites_for(wanted: LineBreakpoint | CallBreakpoint, module: Module) -> list[Site]:
    """In each clause that has one there, the line's first statement, with its further passes if it loops."""
    if isinstance(wanted, CallBreakpoint):
        return _entries(wanted.name, module)
    if not _is_of(wanted, module):
        return []
    later = [site for site in sites_of(module) if site.line >= wanted.line]
    line = min((site.line for site in later), default=0)
    on_line = sorted((site for site in later if site.line == line), key=lambda site: site.offset)
    first = {site.function: site.offset for site in reversed(on_line)}
    return [site for site in on_line if site.offset == first[site.function]]


def sites_among(wanted: LineBreakpoint | CallBreakpoint, loaded: Iterable[Module]) -> list[Site]:
    return [site for module in with_dependencies(loaded) for site in sites_for(wanted, module)]


def place(wanted: LineBreakpoint | CallBreakpoint, loaded: Iterable[Module]) -> Placement:
    if isinstance(wanted, CallBreakpoint):
        is_known = sites_among(wanted, loaded)
        return Placement("" if is_known else f"the program has loaded no statement of `{wanted.name}`")
    modules = [module for module in with_dependencies(loaded) if _is_of(wanted, module)]
    if not modules:
        return Placement("the program has not loaded this file")
    if sites := [site for module in modules for site in sites_for(wanted, module)]:
        return Placement(line=sites[0].line)
    if any(module.text is None for module in modules):
        return Placement("this module was loaded compiled; give its .bt file to stop in it")
    return Placement("there is no statement on this line or after it")


def _entries(name: str, module: Module) -> list[Site]:
    titles = {name, f"plan {name}", f"perception {name}", f"!{name}"}
    titles |= {f"plan {plan.name}" for plan in module.plans.values() if plan.achieves == name}
    firsts = (site for site in sites_of(module) if site.is_first and site.title in titles)
    return [site for site in firsts if site.clause in ("Execute", "Perceive", "Command")]


def _is_of(wanted: LineBreakpoint, module: Module) -> bool:
    try:
        return os.path.samefile(wanted.file, module.file)  # noqa: PTH121 - to Path, no name means `.`
    except (OSError, ValueError):
        return wanted.file == module.file
