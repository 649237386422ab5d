"""The arena's types of entity and its technologies, read from athen.toml."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from importlib.resources import files
from math import sqrt
from typing import Any

from botalk.worlds.rts.figures import Attack, Bonus, Change, Healing, Limit, Upgrade, matches
from botalk.worlds.rts.model import Template

CIV = "athen"
_ARMOUR_LEVEL = 0.9
_SHORTEST_SHOT = 10


@dataclass(frozen=True, slots=True, eq=False)
class Spec:
    """A template, and what only the rules need to know of it."""

    template: Template
    # The arrows that a building shoots with nobody inside.
    arrows: int = 0
    supply: Mapping[str, Any] = field(default_factory=dict)
    # Of a technology: the buildings that it needs, by class; the phase that it starts; its gathering bonuses.
    needs: Mapping[str, int] = field(default_factory=dict)
    reaches: str | None = None
    boosts: Mapping[str, float] = field(default_factory=dict)

    @property
    def half_side(self) -> float:
        """Everything that does not move stands on a square."""
        return self.template.radius / sqrt(2)


@cache
def specs() -> dict[str, Spec]:
    text = files("botalk.worlds.arena").joinpath(f"{CIV}.toml").read_text(encoding="utf-8")
    tables = tomllib.loads(text)
    return {name: _spec(name, tables) for name in tables}


def _spec(name: str, tables: dict[str, Any]) -> Spec:
    table: dict[str, Any] = {
        key: tuple(value) if isinstance(value, list) else value for key, value in tables[name].items()
    }
    table.setdefault("classes", ("Technology",))
    if "attack" in table:
        attack = _attack(table)
        table.update(attacks=(attack,), damage=sum(attack.damage.values()) / attack.interval)
    if "Builder" in table["classes"]:
        table["builds"] = tuple(each for each in tables if "Structure" in tables[each].get("classes", ()))
    if "healing" in table:
        table["healing"] = Healing(**table["healing"], heals=("Human",))
    if "limit" in table:
        table["limit"] = Limit(**table["limit"])
    if "supply" in table:
        table["gatherers"] = table["supply"].get("gatherers", 0)
    table["rallies"] = "Structure" in table["classes"] and (
        "capacity" in table or "Market" in table["classes"]
    )
    table["upgrades"] = tuple(Upgrade(**each) for each in table.get("upgrades", ()))
    table["changes"] = tuple(_boost(kind, times, tables) for kind, times in table.get("boosts", {}).items())
    shown = {each.name: table.pop(each.name) for each in fields(Template) if each.name in table}
    return Spec(Template(name, **shown), **table)


def _attack(table: dict[str, Any]) -> Attack:
    """Takes its figures out of the table."""
    return Attack(
        "Melee" if table["range"] < _SHORTEST_SHOT else "Ranged",
        table.pop("attack"),
        table["range"],
        table.pop("reload"),
        bonuses=tuple(Bonus((against,), times) for against, times in table.pop("bonus", {}).items()),
        cannot_hit=table.pop("cannot_hit", ()),
    )


def _boost(kind: str, times: float, tables: dict[str, Any]) -> Change:
    supplies = (table["supply"] for table in tables.values() if "supply" in table)
    resource = next(supply["resource"] for supply in supplies if supply["kind"] == kind)
    return Change(f"ResourceGatherer/Rates/{resource.lower()}.{kind}", ("Worker",), times)


@cache
def can_hit(attacker: Spec, target: Spec) -> bool:
    return any(not matches(target.template.classes, each.cannot_hit) for each in attacker.template.attacks)


@cache
def damage(attacker: Spec, target: Spec) -> float:
    [attack], armour = attacker.template.attacks, target.template.armour
    total = sum(amount * _ARMOUR_LEVEL ** armour.get(kind, 0) for kind, amount in attack.damage.items())
    for bonus in attack.bonuses:
        if matches(target.template.classes, bonus.against):
            total *= bonus.multiplier
    return total
