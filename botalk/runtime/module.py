"""The `module` of a generated file: what its top-level statements call to describe themselves."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from inspect import isgeneratorfunction
from typing import Any

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.derivation import Rule
from botalk.runtime.builtins.society import spawn
from botalk.runtime.builtins.world import is_supplied, order, sense, supplied
from botalk.runtime.limits.meter import enter_call, meter
from botalk.runtime.values.code import Clause, Finder, Module, Perception, Plan, parameters
from botalk.runtime.values.kinds import Value
from botalk.runtime.values.sites import Site


class GeneratedModule(Module):
    """Compiled files that users keep call these methods: add to them, and change none."""

    def __init__(self, name: str, link: str, source: str, python: str, find: Finder) -> None:
        super().__init__(name, link, source, python, find)
        # Each command as it is called, which counts the call, and its generated function.
        self.commands: dict[str, Clause] = {}
        self.bodies: dict[str, Clause] = {}
        self.world_labels: dict[str, tuple[str, ...]] = {}
        # By name, in the order that they are written.
        self.rules: dict[str, list[Rule]] = {}
        self._ended = False

    def uses(self, *links: str) -> None:
        self.used = [self.find(link) for link in links]

    def borrow(self, link: str, command: str) -> Clause:
        owner = self.find(link)
        assert isinstance(owner, GeneratedModule)
        return owner.commands[command]

    def spawner(self, children: dict[str, str]) -> Clause:
        self.children = children
        return partial(spawn, self)

    def section(self, name: str) -> Callable[[Clause], None]:
        def define(function: Clause) -> None:
            self.sections[name] = function
            self.titles[function.__name__] = name

        return define

    def command(self, name: str) -> Callable[[Clause], Clause]:
        def define(body: Clause) -> Clause:
            def counted(*arguments: Value) -> Value:
                enter_call()
                try:
                    if arguments[0].society.reloaded:
                        return self._newest_body(arguments[0], name)(*arguments)
                    return body(*arguments)
                finally:
                    meter.depth -= 1

            self.bodies[name], self.commands[name] = body, counted
            self.titles[body.__name__] = f"!{name}"
            return counted

        return define

    def _newest_body(self, me: Agent, name: str) -> Clause:
        """A run that outlives a reload calls the new command, if that still takes the same arguments."""
        own, newest = self.bodies[name], me.society.newest(self)
        assert isinstance(newest, GeneratedModule)
        new = newest.bodies.get(name, own)
        return new if parameters(new) == parameters(own) else own

    def world_command(self, name: str, *labels: str) -> Clause:
        """A command without a body. It has no generated frame, so the world's faults blame its caller."""

        def give(me: Agent, *arguments: Value) -> Value:
            owner = self._newest_declarer(me, name) if me.society.reloaded else self
            if is_supplied(me, owner, name):
                return supplied(me, owner, name, arguments)
            hand_over = sense if name in me.society.world.senses else order
            return hand_over(me, name, dict(zip(labels, arguments, strict=True)) if labels else {})

        self.commands[name], self.world_labels[name] = give, labels
        return give

    def _newest_declarer(self, me: Agent, name: str) -> Module:
        """As `_newest_body`, for a command that has none."""
        newest = me.society.newest(self)
        assert isinstance(newest, GeneratedModule)
        return newest if newest.world_labels.get(name) == self.world_labels[name] else self

    def labels(self, command: str) -> tuple[str, ...]:
        if command in self.world_labels:
            return self.world_labels[command]
        return tuple(self.spellings.get(each, (each,))[0] for each in parameters(self.bodies[command])[1:])

    def plan(
        self, name: str, line: int, path: str = "", priority: float = 0, on: tuple[str, ...] = (), **rest: Any
    ) -> Plan:
        made = Plan(self, name, line, path or name, rank=-priority, on=tuple(dict.fromkeys(on)), **rest)
        runs_at_once = made.execute is not None and not isgeneratorfunction(made.execute)
        made.is_simple = runs_at_once and made.conditions is None and not made.has_sequel
        self.plans[made.path] = made
        self.titles |= {each.__name__: f"plan {name}" for each in rest.values() if callable(each)}
        return made

    def perception(self, name: str, line: int, path: str = "", every: float = 1, **rest: Any) -> Perception:
        made = Perception(self, name, line, path or name, every=max(1, math.ceil(every)), **rest)
        self.perceptions[made.path] = made
        self.titles |= {each.__name__: f"perception {name}" for each in rest.values() if callable(each)}
        return made

    def rule(self, name: str) -> Callable[[Clause], Rule]:
        def define(function: Clause) -> Rule:
            self.titles[function.__name__] = f"rule {name}"
            self.rules.setdefault(name, []).append(made := Rule(self, name, function))
            return made

        return define

    def spell(self, spellings: Mapping[str, tuple[str, int]]) -> None:
        self.spellings = spellings

    def site(self, function: str, clause: str, line: int, offset: int, declared: dict[str, str]) -> Site:
        """The first site of a function."""
        return Site(self, function, clause, line, offset, None, declared)

    def end(self, lines: Mapping[int, int]) -> None:
        """The last statement. `lines` has each Python line at which another source line starts."""
        self.line_table = list(lines), list(lines.values())
        self._ended = True

    def is_complete(self) -> bool:
        """False while its file is being run, and afterwards if that was cut short."""
        return self._ended
