"""The releases of 0 A.D. that Botalk plays, and all that differs between them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from botalk.worlds.rts.names import Names, Renaming


@dataclass(frozen=True, eq=False)
class Release:
    number: int
    title: str
    # A template that no earlier release has. A game that we join does not tell its version.
    marker: str
    # The field of a template's Identity that names the technologies which it needs.
    requirements: str
    # Which of the game's counters of kills and losses is for all units, and which for all buildings.
    unit_counter: str
    building_counter: str
    # By a class of this release: those that other releases give to the same types.
    other_classes: Mapping[str, tuple[str, ...]]
    # The types that it renamed, as (old, new). A third item is the only civilisation that a row is for.
    renamed: tuple[tuple[str, ...], ...] = ()

    def for_scripts(self) -> dict[str, Any]:
        """What describe.js is given."""
        return {
            "requirements": self.requirements,
            "unitCounter": self.unit_counter,
            "buildingCounter": self.building_counter,
            "otherClasses": self.other_classes,
        }


RELEASES = (
    Release(
        26,
        "Alpha 26",
        marker="units/han/infantry_spearman_b",
        requirements="RequiredTechnology",
        unit_counter="total",
        building_counter="total",
        other_classes={
            "FemaleCitizen": ("Civilian",),
            "Bireme": ("ScoutShip",),
            "Trireme": ("ArrowShip",),
            "Quinquereme": ("NavalSiege",),
        },
    ),
    Release(
        27,
        "Alpha 27",
        marker="units/athen/ship_arrow",
        requirements="Requirements",
        unit_counter="Unit",
        building_counter="Structure",
        other_classes={"FemaleCitizen": ("Civilian",)},
        renamed=(
            ("ship_bireme", "ship_scout"),
            ("ship_trireme", "ship_arrow"),
            ("ship_quinquereme", "ship_siege"),
            ("infantry_marine_archer_b", "infantry_archer_b_dock"),
            ("apadana", "tachara"),
        ),
    ),
    Release(
        28,
        "Release 28",
        marker="units/athen/support_civilian",
        requirements="Requirements",
        unit_counter="Unit",
        building_counter="Structure",
        other_classes={"Civilian": ("FemaleCitizen", "Citizen"), "FemaleCitizen": ("Civilian",)},
        renamed=(
            ("support_female_citizen", "support_civilian"),
            ("support_female_citizen_house", "support_civilian_house"),
            ("health_females_01", "health_civilians_01"),
            ("unlock_females_house", "unlock_civilians_house_generic"),
            ("unlock_females_house", "unlock_civilians_house_kush", "kush"),
        ),
    ),
)
OLDEST, NEWEST = RELEASES[0], RELEASES[-1]


@cache
def names_in(release: Release, civ: str) -> Names:
    by_old_name = {
        old: Renaming(old, new, done=each.number <= release.number)
        for each in RELEASES
        for old, new, *only in each.renamed
        if only in ([], [civ])
    }
    return Names(by_old_name.values())


def release_number(version: str) -> int:
    """From the program's own version: 0.0.26 is 26, and 0.27.1 is 27. A 1.0 would be above them all."""
    major, minor, patch = (int(part) for part in [*version.split("."), "0", "0"][:3])
    return 1000 * major + minor if major or minor else patch


def release_of(version: str) -> Release:
    """A newer one than we know is taken to be like the newest that we do."""
    number = release_number(version)
    return next((each for each in RELEASES if each.number >= number), NEWEST)
