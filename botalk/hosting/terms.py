"""What each member is allowed, from the `[host]` table."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from botalk.hosting.limits import BASE_MEGABYTES, MEGABYTES_FOR_EACH_BUDGETED
from botalk.runtime.hooks import Budget
from botalk.worlds.grid.settings import FILE_NAME, Hosting, Settings, read_settings
from botalk.worlds.rts.game import SetupError

_LEAST_SECONDS = 0.02
_UNPACED_SECONDS = 0.1


@dataclass(frozen=True)
class Terms:
    budget: Budget
    # Of a turn; 0 if turns follow each other at once.
    period: float
    avatars: bool

    @classmethod
    def of(cls, table: Hosting) -> Self:
        given = {"work": table.work, "agents": table.agents, "megabytes": table.megabytes}
        budget = Budget(**{name: value for name, value in given.items() if value is not None})
        return cls(budget, 1 / table.pace if table.pace else 0, table.avatars)

    @property
    def cpu_seconds(self) -> float:
        """A member's, for each turn. It catches what the budget, which counts work, does not."""
        return max(_LEAST_SECONDS, self.period / 2) if self.period else _UNPACED_SECONDS

    @property
    def process_megabytes(self) -> int:
        return BASE_MEGABYTES + MEGABYTES_FOR_EACH_BUDGETED * self.budget.megabytes


def read_hosted_settings(folder: Path) -> Settings:
    """Raises SetupError."""
    settings = read_settings(folder / FILE_NAME)
    if settings.teams:
        raise SetupError(f"{folder / FILE_NAME}: a hosted world has no `teams`, since each member is one")
    return settings
