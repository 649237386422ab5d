"""An agent's mind as lines of text for the page, of a bounded size however much the agent holds."""

from typing import Any

from botalk.runtime.values.text import brief

_MOST_ROWS = 100
_MOST_ROW = 300


def shown_mind(mind: dict[str, Any]) -> dict[str, Any]:
    """Of what `Society.mind` gives. Each section is a title, its rows, and how many more there are."""
    sections = {
        "Intentions": (mind["intentions"], _intention),
        "Beliefs": (mind["beliefs"], _belief),
        "Derived beliefs": (mind["derived"], _belief),
        "Faults in rules": (list(mind["rule_faults"].items()), lambda each: each),
        "Plans": (mind["plans"], _plan),
        "Perceptions": (mind["perceptions"], lambda each: (each["name"], "active" if each["active"] else "")),
        "Mail": (
            mind["mail"],
            lambda each: (f"{each['type']} from #{each['sender']}", brief(each["content"])),
        ),
    }
    return {
        "id": mind["id"],
        "sections": [
            {
                "title": title,
                "rows": [[cell[:_MOST_ROW] for cell in row(each)] for each in items[:_MOST_ROWS]],
                "more": max(0, len(items) - _MOST_ROWS),
            }
            for title, (items, row) in sections.items()
            if items
        ],
    }


def _intention(run: dict[str, Any]) -> tuple[str, str]:
    waits = f"waits {run['waits']}" if run["waits"] else "has yet to start"
    return " > ".join(run["plans"]) or run[
        "goal"
    ], f"{'is suspended' if run['suspended'] else waits}, at {run['place']}"


def _belief(belief: dict[str, Any]) -> tuple[str, str]:
    name = f"{'' if belief['believe_true'] else 'not '}{belief['name']}|{brief(belief['key'])}"
    return name, brief(belief["data"]) if belief["data"] else ""


def _plan(plan: dict[str, Any]) -> tuple[str, str]:
    marks = [word for word in ("triggered", "suspended") if plan[word]]
    return plan["name"], ", ".join(
        [*marks, *([f"{plan['queued']} queued"] if plan["queued"] else []), plan["place"]]
    )
