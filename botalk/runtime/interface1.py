"""What modules compiled by release 0.1 import: the functions of interface 2, and their own kind of `module`.

They have no line table, and their plans no paths, so those are worked out here from the code that they have.
"""

# ruff: noqa: F403
import re
from collections import Counter
from functools import partial
from itertools import takewhile
from typing import Any

from botalk.runtime import linking
from botalk.runtime.interface2 import *
from botalk.runtime.module import GeneratedModule
from botalk.runtime.values.code import Clause, Perception, Plan, parameters

_LINE_NOTE = re.compile(r"# line (\d+)$")
_ENDLESS_WAITING = re.compile(r"^( +)while next_pass\(\):.*\n(\1 .*\n)*?\1 +yield ", re.MULTILINE)
_CLAUSE_NAMES = {
    "execute": "Execute",
    "conditions": "VerifyConditions",
    "on_trigger": "OnTrigger",
    "on_fail": "OnFail",
}


class Interface1Module(GeneratedModule):
    interface = 1

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._lines = self.python.split("\n")
        notes = ((number, _LINE_NOTE.search(line)) for number, line in enumerate(self._lines, 1))
        self.end({number: int(note[1]) for number, note in notes if note})

    def section(self, name: str) -> Any:
        def define(function: Clause) -> None:
            GeneratedModule.section(self, name)(function)
            # Until now, nested plans and perceptions have been filed under their bare names.
            self.plans, self.perceptions = {}, {}
            for each in self.sections.values():
                self._describe_definitions(each, "")

        return define

    def _describe_definitions(self, function: Clause, around: str) -> None:
        """Those that a function makes. It names them in the order that they are written."""
        namesakes: Counter[tuple[type, str]] = Counter()
        for made in map(self.namespace.get, function.__code__.co_names):
            if not isinstance(made, Plan | Perception):
                continue
            namesakes[type(made), made.name] += 1
            ordinal = namesakes[type(made), made.name]
            made.path = around + made.name + f"#{ordinal}" * (ordinal > 1)
            clauses = {title: getattr(made, name, None) for name, title in _CLAUSE_NAMES.items()}
            if isinstance(made, Plan):
                self.plans[made.path] = made
                made.endless = made.execute is not None and self._is_endless(made.execute)
            else:
                self.perceptions[made.path] = made
                clauses["Perceive"] = made.perceive
            for title, clause in clauses.items():
                if clause is not None:
                    made.captures = parameters(clause)[: parameters(clause).index("me")]
                    self._describe_definitions(clause, f"{made.path}/{title}/")

    def _is_endless(self, execute: Clause) -> bool:
        body = takewhile(bool, self._lines[execute.__code__.co_firstlineno :])
        return _ENDLESS_WAITING.search("\n".join(body)) is not None

    def is_complete(self) -> bool:
        return "__complete__" in self.namespace


begin_module = partial(linking.begin_module, kind=Interface1Module)
