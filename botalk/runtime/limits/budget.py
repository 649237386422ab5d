"""A budget: what a whole society may use, where the other limits are on one clause or agent."""

from dataclasses import astuple, dataclass, fields

from botalk.runtime.faults import LimitFault, Overweight

_WEIGHT_OF_A_MEGABYTE = 1_000_000 // 32
# So that to look through all of an agent's intentions, or to drop them, costs no more than about one budget.
_WORK_FOR_AN_INTENTION = 20


@dataclass(frozen=True, slots=True)
class Budget:
    """The defaults suit one member of a class."""

    # For one step.
    work: int = 200_000
    # No `!Spawn` makes more than so many.
    agents: int = 200
    megabytes: int = 16

    def __post_init__(self) -> None:
        for field, figure in zip(fields(self), astuple(self), strict=True):
            if type(figure) is not int or figure < 1:
                raise ValueError(f"a budget's `{field.name}` is a whole number above 0, not {figure!r}")

    @property
    def weight(self) -> int:
        """`megabytes`, in the units that values are weighed in."""
        return self.megabytes * _WEIGHT_OF_A_MEGABYTE

    @property
    def intentions(self) -> int:
        """Of one agent."""
        return max(1, self.work // _WORK_FOR_AN_INTENTION)


class OutOfWork(LimitFault):
    def __init__(self, budget: Budget) -> None:
        super().__init__(
            f"this agent alone did more than the budget of {budget.work:,} units of work a turn: "
            "is a loop endless, or does it need a `wait`?"
        )


def too_many_agents(budget: Budget) -> LimitFault:
    return LimitFault(f"more than the budget of {budget.agents:,} agents")


def too_many_intentions(budget: Budget) -> Overweight:
    return Overweight(
        f"more than {budget.intentions:,} intentions, which is all that one agent can pursue "
        f"with the budget of {budget.work:,} units of work a turn"
    )


def too_heavy(budget: Budget) -> Overweight:
    return Overweight(
        f"the agents hold more than the budget of {budget.megabytes:,} MB: does a value grow without end?"
    )
