"""Plays the quagents' scenes, and draws how each begins and ends."""

import argparse
from collections import Counter

from room import Room
from scenes import SCENES, set_up

LEGEND = "C chase  S shy  Q queen  G giver  P pirate  . gold  * a heap of gold  # wall"


def cell(place: complex) -> tuple[int, int]:
    """A character is about twice as tall as it is wide."""
    return round(place.real), round(place.imag / 2)


def draw(room: Room) -> list[str]:
    marks = {cell(start + (end - start) * n / 50): "#" for start, end in room.walls for n in range(51)}
    marks |= {at: "." if count == 1 else "*" for at, count in Counter(map(cell, room.gold.values())).items()}
    marks |= {cell(body.place): body.kind[0] for body in room.bodies.values()}
    width, height = cell(room.size)
    rows = ["".join(marks.get((x, z), " ") for x in range(width + 1)) for z in range(height + 1)]
    return ["#" * (width + 3), *(f"#{row}#" for row in rows), "#" * (width + 3)]


def show(name: str, seed: int) -> None:
    scene = SCENES[name]
    room, society = set_up(scene, seed)
    turns = (0, scene.turns // 20, scene.turns)
    frames = []
    for turn in turns:
        while society.turn < turn:
            society.step()
        frames.append(draw(room))
    print(f"\n{name}: turns {', '.join(map(str, turns))}")
    for rows in zip(*frames, strict=True):
        print(*rows, sep="  ")
    if scene.gold:
        heap = max(Counter(map(cell, room.gold.values())).values(), default=0)
        holdings = (f"{body.kind} holds {len(body.carried)}" for body in room.bodies.values())
        print(f"Of {scene.gold} gold:", *holdings, f"largest heap {heap}", sep="  ")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    seed = parser.parse_args().seed
    print(LEGEND)
    for name in SCENES:
        show(name, seed)
