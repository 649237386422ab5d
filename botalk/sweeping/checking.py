"""Refuses, before the first run, to vary or measure what the agents do not have."""

import ast
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from botalk.project import did_you_mean
from botalk.project.helper_files import texts_of
from botalk.runtime import Agent, Belief, Module
from botalk.runtime.observer import beliefs_of
from botalk.runtime.values.code import with_dependencies
from botalk.runtime.values.freezing import freeze
from botalk.runtime.values.kinds import NUMBERS, Key, Value, kind_of
from botalk.runtime.values.text import quoted
from botalk.sweeping.entries import ABSENT, Entry, follow, parts_of
from botalk.sweeping.measures import BeliefMeasure
from botalk.sweeping.spec import RunSpec
from botalk.sweeping.variables import Scalar, Variable
from botalk.worlds.guarded import WorldError
from botalk.worlds.rts.game import SetupError


class _AllBorn(Exception):
    """Ends the first turn, once the last agent has its initial beliefs."""


def check(spec: RunSpec, variables: Sequence[Variable], helper_code: Iterable[str]) -> None:
    """`spec` is the first run's. Raises SetupError."""
    try:
        _check_names(_Start(spec, helper_code), spec, variables)
    except WorldError as error:
        # With no cause, the world is wrongly named or called. Its own exception may spare the other runs.
        if error.__cause__ is None:
            raise
        try:
            _check_names(_Start(replace(spec, world=None), helper_code), spec, variables)
        except SetupError:
            # The world might have supplied what is missing.
            raise error from None


def _check_names(start: "_Start", spec: RunSpec, variables: Sequence[Variable]) -> None:
    for variable in variables:
        if isinstance(entry := variable.target, Entry) and (
            cause := start.why_not_vary(entry, variable.values)
        ):
            raise SetupError(f"cannot vary {entry}: {cause}")
    for measure in spec.measures:
        if isinstance(measure, BeliefMeasure):
            cause = start.why_not_measure(measure.entry)
        else:
            cause = start.why_no_module(measure.module)
        if cause:
            raise SetupError(f"cannot measure {measure}: {cause}")


class _Start:
    """What agents believe once their InitBeliefs have run, with one of each module that may be spawned."""

    def __init__(self, spec: RunSpec, helper_code: Iterable[str]) -> None:
        self._minds: list[tuple[Module, Mapping[str, Mapping[Key, Belief]]]] = []
        self._world, self._helper_code = spec.world, helper_code
        society = spec.start(self._note, lambda _: None).society
        given = [*society.modules, *(module for module, _ in spec.members)]
        self._modules = with_dependencies(given)
        for module in [*given, *(child for each in self._modules for child in each.spawned().values())]:
            if module not in society.modules:
                society.add(module)
        self._unborn = len(society.agents)
        if self._unborn:
            with suppress(_AllBorn):
                society.step()

    def _note(self, agent: Agent) -> None:
        # A copy, since its InitPlans come next.
        self._minds.append((agent.module, freeze(beliefs_of(agent))))
        self._unborn -= 1
        if not self._unborn:
            raise _AllBorn

    def why_no_module(self, name: str | None) -> str | None:
        names = sorted({module.name for module in self._modules})
        if name is None or name in names:
            return None
        return f"there is no module `{name}`; {_advice(name, names)}"

    def why_not_vary(self, entry: Entry, values: Sequence[Scalar]) -> str | None:
        if cause := self.why_no_module(entry.module):
            return cause
        path = entry.name, *entry.steps
        depth, siblings = self._reach(entry)
        if depth < len(path):
            missing = f"`{_joined(path[:depth])}` has no" if depth else "no agent has a belief"
            return f"after InitBeliefs, {missing} `{path[depth]}`; {_advice(path[depth], siblings)}"
        for beliefs in self._minds_for(entry):
            if (held := follow(beliefs, path)) is not ABSENT and (cause := _mismatch(entry, held, values)):
                return cause
        return None

    def why_not_measure(self, entry: Entry) -> str | None:
        """A plan may make it later, so it is enough that the program has its words."""
        if cause := self.why_no_module(entry.module):
            return cause
        path = entry.name, *entry.steps
        depth, siblings = self._reach(entry)
        if depth == 1 and (key := self._key_left_out(entry)) is not None:
            meant = replace(entry, steps=(key, *entry.steps))
            return f"`{path[1]}` is an entry, and not a key; did you mean `{meant}`?"
        for index, word in list(enumerate(path))[depth:]:
            # A program may number its keys, as with `'Round' + N`.
            if not isinstance(word, str) or word in self._words:
                continue
            if index and (stem := re.sub(r"\d", "", word)) != word and stem in self._words:
                continue
            near = siblings if index == depth else []
            hint = did_you_mean(word, near) or did_you_mean(word, sorted(self._words))
            # A belief that is made later may hold words from the world.
            if hint or not (index and self._world and depth < 2):
                missing = f"`{_joined(path[:index])}` has no" if index else "there is no belief"
                return f"{missing} `{word}`" + (f"; {hint or _advice(word, near)}" if hint or near else "")
        return None

    def _key_left_out(self, entry: Entry) -> Key | None:
        """Of a belief in which its steps would lead somewhere."""
        beliefs = (each for mind in self._minds_for(entry) for each in mind.get(entry.name, {}).values())
        return next((each.key for each in beliefs if entry.steps and entry.steps[0] in each.data), None)

    def _minds_for(self, entry: Entry) -> list[Mapping[str, Mapping[Key, Belief]]]:
        return [beliefs for module, beliefs in self._minds if entry.is_for(module)]

    def _reach(self, entry: Entry) -> tuple[int, list[str]]:
        """How many of its words lead somewhere in some agent, and the words that could come next."""
        holders: list[Value] = self._minds_for(entry)
        for depth, word in enumerate((entry.name, *entry.steps)):
            parts = [*map(parts_of, holders)]
            if not (holders := [each[word] for each in parts if word in each]):
                return depth, list(dict.fromkeys(str(key) for each in parts for key in each))
        return 1 + len(entry.steps), []

    @cached_property
    def _words(self) -> set[str]:
        """The strings of the agents' translations, and the words of the user's Python."""
        nodes = (node for module in self._modules for node in ast.walk(ast.parse(module.python)))
        words = {
            node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)
        }
        world = texts_of([self._world.file]).values() if self._world and self._world.file else ()
        return words.union(*(re.findall(r"\w+", code) for code in (*world, *self._helper_code)))


def _mismatch(entry: Entry, held: Value, values: Sequence[Scalar]) -> str | None:
    if isinstance(held, Belief):
        if all(isinstance(value, bool) for value in values):
            return None
        example = f", such as {entry}|{next(iter(held.data))}" if held.data else ""
        return f"a whole belief can only be true or false; name one of its entries{example}"
    for value in values:
        if held is not None and type(held) is not type(value) and not {type(held), type(value)} <= NUMBERS:
            return f"it starts as {kind_of(held)}, and {quoted(value)} is {kind_of(value)}"
    return None


def _advice(word: Key, choices: Sequence[str]) -> str:
    listed = ", ".join(choices[:10]) + ", ..." * (len(choices) > 10)
    return did_you_mean(str(word), choices) or (f"there are {listed}" if choices else "there are none")


def _joined(path: Sequence[Key]) -> str:
    return "|".join(map(str, path))
