"""The reports of figures.js and prices.js, as the fields of a `Template`."""

from typing import Any

from botalk.worlds.rts.figures import Attack, Bonus, Change, Healing, Limit, Placement, Upgrade
from botalk.worlds.rts.model import PHASES, RESOURCES
from botalk.worlds.rts.prices import Price, Pricing

# So that 50 * 1.1 reads as 55.
_DIGITS = 8


def by_resource(amounts: dict[str, float] | None) -> dict[str, float]:
    return {name: (amounts or {}).get(name.lower(), 0) for name in RESOURCES}


def phase_of(technologies: list[str]) -> str:
    """The latest phase among them."""
    names = " ".join(technologies)
    return next((phase for phase in reversed(PHASES) if f"phase_{phase}" in names), PHASES[0])


def read_price(facts: dict[str, Any]) -> dict[str, Any]:
    """A technology is shown at the price that the player's buildings usually take."""
    base = Price(by_resource(facts.get("price")), facts.get("price", {}).get("time", 0))
    shown = base.times(_titled(facts["multipliers"])) if "multipliers" in facts else base
    cost = {name: round(amount, _DIGITS) for name, amount in shown.cost.items()}
    return {"base_price": base, "cost": cost, "time": round(shown.time, _DIGITS)}


def read_pricing(training: dict[str, float], research: dict[str, float], batch_exponent: float) -> Pricing:
    return Pricing(_titled(training), _titled(research), batch_exponent)


def _titled(multipliers: dict[str, float]) -> dict[str, float]:
    return {name.title(): value for name, value in multipliers.items()}


def read_figures(facts: dict[str, Any]) -> dict[str, Any]:
    healing, limit = facts.get("healing"), facts.get("limit")
    return {
        "attacks": tuple(_attack(**each) for each in facts.get("attacks", ())),
        "armour": facts.get("armour", {}),
        "healing": healing and _healing(*healing),
        "garrison_healing": facts.get("garrison_healing", 0),
        "gatherers": facts.get("gatherers", 0),
        "builds": tuple(facts.get("builds", ())),
        "trains": tuple(facts.get("trains", ())),
        "upgrades": tuple(_upgrade(*each) for each in facts.get("upgrades", ())),
        "limit": limit and Limit(*limit),
        "placement": _placement(*facts["placement"]) if "placement" in facts else None,
        "rallies": facts.get("rallies", False),
        "changes": tuple(
            Change(figure, tuple(affects), *how) for figure, affects, *how in facts.get("changes", ())
        ),
    }


def _attack(bonuses: list[Any], cannot_hit: list[str], **figures: Any) -> Attack:
    return Attack(
        **figures,
        bonuses=tuple(Bonus(tuple(against), multiplier) for against, multiplier in bonuses),
        cannot_hit=tuple(cannot_hit),
    )


def _healing(hitpoints: float, interval: float, reach: float, heals: list[str]) -> Healing:
    return Healing(hitpoints, interval, reach, tuple(heals))


def _placement(
    ground: str, size: list[float], half_size: float, territories: list[str], distance: list[Any] | None
) -> Placement:
    width, depth = size
    return Placement(
        ground, width, depth, half_size, tuple(territories), tuple(distance) if distance else None
    )


def _upgrade(name: str, cost: dict[str, float], needs: list[str]) -> Upgrade:
    return Upgrade(name, by_resource(cost), cost.get("time", 0), phase_of(needs))
