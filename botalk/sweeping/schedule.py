"""The runs of a sweep, in the order of its rows."""

import hashlib
import json
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import product

from botalk.project import did_you_mean
from botalk.runtime import Module
from botalk.runtime.limits.bounds import MAX_AGENTS
from botalk.runtime.values.code import with_dependencies
from botalk.runtime.values.text import quoted
from botalk.sweeping.entries import Entry
from botalk.sweeping.spec import RunSpec
from botalk.sweeping.variables import MOST_RUNS, Count, Scalar, Target, Variable, WorldOption
from botalk.tournament.spec import release
from botalk.world_choice import WorldChoice
from botalk.worlds.rts.game import SetupError


@dataclass(frozen=True)
class ScheduledRun:
    # A hash of all that decides how it goes. Where its files are, and what is measured, are no part of it.
    key: str
    values: Mapping[str, Scalar]
    spec: RunSpec

    def __str__(self) -> str:
        return ", ".join(
            [*(f"{n}={quoted(value)}" for n, value in self.values.items()), f"seed {self.spec.seed}"]
        )


def schedule(
    base: RunSpec,
    helpers: Sequence[str],
    variables: Sequence[Variable],
    seeds: Sequence[int],
    world_with: Callable[[tuple[str, ...]], WorldChoice | None],
) -> list[ScheduledRun]:
    """`helpers` are the digests of their files. `world_with` takes more NAME=VALUE. Raises SetupError."""
    seeds = list(dict.fromkeys(seeds))
    if (total := len(seeds) * math.prod(len(each.values) for each in variables)) > MOST_RUNS:
        raise SetupError(f"that makes {total:,} runs, and a sweep has at most {MOST_RUNS:,}")
    targets = [each.target for each in variables]
    for target in targets:
        if targets.count(target) > 1:
            raise SetupError(f"--vary names {target} twice; list all its values in one")
    program = _digest([release(), helpers, [_content(module) for module, _ in base.members]])
    world_with = cache(world_with)
    runs = []
    for combination in product(*(each.values for each in variables)):
        chosen = dict(zip(targets, combination, strict=True))
        spec = _with_values(base, chosen, world_with)
        beliefs = [[str(entry), value] for entry, value in spec.beliefs.items()]
        counts = [count for _, count in spec.members]
        setting = [program, counts, spec.world and spec.world.fingerprint, beliefs, spec.turns]
        values = {str(target): value for target, value in chosen.items()}
        runs += [ScheduledRun(_digest([setting, seed]), values, replace(spec, seed=seed)) for seed in seeds]
    return runs


def _with_values(
    base: RunSpec,
    chosen: Mapping[Target, Scalar],
    world_with: Callable[[tuple[str, ...]], WorldChoice | None],
) -> RunSpec:
    members, options, entries = list(base.members), [], []
    for target, value in chosen.items():
        match target:
            case Count(name):
                index = _member_named(name, members)
                if type(value) is not int or value < 0:
                    raise SetupError(f"{target} must be a whole number, 0 or more, not {quoted(value)}")
                members[index] = members[index][0], value
            case WorldOption(name):
                if base.world is None:
                    raise SetupError(
                        f"cannot vary `{name}`: there is no --world with such an option; "
                        "name an entry of a belief, as in 'Habit|Me|Roam', or MODULE:count"
                    )
                # TOML spells these values as JSON does.
                options.append(f"{name}={json.dumps(value, ensure_ascii=False)}")
            case Entry():
                entries.append(target)
    if sum(count for _, count in members) > MAX_AGENTS:
        raise SetupError(f"too many agents: the limit is {MAX_AGENTS:,}")
    # One for a single module comes last, and so wins.
    entries.sort(key=lambda entry: (entry.module is not None, str(entry)))
    world = world_with(tuple(sorted(options))) if options else base.world
    return replace(base, members=members, world=world, beliefs={entry: chosen[entry] for entry in entries})


def _member_named(name: str, members: Sequence[tuple[Module, int]]) -> int:
    names = [module.name for module, _ in members]
    if name not in names:
        hint = did_you_mean(name, names) or f"they have {', '.join(names) or 'none'}"
        raise SetupError(f"cannot vary {name}:count: no FILE has the module `{name}`; {hint}")
    if names.count(name) > 1:
        raise SetupError(f"cannot vary {name}:count: more than one FILE has that module")
    return names.index(name)


def _content(module: Module) -> list[str]:
    return [(each.text or each.python).replace("\r\n", "\n") for each in with_dependencies([module])]


def _digest(described: object) -> str:
    return hashlib.sha256(json.dumps(described).encode()).hexdigest()
