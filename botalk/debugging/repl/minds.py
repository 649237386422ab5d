"""A mind as `:mind` shows it."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from botalk.debugging.wrapping import NAME
from botalk.runtime.values.kinds import Key, Value
from botalk.runtime.values.text import brief, call_text

Row = dict[str, Any]
_MOST_ROWS = 100


def mind_lines(mind: Row, variables: Mapping[Key, Value]) -> Iterator[str]:
    faults = [f"{name}: its rules fault: {message}" for name, message in mind["rule_faults"].items()]
    parts: list[tuple[str, list[Any], Callable[[Any], str]]] = [
        ("Variables", list(variables), lambda name: f"{name} = {brief(variables[name])}"),
        ("Beliefs", mind["beliefs"], brief),
        ("Derived", faults + mind["derived"], _content),
        ("Perceptions", mind["perceptions"], lambda each: each["name"] + ", active" * each["active"]),
        ("Plans", mind["plans"], _plan),
        ("Intentions", mind["intentions"], _intention),
        ("Mail", mind["mail"], _message),
    ]
    for title, rows, shown in parts:
        if rows:
            yield f"{title}:"
            yield from (f"  {shown(row)}" for row in rows[:_MOST_ROWS])
            if rows[_MOST_ROWS:]:
                yield f"  and {len(rows) - _MOST_ROWS:,} more"


def _plan(plan: Row) -> str:
    states = ["triggered"] * plan["triggered"] + ["suspended"] * plan["suspended"]
    states += [f"{plan['queued']} queued"] * bool(plan["queued"])
    return ", ".join([f"{plan['name']} at {plan['place']}", *states])


def _intention(run: Row) -> str:
    number = "" if run["id"] is None else f"{run['id']}: "
    inner = [name for at, name in enumerate(run["plans"]) if at or name != run["goal"]]
    # The arguments of typed statements are the variables.
    goal = call_text(run["goal"], () if run["goal"] == NAME else run["arguments"])
    state = f"waits {run['waits']}" if run["waits"] else "has yet to start"
    return (
        f"{number}{' > '.join([goal, *inner])} at {run['place']}, {state}{', suspended' * run['suspended']}"
    )


def _message(mail: Row) -> str:
    return f"{mail['type']} from #{mail['sender']}: {_content(mail['content'])}"


def _content(content: Value) -> str:
    return content if isinstance(content, str) else brief(content)
