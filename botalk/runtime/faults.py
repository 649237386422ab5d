"""Faults: the mistakes that end one clause of one agent, and nothing else."""

from dataclasses import dataclass, field


class Fault(Exception):
    """Ends the running clause. A `World` raises it to reject a command at the line that gave it."""

    # For a failed `!Assert`: its condition, with values in place of the operands.
    values = ""


class LimitFault(Fault):
    """A runaway clause; its plan is detriggered or its perception deactivated as well."""


@dataclass(frozen=True, slots=True)
class FaultReport:
    """A fault that no OnFail handled."""

    file: str
    line: int
    agent: int
    module: str
    turn: int
    message: str
    # As in `Fault`.
    values: str = field(default="", compare=False, repr=False)

    def __str__(self) -> str:
        return (
            f"{self.file}:{self.line}: fault in {self.module}#{self.agent}, turn {self.turn}: {self.message}"
        )
