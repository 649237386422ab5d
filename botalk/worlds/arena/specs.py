"""The arena's types of entity and its technologies, read from athen.toml."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from importlib.resources import files
from math import sqrt
from typing import Any

from botalk.worlds.rts.model import Template

CIV = "athen"
_ARMOUR_LEVEL = 0.9


@dataclass(frozen=True, slots=True, eq=False)
class Spec:
    """A template, and what only the rules need to know of it."""

    template: Template
    armour: Mapping[str, float] = field(default_factory=dict)
    # The damage of one attack, by its kind: hack, pierce or crush.
    attack: Mapping[str, float] = field(default_factory=dict)
    # Seconds between attacks.
    reload: float = 1
    # Damage multipliers, by a class of the target.
    bonus: Mapping[str, float] = field(default_factory=dict)
    # The arrows that a building shoots with nobody inside.
    arrows: int = 0
    heal: Mapping[str, float] = field(default_factory=dict)
    supply: Mapping[str, Any] = field(default_factory=dict)
    trains: tuple[str, ...] = ()
    # A player may have only one at a time.
    unique: bool = False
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
    return {name: _spec(name, table) for name, table in tomllib.loads(text).items()}


def _spec(name: str, table: dict[str, Any]) -> Spec:
    table = {key: tuple(value) if isinstance(value, list) else value for key, value in table.items()}
    shown = {each.name: table.pop(each.name) for each in fields(Template) if each.name in table}
    shown.setdefault("classes", ("Technology",))
    damage = sum(table.get("attack", {}).values()) / table.get("reload", 1)
    return Spec(Template(name, damage=damage, **shown), **table)


@cache
def structures() -> tuple[str, ...]:
    return tuple(name for name, spec in specs().items() if "Structure" in spec.template.classes)


@cache
def damage(attacker: Spec, target: Spec) -> float:
    total = sum(
        amount * _ARMOUR_LEVEL ** target.armour.get(kind, 0) for kind, amount in attacker.attack.items()
    )
    for wanted, times in attacker.bonus.items():
        if wanted in target.template.classes:
            total *= times
    return total
