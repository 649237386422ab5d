"""An agent's rules, and what they have derived.

That could be derived again, but at a cost in work and in questions to the world, which the original society
would not have paid.
"""

from collections.abc import Callable, Hashable

from botalk.runtime.bdi.derivation import Derivation, Probe, Rule
from botalk.runtime.bdi.rule_base import RuleBase, probe_key
from botalk.runtime.builtins.society import agents
from botalk.runtime.builtins.world import gamestate, sense
from botalk.runtime.module import GeneratedModule
from botalk.runtime.saving.values import Data, Reader, Writer
from botalk.runtime.values.code import Module
from botalk.runtime.values.kinds import Value

_QUESTIONS: dict[str, Callable[..., Value]] = {"Gamestate": gamestate, "Agents": agents, "sense": sense}
_QUESTION_NAMES: dict[object, str] = {ask: name for name, ask in _QUESTIONS.items()}


def save_rules(out: Writer, base: RuleBase) -> Data:
    # Derivations share the probes of those that they have read.
    probes: dict[tuple[Hashable, int], tuple[int, Probe]] = {}
    saved: dict[str, dict[str, Data]] = {}
    for rules, kept in base.known():
        name = rules[0].name
        written = [[out.module(rule.module), _written(rule.module, name).index(rule) + 1] for rule in rules]
        saved[name] = {"rules": written}
        if kept is not None:
            saved[name] |= {
                "beliefs": out.values(kept.beliefs.values()),
                "read": {of: None if keys is None else _ordered(keys) for of, keys in kept.reads.items()},
                "asked": [
                    probes.setdefault((key, id(probe)), (len(probes), probe))[0]
                    for key, probe in kept.probes.items()
                ],
                "cost": kept.cost,
            }
    questions = [
        [_QUESTION_NAMES[ask], out.values(arguments), out.value(answer)]
        for _, (ask, arguments, answer) in probes.values()
    ]
    return {"names": saved, "questions": questions}


def restore_rules(read: Reader, data: Data) -> RuleBase:
    asked = [
        Probe(_QUESTIONS[ask], read.values(given), read.value(got)) for ask, given, got in data["questions"]
    ]
    probes = [(probe_key(probe), probe) for probe in asked]
    rules, derived = {}, {}
    for name, saved in data["names"].items():
        rules[name] = [_written(read.modules[module], name)[number - 1] for module, number in saved["rules"]]
        if "beliefs" in saved:
            kept = derived[name] = Derivation(name, {})
            kept.beliefs = {belief.key: belief for belief in read.values(saved["beliefs"])}
            kept.reads = {of: None if keys is None else set(keys) for of, keys in saved["read"].items()}
            kept.probes = dict(probes[number] for number in saved["asked"])
            kept.cost = saved["cost"]
    return RuleBase.restored(rules, derived)


def _written(module: Module, name: str) -> list[Rule]:
    assert isinstance(module, GeneratedModule)
    return module.rules[name]


def _ordered(keys: set[Data]) -> list[Data]:
    """A set's order differs between processes, and the same society should give the same file."""
    return sorted(keys, key=repr)
