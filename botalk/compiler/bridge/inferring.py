"""The questions that Python asks of Prolog's whole-program inference. queries.py says how a query works."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from botalk.compiler.bridge import answer_cache, engine
from botalk.compiler.bridge.queries import Context, Tree, diagnostic_of
from botalk.compiler.bridge.terms import Compound, term
from botalk.compiler.diagnostic import Diagnostic

_RULES = "bridge/inferring"


class Part(NamedTuple):
    """A module of a program."""

    link: str
    name: str
    tree: Tree
    context: Context
    in_library: bool


class Setting(NamedTuple):
    """What surrounds a program's modules."""

    # A bot plays in a standard world, and a hosted program in one that its host makes.
    kind: Literal["bot", "hosted", "loose"]
    host_states: Sequence[str]
    host_beliefs: Sequence[str]
    # The words of the code that belongs to the program and cannot be read, such as a compiled module.
    unread_words: Sequence[str]


class FarLabel(NamedTuple):
    link: str
    start: int
    end: int
    text: str


class Inferred(NamedTuple):
    link: str
    warning: Diagnostic
    labels: list[FarLabel]


@dataclass(frozen=True)
class WholeProgram:
    parts: Sequence[Part]
    setting: Setting

    @cached_property
    def flow_keys(self) -> list[str]:
        """For each part, the key under which module_flows/2 of prolog/bridge/inferring.pl has its flows."""
        return [answer_cache.digest(part.tree.key, part.link, part.context.text) for part in self.parts]

    @cached_property
    def key(self) -> str:
        """That under which solution/2 of prolog/bridge/inferring.pl has its cells."""
        return answer_cache.digest(*self.flow_keys, term(self._setting()))

    def warnings(
        self, checked: Sequence[str], agents: Sequence[Sequence[str]], modules_nearby: Sequence[str]
    ) -> list[Inferred]:
        """Those of the modules with these links. Each of `agents` has the links that one agent can run."""
        modules = [
            Compound("module", key, part.link, part.name, part.link in checked)
            for key, part in zip(self.flow_keys, self.parts, strict=True)
        ]
        society = Compound("bot" if self.setting.kind == "bot" else "loose", agents)
        rows = self.ask(_RULES, "warnings", modules, society, modules_nearby)
        return [
            Inferred(link, diagnostic_of(problem), [*map(FarLabel._make, labels)])
            for link, problem, labels in rows
        ]

    def ask(self, rules: str, name: str, *arguments: object) -> Any:
        """Puts name(Key, ...) to prolog/<rules>.pl, with the program solved under Key."""
        query = term(Compound(name, self.key, *arguments))

        def answer() -> Any:
            with self.solved():
                return engine.ask(rules, query)

        return answer_cache.cached(query, answer)

    @contextmanager
    def solved(self) -> Iterator[None]:
        """Until this ends, Prolog keeps the solution. Nothing may be parsed meanwhile."""
        trees = [part.tree.stored() for part in self.parts]
        with engine.exclusive():
            is_solved, lacking = engine.ask(_RULES, term(Compound("lacking", self.key, self.flow_keys)))
            for key, part, tree in zip(self.flow_keys, self.parts, trees, strict=True):
                if key in lacking:
                    query = Compound("keep_flows", tree.key, key, part.link, part.context)
                    engine.ask(_RULES, term(query), tree)
            if not is_solved:
                engine.ask(_RULES, term(Compound("solve", self.key, self.flow_keys, self._setting())))
            yield

    def _setting(self) -> Compound:
        kind, states, beliefs, unread = self.setting
        library = [key for key, part in zip(self.flow_keys, self.parts, strict=True) if part.in_library]
        return Compound("setting", kind, library, Compound("host", states, beliefs), unread)
