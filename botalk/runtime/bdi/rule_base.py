"""An agent's rules, and what they have derived.

A derivation is kept until something that it read changes. The belief base and assignments say when they
change something. The world cannot, so each read asks it the derivation's questions again.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from itertools import count

from botalk.runtime.bdi.derivation import Believer, Derivation, Probe, Rule
from botalk.runtime.faults import Fault
from botalk.runtime.limits.meter import charge, enter_call, meter, spend
from botalk.runtime.values.kinds import Belief, Key, Value
from botalk.runtime.values.parts import changeable_parts, indistinguishable

# The group of any name that has no beliefs. It is shared, so nothing may write to it.
NO_BELIEFS: dict[Key, Belief] = {}
_read_numbers = count(1)


class RuleBase:
    __slots__ = ("_derived", "_read_number", "_readers", "_rules", "_under_way", "running")

    def __init__(self, rules: dict[str, list[Rule]], derived: dict[str, Derivation]) -> None:
        # By name, in the order that they run.
        self._rules = rules
        self._derived = derived
        # By name, the names whose rules have read it at some time.
        self._readers: dict[str, set[str]] = {}
        # The derivations in progress, since rules read other rules: by name, outermost first.
        self._under_way: dict[str, Derivation] = {}
        # The innermost of them, in which each read of a belief or the world is recorded.
        self.running: Derivation | None = None
        # Identifies the outermost read, during which the world stands still and is asked only once.
        self._read_number = 0

    @classmethod
    def restored(cls, rules: dict[str, list[Rule]], derived: dict[str, Derivation]) -> RuleBase:
        """One that will drop these derivations when something that they have read changes."""
        made = cls(rules, derived)
        for derivation in derived.values():
            for name in derivation.reads:
                made._readers.setdefault(name, set()).add(derivation.name)
        return made

    def add(self, rule: Rule) -> None:
        """Modules add theirs in the agent's order, so it goes after its module's and before the rest."""
        rules = self._rules.setdefault(rule.name, [])
        own = next(
            (index for index, other in enumerate(rules) if other.module is not rule.module), len(rules)
        )
        rules.insert(own, rule)
        self.changed(rule.name)

    def copy(self) -> RuleBase:
        """A rule base with the same rules and a cache of its own."""
        return RuleBase(self._rules, self._derived.copy())

    def without_derivations(self) -> RuleBase:
        return RuleBase(self._rules, {})

    def for_looking(self) -> RuleBase:
        """As `copy`, without the derivations that a read would write to."""
        return RuleBase(self._rules, {name: kept for name, kept in self._derived.items() if not kept.probes})

    def holdings(self) -> Iterator[Value]:
        """What counts toward the agent's weight."""
        for derivation in (*self._derived.values(), *self._under_way.values()):
            yield derivation.beliefs

    def known(self) -> Iterator[tuple[list[Rule], Derivation | None]]:
        """Each name's rules, with what they derived unless a change to a belief has outdated that."""
        return ((rules, self._derived.get(name)) for name, rules in self._rules.items())

    # Reading

    def group(self, me: Believer, name: str) -> dict[Key, Belief]:
        """The stored and the derived beliefs of a name."""
        group, reader = self._view(me, name), self.running
        if reader is not None:
            reader.reads[name] = None
            if name == reader.name:
                reader.provisional = True
        return group

    def belief(self, me: Believer, name: str, key: Key | None) -> Belief | None:
        group, reader = self._view(me, name), self.running
        if key is None:
            return None
        found = group.get(key)
        if reader is not None:
            if (keys := reader.reads[name]) is not None:
                keys.add(key)
            if found is None and name == reader.name:
                reader.provisional = True
        return found

    def _view(self, me: Believer, name: str) -> dict[Key, Belief]:
        reader = self.running
        if name not in self._rules:
            if reader is not None and name not in reader.reads:
                self._note_reader(reader, name)
            return me.beliefs.get(name, NO_BELIEFS)
        if reader is not None and name == reader.name:
            derivation = reader
        else:
            kept = self._derived.get(name)
            derivation = kept if kept is not None and not kept.probes else self._up_to_date(me, name)
        if reader is not None and name not in reader.reads:
            self._note_reader(reader, name)
            charge(len(derivation.probes) >> 2)
            reader.probes |= derivation.probes
        return derivation.beliefs

    def _note_reader(self, reader: Derivation, name: str) -> None:
        reader.reads[name] = set()
        self._readers.setdefault(name, set()).add(reader.name)

    def note_answer(self, answer: Value, ask: Callable[..., Value], *arguments: Value) -> None:
        """`ask(me, *arguments)` has read something outside the agent."""
        if self.running is not None:
            probe = Probe(ask, arguments, answer)
            self.running.probes[probe_key(probe)] = probe

    # Deriving

    def _up_to_date(self, me: Believer, name: str) -> Derivation:
        if self.running is None:
            self._read_number = next(_read_numbers)
        derivation = self._derived.get(name)
        if derivation is None or not (derivation.checked == self._read_number or self._holds(me, derivation)):
            if derivation is not None:
                self.changed(name)
            derivation = self._derived[name] = self._derive(me, name)
        derivation.checked = self._read_number
        return derivation

    def _holds(self, me: Believer, derivation: Derivation) -> bool:
        """Whether the world still gives the answers that the derivation rests on."""
        reader, self.running = self.running, None
        charge(15 * len(derivation.probes))
        try:
            return all(
                indistinguishable(ask(me, *arguments), answer)
                for ask, arguments, answer in derivation.probes.values()
            )
        except Fault:
            # The rule will meet it again, at its own line.
            return False
        finally:
            self.running = reader

    def _derive(self, me: Believer, name: str) -> Derivation:
        if name in self._under_way:
            names = list(self._under_way)
            circle = " reads ".join(f"`{each}`" for each in (*names[names.index(name) :], name))
            raise Fault(f"rules read each other in a circle: {circle}")
        stored, reader, budget = me.beliefs.get(name, NO_BELIEFS), self.running, meter.passes + meter.work
        spend(len(stored) >> 1)
        charge(40)
        enter_call()
        derivation = self.running = self._under_way[name] = Derivation(name, stored)
        try:
            derivation.settle(me, self._rules[name])
        finally:
            meter.depth -= 1
            self.running = reader
            del self._under_way[name]
        derivation.cost = budget - meter.passes - meter.work
        return derivation

    # Forgetting

    def changed(self, name: str, key: Key | None = None) -> None:
        """A belief has been stored or removed; with no key, any number of that name."""
        if not self._derived:
            return
        stale = [(name, key)]
        while stale:
            name, key = stale.pop()
            if meter.account is not None:
                meter.work -= 3 + 2 * len(self._readers.get(name, ()))
            if self._derived.pop(name, None) is not None:
                key = None
            for reader in self._readers.get(name, ()):
                derivation = self._derived.get(reader)
                if derivation is not None and derivation.has_read(name, key):
                    stale.append((reader, None))

    def changed_inside(self, me: Believer, holder: Value) -> None:
        """A list, record or belief has got a new part, or lost one."""
        identity = id(holder.data if type(holder) is Belief else holder)
        charge(3 + len(self._derived))
        for derivation in list(self._derived.values()):
            if derivation.watched is None:
                # If listing those parts would cost much more than deriving again, any change drops it.
                most = 100 + 8 * derivation.cost
                if meter.account is not None:
                    # A budget pays for the listing in advance, so it is kept as short as the deriving.
                    most = derivation.cost >> 2
                    meter.work -= derivation.cost >> 1
                derivation.watched = changeable_parts(_inputs(me, derivation), most)
            if derivation.watched is None or identity in derivation.watched:
                self.changed(derivation.name)


def probe_key(probe: Probe) -> Hashable:
    """`!Gamestate:X` and `!Agents[X]` are kept once for each X, and a sense once for each call."""
    return (probe.ask, *probe.arguments) if len(probe.arguments) == 1 else object()


def _inputs(me: Believer, derivation: Derivation) -> Iterator[Belief]:
    """The stored beliefs that it has read."""
    for name, keys in derivation.reads.items():
        group = me.beliefs.get(name, NO_BELIEFS)
        yield from group.values() if keys is None else (group[key] for key in keys if key in group)
