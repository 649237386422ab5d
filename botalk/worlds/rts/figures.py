"""The parts of a `Template` that have figures of their own.

A pattern picks entities by their classes: 'Support+!Elephant' fits one that has the first and lacks the
second. A list of patterns fits what any of them fits.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

DAMAGE_TYPES = ("Hack", "Pierce", "Crush", "Fire")
CAPTURE = "Capture"

Patterns = tuple[str, ...]


def matches(classes: Sequence[str], patterns: Iterable[str]) -> bool:
    def fits(term: str) -> bool:
        return (term.removeprefix("!") in classes) != term.startswith("!")

    return any(all(map(fits, pattern.split("+"))) for pattern in patterns)


@dataclass(frozen=True, slots=True)
class Bonus:
    against: Patterns
    multiplier: float


@dataclass(frozen=True, slots=True)
class Attack:
    # 'Melee', 'Ranged' or CAPTURE.
    kind: str
    # Of one blow, by the names in DAMAGE_TYPES; one that is left out is 0.
    damage: Mapping[str, float]
    range: float
    interval: float
    min_range: float = 0
    # The capture points that one blow takes.
    capture: float = 0
    bonuses: tuple[Bonus, ...] = ()
    cannot_hit: Patterns = ()


@dataclass(frozen=True, slots=True)
class Healing:
    # Restored once in each interval.
    hitpoints: float
    interval: float
    range: float
    heals: Patterns


@dataclass(frozen=True, slots=True)
class Upgrade:
    # The full name of what the entity becomes.
    type: str
    cost: Mapping[str, float]
    time: float
    phase: str


@dataclass(frozen=True, slots=True)
class Limit:
    # The types of one category count together.
    category: str
    at_once: int
    # Of this one type, the dead included.
    per_match: int | None = None


@dataclass(frozen=True, slots=True)
class Change:
    """What a technology does to one figure."""

    # Its path in the game's templates, such as 'Health/Max'.
    figure: str
    affects: Patterns
    multiplier: float = 1
    addend: float = 0


@dataclass(frozen=True, slots=True)
class Placement:
    """Where 0 A.D. lets a building stand. Agents do not read it."""

    # 'land', 'shore' or 'land-shore'.
    ground: str
    # Of the rectangle that must be free.
    width: float
    depth: float
    # Half the longer side of its footprint, which is a little larger.
    half_size: float
    # Some of 'own', 'ally', 'neutral' and 'enemy'.
    territories: tuple[str, ...]
    # A class, and the least and the greatest distance to the player's nearest building of that class.
    distance: tuple[str, float | None, float | None] | None
