"""What the runtime tells those who watch it."""

from collections.abc import Sequence

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.given_orders import GivenOrder
from botalk.runtime.bdi.marks import Mark
from botalk.runtime.bdi.messages import Message, Request, Sending
from botalk.runtime.bdi.runs import Stop
from botalk.runtime.faults import Fault, FaultReport
from botalk.runtime.values.code import Module, Place, Plan
from botalk.runtime.values.kinds import Belief, Value


class Observer:
    """Hears each event of a society as it happens, and ignores it. Override those that you need.

    `place` is the source line that caused the event, or None if no line did, as when mail is opened. An
    observer must change nothing, and must copy a value if it wants to keep what that holds now.
    """

    # The society

    def reloaded(self, modules: Sequence[Module]) -> None:
        """Agents run these from the next turn."""

    def before_think(self) -> None:
        """This turn's mail has been opened."""

    def born(self, agent: Agent) -> None:
        """It is about to run its Init sections; or it was there before the observer, as after a restore."""

    def died(self, agent: Agent) -> None:
        """It is about to run its Dying plans."""

    def spawned(self, parent: int, news: Belief) -> None:
        """The parent will be told this of its child."""

    # Plans

    def plan_added(self, agent: Agent, place: Place | None, plan: Plan) -> None: ...

    def triggered(self, agent: Agent, place: Place | None, plan: Plan) -> None: ...

    def detriggered(self, agent: Agent, place: Place | None, plan: Plan) -> None:
        """It was triggered, or had events or a waiting run, and loses them."""

    def passed_over(self, agent: Agent, place: Place, plan: Plan) -> None:
        """It is no longer triggered, because Think chose the plan at that place for their goal."""

    def started(self, agent: Agent, place: Place, plan: Plan, event: Belief | None) -> None: ...

    def suspended(self, agent: Agent, place: Place, plan: Plan) -> None: ...

    def resumed(self, agent: Agent, place: Place, plan: Plan) -> None: ...

    def ended(self, agent: Agent, place: Place | None, plan: Plan) -> None:
        """A run ended with no fault. It has a place only if it ended at a wait, its plan being removed."""

    def faulted(self, agent: Agent, report: FaultReport, plan: Plan | None, handled: bool) -> None:
        """`plan` is None unless the fault ended an Execute. `handled` says that an OnFail gets it."""

    # Goals and intentions

    def intended(
        self, agent: Agent, place: Place, number: int, goal: str, arguments: Sequence[Value], sender: int
    ) -> None: ...

    def refused(self, agent: Agent, sender: int, request: Request, error: str) -> None:
        """A request starts no intention."""

    def intention_ended(
        self, agent: Agent, place: Place | None, number: int, goal: str, result: Value, error: str | None
    ) -> None:
        """It has its result or its error, which is 'dropped' if it was."""

    def called(self, agent: Agent, place: Place, goal: str, arguments: Sequence[Value]) -> None:
        """A run looks for an option for a goal of its own agent."""

    def call_failed(self, agent: Agent, place: Place, goal: str, fault: Fault) -> None:
        """It has no option left, or could not be made at all."""

    def entered(
        self, agent: Agent, place: Place, plan: Plan, arguments: Sequence[Value], options: Sequence[Plan]
    ) -> None:
        """A call runs this plan. `options` are those that have not failed in the call, in order."""

    def left(self, agent: Agent, place: Place | None, plan: Plan, outcome: Value | Fault) -> None:
        """The Execute of a called plan has ended with a result or a fault. Its OnFail has yet to run."""

    def recovered(self, agent: Agent, place: Place | None, plan: Plan, outcome: Value | Fault) -> None:
        """The OnFail of a called plan has ended."""

    def abandoned(self, agent: Agent, place: Place | None, plan: Plan) -> None:
        """A called plan is dropped, with its run or with what called it."""

    def cleaning_up(self, agent: Agent, place: Place, plan: Plan) -> None:
        """Its Finally is about to run."""

    def stopped(
        self, agent: Agent, place: Place, what: Plan | str, stop: Stop, inside: Sequence[Plan]
    ) -> None:
        """A While or Deadline stops a plan, or a `for n` the call of a goal. What is `inside` is dropped."""

    def held(self, agent: Agent, place: Place | None, what: str | int, held: bool) -> None:
        """`!Suspend` or `!Resume`, of a name or of an intention's id."""

    # Conditions. Only a translation for tracing tells of their values and operands.

    def checking(self, agent: Agent, place: Place, plan: Plan) -> None: ...

    def evaluated(self, agent: Agent, text: str, value: Value) -> None:
        """A value within the conditions, and how it is written."""

    def evaluated_operand(self, agent: Agent, place: Place, text: str, value: Value) -> None:
        """An operand of the conditions' `AND` chain."""

    def checked(
        self, agent: Agent, place: Place, plan: Plan, event: Belief | None, outcome: bool | Fault
    ) -> None: ...

    def checked_while(self, agent: Agent, plan: Plan, holds: bool) -> None:
        """In place of `checked`, for the While of a plan that waits."""

    # Beliefs

    def stored(self, agent: Agent, place: Place | None, belief: Belief) -> None: ...

    def removed(self, agent: Agent, place: Place | None, belief: Belief) -> None: ...

    def changed(self, agent: Agent, place: Place | None, holder: Value, at: Value, value: Value) -> None:
        """A list, record or belief got a new part, or lost one. It need not be part of a stored belief."""

    # Mail and output

    def sent(self, agent: Agent, place: Place | None, sending: Sending) -> None: ...

    def bounced(self, caller: int, answer: Message) -> None:
        """A request has found its receiver dead, and is answered in that agent's name."""

    def opened(self, agent: Agent, message: Message) -> None: ...

    def said(self, agent: Agent, place: Place | None, text: str, spoken: bool) -> None:
        """`!Speak` if it is spoken, else `!Log`."""

    # Orders and marks. `agent` and `place` are those that gave `order`; by now the agent may be dead.

    def ordered(self, agent: Agent, place: Place | None, order: GivenOrder) -> None:
        """The world is about to check it."""

    def order_refused(self, agent: Agent, place: Place | None, order: GivenOrder, reason: str) -> None:
        """In the turn that it was given: at once by the checks, or by the game once the society has stepped.

        The reason is that of the `Refused` event, or the message of the fault that the order is.
        """

    def order_replaced(
        self, agent: Agent, place: Place | None, order: GivenOrder, by: GivenOrder, units: Sequence[int]
    ) -> None:
        """These units drop it unfinished, or unbegun if both are of one turn. Told after the game's turn.

        It is not told when `by` is the same order again, or comes from the same line in a later turn.
        """

    def drew(self, agent: Agent, place: Place | None, mark: Mark) -> None:
        """A mark lasts until the agent draws in a later turn or dies; in a game, `MARK_SECONDS` at most."""
