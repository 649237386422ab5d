"""One agent's plans as rows: the state of each, and why it is not running."""

from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from botalk.report.excerpts import MAX_LINE, MAX_VALUE, call, cut
from botalk.report.places import Link, Places
from botalk.runtime import Agent
from botalk.runtime.observer import Plan, PlanStatus, plans_of
from botalk.runtime.tracing.reasons import Reason
from botalk.runtime.tracing.why_idle import behind_a_run, never_wanted

_MAX_PLANS = 100
_NO_ROOM = "its reason did not fit in the report"
# The kinds of reason that still hold for a plan that is triggered.
_OBSTACLES = ("condition", "fault")


class _Why(NamedTuple):
    # That of the `Reason`, or "never".
    kind: str
    text: str
    place: Link
    # When it was found; None if it holds now.
    turn: int | None


class _Row(NamedTuple):
    state: str
    remark: str
    # Of its wait if it is waiting, else of the plan.
    place: Link
    why: _Why | None


class Plans:
    def __init__(self, agent: Agent, places: Places) -> None:
        self.left_out = 0
        self._agent, self._places = agent, places
        # By name, the last rows and what each was made from.
        self._made: dict[str, tuple[object, _Row]] = {}

    def rows(
        self, reasons: Mapping[str, tuple[Reason, int]], called: set[Plan], room: int
    ) -> dict[str, _Row]:
        """`room`, in bytes, is for the texts of reasons, which hold the agent's values."""
        statuses, earlier, made = plans_of(self._agent), self._made, {}
        for name, status in islice(statuses.items(), _MAX_PLANS):
            blocker = behind_a_run(status, statuses) if status.triggered or status.queued else None
            facts = status, reasons.get(status.plan.name), blocker, status.plan in called
            known = earlier.get(name)
            made[name] = known if known and known[0] == facts else (facts, self._row(*facts))
        self._made, self.left_out = made, len(statuses) - len(made)
        rows = {name: row for name, (_, row) in made.items()}
        for name, row in rows.items():
            if row.why and row.why.kind != "never" and (room := room - len(ascii(row.why.text))) < 0:
                rows[name] = row._replace(why=row.why._replace(text=_NO_ROOM))
        return rows

    def _row(
        self, status: PlanStatus, latest: tuple[Reason, int] | None, blocker: Reason | None, is_called: bool
    ) -> _Row:
        state, remark = _state(status, is_called)
        reason, turn = latest or (None, None)
        kind = reason and reason.kind
        if state == "held":
            why = self._why(reason if kind == "held" else Reason("held", None, "", "is held by `!Suspend`"))
        elif blocker or state in ("waiting", "called"):
            why = self._why(blocker)
        elif state == "triggered":
            why = self._why(reason if kind in _OBSTACLES else None)
        else:
            why = self._why(reason, turn) or _Why("never", never_wanted(status.plan, False), None, None)
        return _Row(state, remark, self._places.link((status.waiting or status.plan).place), why)

    def _why(self, reason: Reason | None, turn: int | None = None) -> _Why | None:
        return reason and _Why(reason.kind, cut(reason.text, MAX_LINE), self._places.link(reason.place), turn)


def _state(status: PlanStatus, is_called: bool) -> tuple[str, str]:
    plan, waiting = status.plan, status.waiting
    if waiting is not None:
        state, remark = "waiting", cut(waiting.cause(), MAX_VALUE)
    elif status.triggered:
        state, remark = "triggered", ""
    elif plan.on:
        state, remark = "listening", f"for {', '.join(plan.on)}"
    elif plan.parameters or is_called:
        state = "called" if is_called else "callable"
        remark = f"as {call(plan.achieves or plan.name, plan.parameters)}" * bool(
            plan.achieves or plan.parameters
        )
    else:
        state, remark = "dormant", ""
    if status.queued:
        remark += f"; {status.queued} queued"
    if status.held and (waiting or status.triggered or plan.on):
        return "held", f"{state} {remark}".rstrip()
    return state, remark
