"""The host's frame loop: plays a battle in slices of 2 ms, and draws some of its turns."""

import argparse

from battle import Battle
from battlefield import HEIGHT, MINE, WIDTH, Battlefield

LEGEND = "B base  M mine  r raider  2 3 4 soldiers  _ a soldier under cover"
TURNS = 150
DRAWN = (20, 50, 90, TURNS)


def draw(battle: Battle) -> None:
    marks = {MINE: "M"}
    notes = [f"turn {battle.society.turn}", f"resources {battle.field.resources}"]
    # In reverse, so that nothing hides the base.
    for id, body in reversed(battle.field.bodies.items()):
        marks[body.place] = {"Base": "B", "Raider": "r"}.get(body.kind, "_" if body.cover else str(id))
    for id, body in battle.field.bodies.items():
        if body.kind == "Base":
            notes.append(f"base: health {body.health}")
        elif body.kind == "Soldier":
            orders = "".join(f", {order}" for order in battle.society.beliefs(id, "Order"))
            notes.append(f"{id}: health {body.health}, ammo {body.ammo}{orders}")
    for z in range(HEIGHT):
        print("".join(marks.get(complex(x, z), ".") for x in range(WIDTH)), *notes[z : z + 1], sep="  ")
    print()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    battle = Battle(Battlefield(), parser.parse_args().seed)
    print(LEGEND)
    while battle.society.turn < TURNS or battle.society.paused:
        # A real game would also read its input and render here, in every frame.
        if battle.frame(seconds=0.002):
            if battle.lost or battle.society.turn in DRAWN:
                draw(battle)
            if battle.lost:
                print("The base has fallen.")
                break
