"""The two tables of `--profile`."""

from collections.abc import Callable, Iterator
from pathlib import PurePath

from botalk.cli.display.streams import counted, note
from botalk.runtime.profiling import Cost, Profiler

_ROWS = 10
_WIDEST_TEXT = 60


def show_profile(profiler: Profiler) -> None:
    costs = profiler.costs
    seconds = profiler.runtime_seconds + sum(cost.seconds for cost in costs)
    note(
        f"Profile of {counted(profiler.turns, 'turn')}: {seconds * 1000:,.1f} ms, "
        f"of which {profiler.runtime_seconds * 1000:,.1f} ms for mail and for choosing what to run."
    )
    for heading, name in ("plan", _plan), ("line", _line):
        for line in _table(costs, seconds, heading, name) if costs else ():
            note(line.rstrip())


def _table(
    costs: list[Cost], seconds: float, heading: str, name: Callable[[Cost], tuple[str, str]]
) -> Iterator[str]:
    groups: dict[tuple[str, tuple[str, str]], list[Cost]] = {}
    for cost in costs:
        groups.setdefault((cost.place.file, name(cost)), []).append(cost)
    ranked = sorted(groups.values(), key=lambda group: -sum(cost.seconds for cost in group))
    rows = [(*_figures(group, seconds), *name(group[0])) for group in ranked[:_ROWS]]
    if others := ranked[_ROWS:]:
        rest = [cost for group in others for cost in group]
        rows.append((*_figures(rest, seconds), f"{len(others):,} more", ""))
    rows.insert(0, ("ms", "share", "work", "count", f"by {heading}", ""))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield ""
    for *figures, where, what in rows:
        yield "  ".join([*map(str.rjust, figures, widths), where.ljust(widths[-2]), what])


def _figures(group: list[Cost], seconds: float) -> tuple[str, ...]:
    own, count = sum(cost.seconds for cost in group), sum(cost.count for cost in group)
    work = sum(cost.work for cost in group)
    return f"{own * 1000:,.1f}", f"{own / (seconds or 1):.0%}", f"{work:,}", f"{count:,}" if count else "-"


def _plan(cost: Cost) -> tuple[str, str]:
    return _file(cost), cost.title


def _line(cost: Cost) -> tuple[str, str]:
    text = cost.text if len(cost.text) <= _WIDEST_TEXT else cost.text[: _WIDEST_TEXT - 1] + "…"
    return f"{_file(cost)}:{cost.place.line}", text


def _file(cost: Cost) -> str:
    """The standard library's paths would fill the table."""
    path = PurePath(cost.place.file)
    return path.name if path.is_absolute() else cost.place.file
