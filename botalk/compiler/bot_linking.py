"""The modules that a bot's botalk.toml names, and the mistakes that keep them from playing together."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product
from typing import TypeAlias

from botalk.compiler.bridge import queries
from botalk.compiler.diagnostic import Diagnostic
from botalk.compiler.modules import Finder, Missing, Module, Unreadable
from botalk.project import Project, ProjectError, closest
from botalk.project.places import Place

# By a pair of names from botalk.toml, why one agent cannot run both.
Clashes: TypeAlias = dict[frozenset[str], Diagnostic]


def find_named(project: Project, finder: Finder) -> tuple[dict[str, Module], list[ProjectError]]:
    """The module of each name that has one, and an error for each that has none."""
    if not project.services and not project.roles:
        hint = "add a [[roles]] table with `classes` and `modules`"
        return {}, [
            project.error(("roles",), "and `services` are both empty, so this bot would do nothing", hint)
        ]
    modules, errors = {}, []
    for place, name in dict.fromkeys(project.named_modules()):
        found = finder.find(name, project.path.parent, project)
        if isinstance(found, Missing):
            errors.append(_missing(project, place, name, found))
        elif isinstance(found, Unreadable):
            cause = f"names the module `{name}`, which cannot be read"
            errors.append(project.error(place, cause, found.why, name=name))
        else:
            modules[name] = found
    return modules, errors


def _missing(project: Project, place: Place, name: str, missing: Missing) -> ProjectError:
    files = " or ".join(missing.file_names)
    hint = f"there is no {files} beside this file, on its paths or in the standard library"
    if close := closest(name, missing.other_modules):
        hint = f"did you mean `{close}`?"
    error = project.error(place, f"names the module `{name}`, which cannot be found", hint, name=name)
    error.replacement = close
    return error


def find_clashes(
    project: Project, linkables: Sequence[queries.Linkable], links: Mapping[str, str]
) -> tuple[Clashes, list[ProjectError]]:
    """The clashes of modules that could meet in one agent, and an error where they are sure to meet.

    `links` has the link name of each module that the project names, unless it was not found.
    """
    in_roles = [name for role in project.roles for name in role.modules]
    may_meet = dict.fromkeys([*project.everyone, *in_roles])
    # Most bots have no clash at all, which one question shows, however many pairs there are.
    all_together = tuple(links[name] for name in may_meet if name in links)
    pairs = [*combinations(may_meet, 2)] if queries.clashes(linkables, [all_together]) else []
    pairs += product(project.everyone, project.services)
    # Rules can make a circle through three modules or more, of which no two clash.
    agents: list[tuple[Place, tuple[str, ...]]] = [(("everyone",), project.everyone)]
    agents += [((project.services_key,), (*project.everyone, name)) for name in project.services]
    agents += [
        (("roles", n, "modules"), (*project.everyone, *role.modules)) for n, role in enumerate(project.roles)
    ]
    linked = {
        names: tuple(links[name] for name in names if name in links)
        for names in (*pairs, *(names for _, names in agents))
    }
    reasons = queries.clashes(linkables, list(linked.values()))
    clashes = {frozenset(pair): reasons[linked[pair]] for pair in pairs if linked[pair] in reasons}
    errors = (
        list(_pair_errors(project, clashes))
        or [
            project.error(place, f"cannot go together: {clash.message}", clash.hint)
            for place, names in agents
            if (clash := reasons.get(linked[names]))
        ][:1]
    )
    return clashes, errors


def _pair_errors(project: Project, clashes: Clashes) -> Iterator[ProjectError]:
    for index, role in enumerate(project.roles):
        for pair in combinations(role.modules, 2):
            if clash := clashes.get(frozenset(pair)):
                cause = f"cannot go together: {clash.message}"
                yield project.error(("roles", index, "modules"), cause, clash.hint, name=pair[1])
    for names, clash in clashes.items():
        if shared := [name for name in project.everyone if name in names]:
            place: Place = ("everyone",)
            name, cause = shared[-1], "cannot go with every module"
            # An inherited `everyone` is not to blame for a module that this bot brings.
            own = [
                each for each in project.named_modules() if each[1] in names and not project.inherits(*each)
            ]
            if own and project.inherits(place, name):
                (place, name), cause = own[0], "cannot go with the inherited `everyone`"
            yield project.error(place, f"{cause}: {clash.message}", clash.hint, name=name)
