"""What a tournament varies from match to match, and which combinations each seed plays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import lcm
from typing import Self, TypeAlias

from botalk.match.setup import Setup
from botalk.runtime.hooks import Budget
from botalk.worlds.rts.model import BEHAVIOURS

# Each name is as in `Setup.against`.
Team: TypeAlias = tuple[str, ...]


@dataclass(frozen=True)
class Choices:
    """Each sequence lists alternatives: at least one, and none twice."""

    world: str
    opponents: Sequence[Team]
    allies: Sequence[Team]
    maps: Sequence[str | None]
    behaviours: Sequence[str]
    civs: Sequence[tuple[str, ...]]
    size: int | None
    # Whether a seed plays only one combination of map, behaviour and civilisations.
    rotate: bool
    budget: Budget | None = None

    def lineups(self) -> list[Setup]:
        return [Setup(self.world, team, allies=allies) for allies in self.allies for team in self.opponents]

    def setups(self, lineup: Setup, seed: int | None = None) -> Iterator[Setup]:
        """The matches that a line-up plays with the seed. With no seed, one of every combination."""
        # Behaviours would only repeat the matches that have no Petra.
        behaviours = self.behaviours if lineup.petras else BEHAVIOURS[:1]
        counts = len(self.maps), len(behaviours), len(self.civs)
        is_one = self.rotate and seed is not None
        for at_map, at_behaviour, at_civs in (
            [_rotation(counts, (seed or 0) - 1)] if is_one else product(*map(range, counts))
        ):
            yield Setup(
                self.world,
                lineup.against,
                self.maps[at_map],
                self.size,
                seed or 0,
                self.civs[at_civs],
                allies=lineup.allies,
                behaviour=behaviours[at_behaviour],
                budget=self.budget,
            )

    def with_distinct_civs(self, lineup: Setup) -> Self:
        """`rome` and `rome,rome` spell the same match, which must count once. The first spelling is kept.

        The line-up's setups must have been checked.
        """
        spellings: dict[tuple[str, ...], tuple[str, ...]] = {}
        for civs in self.civs:
            setup = replace(lineup, civs=civs)
            spellings.setdefault(tuple(map(setup.civ, setup.players)), civs)
        return replace(self, civs=list(spellings.values()))


def _rotation(counts: Sequence[int], step: int) -> tuple[int, ...]:
    """A position in each of several lists of these lengths.

    All move on at each step, so that a few steps are spread evenly over each list. One skips a place where
    it would fall into step with those before it, so that every combination comes before any comes again.
    """
    positions, combinations = [], 1
    for count in counts:
        within = step % (combinations * count)
        positions.append((within + within // lcm(combinations, count)) % count)
        combinations *= count
    return tuple(positions)
