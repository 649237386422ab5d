"""The agents and the world that the tests sweep."""

import pandas

DICER = """Agent: Dicer
InitBeliefs: {
    +Belief: Habit|Me|{'Sides': 6; 'Name': 'plain'; 'Loud': false; 'Odds': [1, 2]; 'Any': null};
    +Belief: Rumour|Wolves;
}
InitPlans: {
    +Plan: Roll { *Execute: {
        +Belief: Throw|Last|{'Pips': !RandomInt[1, Belief:Habit|Me|Sides]; 'Id': !MyId};
        !Log[Belief:Throw|Last|Pips];
    } }
    !Trigger[Roll];
}
"""
# A file named `raise-2`, `die-2` or `hang-2` beside it says what befalls the run with that seed.
ROOM = """import os, time
from pathlib import Path
import botalk

class Room(botalk.World):
    def __init__(self, seed, warmth=0, label=""):
        self.seed, self.warmth, self.label, self.ticks = seed, warmth, label, 0

    def end_turn(self, orders):
        print("tick")
        self.ticks += 1
        self.over = self.ticks == 3
        flags = [file.name for file in Path(__file__).parent.glob(f"*-{self.seed}")]
        if f"raise-{self.seed}" in flags:
            raise ValueError("too cold")
        if f"die-{self.seed}" in flags:
            os._exit(7)
        if f"hang-{self.seed}" in flags:
            time.sleep(3600)

    def figures(self):
        return {"heat": self.warmth * self.ticks + self.seed / 4, **({self.label: 1} if self.label else {})}
"""


def columns(name="sweep.csv"):
    table = pandas.read_csv(name)
    return table.astype(object).where(table.notna(), None).to_dict("list")
