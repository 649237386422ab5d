"""What the editor shows of an agent: its variables, beliefs, plans and intentions, and mail."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial
from pathlib import Path

from botalk.debugging.adapter.values import Children, Row, listed, path_expression, value_row
from botalk.runtime import Fault
from botalk.runtime.mind import derived_of
from botalk.runtime.observer import (
    Agent,
    Answer,
    Message,
    Plan,
    PlanStatus,
    Request,
    RunStatus,
    beliefs_of,
    events_of,
    is_executing,
    mail_of,
    perceptions_of,
    plans_of,
    rules_of,
    runs_of,
)
from botalk.runtime.tracing.wording import content_text
from botalk.runtime.values.kinds import Belief, Value
from botalk.runtime.values.text import LONGEST_VALUE, brief, call_text

# More beliefs of one name than this are folded into one row.
_MOST_UNFOLDED = 5


def scopes_of(agent: Agent, variables: Mapping[str, Value]) -> list[Row]:
    """A row for each scope. The first is that of the variables."""
    makers = {
        "Variables": lambda: listed(value_row(agent, name, each, name) for name, each in variables.items()),
        "Beliefs": lambda: listed(_beliefs(agent)),
        "Plans and intentions": lambda: listed(_plans(agent)),
        "Mail": lambda: Children(
            list(enumerate(mail_of(agent), 1)), lambda each: _mail(agent, each[0], *each[1])
        ),
    }
    return [Row(name, "", children=make) for name, make in makers.items()]


def agent_name(beside: Agent, agent_id: int) -> str:
    """Of an agent of the same society, which may have died."""
    return str(beside.society.agents.get(agent_id, f"#{agent_id}"))


def run_title(run: RunStatus) -> str:
    return f"plan {run.goal}" if run.id is None else f"intention {run.id}"


def run_state(agent: Agent, run: RunStatus) -> str:
    waiting = run.waiting
    state = "has yet to start" if waiting is None else f"waits {waiting.cause(partial(agent_name, agent))}"
    return state + ", suspended" * run.held


# Beliefs


def _beliefs(agent: Agent) -> Iterator[Row]:
    stored, with_rules = beliefs_of(agent), {each.name for each in rules_of(agent)}
    for name in sorted(stored.keys() | with_rules):
        yield from _group(agent, name, stored.get(name, {}).values(), is_derived=False)
        if name in with_rules:
            try:
                yield from _group(agent, name, derived_of(agent, name), is_derived=True)
            except Fault as fault:
                yield Row(f"{name} (derived)", f"its rules fault: {fault}")


def _group(agent: Agent, name: str, beliefs: Collection[Belief], *, is_derived: bool) -> Iterator[Row]:
    remark = " (derived)" * is_derived

    def row(belief: Belief) -> Row:
        expression = path_expression((name, belief.key))
        title = expression.removeprefix("Belief:")[:LONGEST_VALUE] + remark
        text = ("" if belief.believe_true else "false|") + brief(belief.data)
        return value_row(agent, title, belief, expression)._replace(
            text=text if belief.data else brief(bool(belief))
        )

    if len(beliefs) > _MOST_UNFOLDED:
        text, path = f"{len(beliefs):,} beliefs", None if is_derived else (name,)
        children = partial(Children, beliefs, row)
        yield Row(name + remark, text, "list", path_expression((name,)), children, len(beliefs), path)
    elif is_derived and not beliefs:
        yield Row(name + remark, "none")
    else:
        yield from map(row, beliefs)


# Plans and intentions


def _plans(agent: Agent) -> Iterator[Row]:
    runs = list(runs_of(agent))
    of_plans = {run.goal: run for run in runs if run.id is None}
    for name, status in plans_of(agent).items():
        yield _plan(agent, name, status, of_plans.get(status.plan.name))
    intentions = [run for run in runs if run.id is not None]
    row = partial(_intention, agent)
    if len(intentions) > _MOST_UNFOLDED:
        yield Row(
            "intentions",
            f"{len(intentions):,}",
            children=partial(Children, intentions, row),
            size=len(intentions),
        )
    else:
        yield from map(row, intentions)
    for name, is_active in perceptions_of(agent).items():
        yield Row(f"perception {name}", "active" if is_active else "not active")


def _plan(agent: Agent, name: str, status: PlanStatus, run: RunStatus | None) -> Row:
    plan, events = status.plan, events_of(agent, name)
    states = ["running"] if is_executing(agent, name) else [run_state(agent, run)] if run else []
    states += ["triggered"] * status.triggered
    states += [f"handles {', '.join(plan.on)}"] * bool(plan.on)
    states += [f"{len(events):,} queued"] * bool(events)
    states = states or ["callable" if plan.parameters else "dormant"]
    states += [f"achieves {plan.achieves}"] * bool(plan.achieves)
    states += ["suspended"] * (status.held and not run)

    def children() -> Children:
        queued = (value_row(agent, f"event {number}", each) for number, each in enumerate(events, 1))
        return listed([*(_levels(agent, run) if run else ()), *queued])

    return Row(f"plan {name}", ", ".join(states), children=children if run or events else None)


def _intention(agent: Agent, run: RunStatus) -> Row:
    assert run.id is not None
    state = "running" if is_executing(agent, run.id) else run_state(agent, run)
    asker = f" for {agent_name(agent, run.sender)}" * (run.sender != agent.id)
    text = f"{call_text(run.goal, run.arguments)}{asker}: {state}"
    return Row(run_title(run), text, children=(lambda: listed(_levels(agent, run))) if run.stack else None)


def _levels(agent: Agent, run: RunStatus) -> Iterator[Row]:
    """The plans that it is inside, innermost first, each with its variables."""
    for frame in run.frames:
        variables = frame.variables
        rows = [value_row(agent, name, value) for name, value in variables.items()]
        place = f"{Path(frame.place.file).name}:{frame.place.line}"
        yield Row(f"in {frame.title}", place, children=partial(listed, rows) if rows else None)


# Mail


def _mail(agent: Agent, number: int, turn: int, receiver: int, message: Message) -> Row:
    is_incoming = receiver == agent.id
    other = (
        f"from {agent_name(agent, message.sender)}" if is_incoming else f"to {agent_name(agent, receiver)}"
    )
    content = message.content
    text = f"{content_text(content)}, opened in turn {turn}"
    value: Value
    match content:
        case Request():
            value = content.arguments
        case Answer():
            value = content.result
        case _:
            value = content if isinstance(content, Belief | Plan) else None
    return value_row(agent, f"{number}. {message.type} {other}", value)._replace(text=text, kind="message")
