"""What a building takes to train a batch or to research a technology."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import floor


@dataclass(frozen=True, slots=True)
class Price:
    # By the names in RESOURCES; one that is left out is 0.
    cost: Mapping[str, float]
    time: float

    def times(self, multipliers: Mapping[str, float], count: int = 1, batch_exponent: float = 1) -> "Price":
        """The game rounds each resource down, once for the whole batch."""
        cost = {name: floor(count * (multipliers.get(name, 1) * each)) for name, each in self.cost.items()}
        return Price(cost, self.time * multipliers.get("Time", 1) * count**batch_exponent)


@dataclass(frozen=True, slots=True)
class Pricing:
    """One building's multipliers, by resource or 'Time'. One that is left out is 1."""

    training: Mapping[str, float] = field(default_factory=dict)
    research: Mapping[str, float] = field(default_factory=dict)
    # A batch of n takes n ** this times as long as one unit.
    batch_exponent: float = 0.8


USUAL_PRICING = Pricing()
