"""The releases of 0 A.D. that Botalk plays, and all that differs between them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Release:
    number: int
    title: str


RELEASES = (
    Release(26, "Alpha 26"),
    Release(27, "Alpha 27"),
    Release(28, "Release 28"),
)
OLDEST, NEWEST = RELEASES[0], RELEASES[-1]


def release_number(version: str) -> int:
    """From the program's own version: 0.0.26 is 26, and 0.27.1 is 27. A 1.0 would be above them all."""
    major, minor, patch = (int(part) for part in [*version.split("."), "0", "0"][:3])
    return 1000 * major + minor if major or minor else patch


def release_of(version: str) -> Release:
    """A newer one than we know is taken to be like the newest that we do."""
    number = release_number(version)
    return next((each for each in RELEASES if each.number >= number), NEWEST)
