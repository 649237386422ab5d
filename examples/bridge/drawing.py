"""The valley and its timeline, as text."""

from math import ceil

from valley import Valley

LEGEND = "T tree  o log  # rock  D depot  ~ river  = bridge  H harvester  C collector  E engineer"
TIMELINE_COLUMNS = 64


def frame(valley: Valley) -> str:
    terrain = valley.terrain
    rows = [list("." * terrain.size + "~" * terrain.width + "..") for _ in range(terrain.size)]
    marks = dict.fromkeys(terrain.rocks, "#")
    marks |= {log.tile: "o" for log in valley.logs.values() if log.state in ("Felled", "Stored")}
    marks |= {log.tile: "T" for log in valley.logs.values() if log.state == "Standing"}
    marks |= {terrain.span(number): "=" for number in range(1, terrain.width - len(valley.gaps) + 1)}
    marks |= {terrain.depot: "D"} | {worker.tile: worker.trade[0] for worker in valley.workers.values()}
    for (x, y), mark in marks.items():
        rows[y][x] = mark
    return "\n".join("    " + " ".join(row) for row in rows)


def timeline(valley: Valley) -> str:
    scale = ceil(valley.turn / TIMELINE_COLUMNS)
    lines = [f"Who worked on which log (its last digit), in columns of {scale} turn{'s' * (scale > 1)}:"]
    for worker in valley.workers.values():
        marks = "".join(log[-1] if log else "." for log in worker.history[::scale])
        lines.append(f"    {worker.trade:10}{marks}")
    return "\n".join(lines)
