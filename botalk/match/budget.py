"""The budget that each bot of a match is held to, and how it is spelled."""

import re
from dataclasses import asdict, replace

from botalk.runtime.hooks import Budget

STANDARD = "standard"
# More than twice the most that ABot has been seen to need in the arena.
STANDARD_BUDGET = Budget(work=2_000_000, agents=1000, megabytes=100)
_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3}\b)")
_PART = re.compile(r"(\w+)=([0-9][0-9_]{0,14})")


def parse_budget(text: str) -> Budget:
    """The figures that it does not name are the standard's. Raises ValueError."""
    figures: dict[str, int] = {}
    for part in _THOUSANDS.sub("", text).split(","):
        if part.strip() == STANDARD:
            continue
        found = _PART.fullmatch(part.strip())
        if found is None or found[1] not in asdict(STANDARD_BUDGET):
            raise ValueError(f"{part!r} is not work=N, agents=N or megabytes=N; give those, or {STANDARD}")
        if found[1] in figures:
            raise ValueError(f"the budget gives `{found[1]}` twice")
        figures[found[1]] = int(found[2].replace("_", ""))
    return replace(STANDARD_BUDGET, **figures)


def spelled(budget: Budget) -> str:
    return ",".join(f"{name}={figure}" for name, figure in asdict(budget).items())
