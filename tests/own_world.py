"""A small world of a user's, and an agent for it."""

from command_line import write

CLIMBER = """Agent: Climber
InitCommands: { +Command: Climb['By']; +Command: Height; }
InitPlans: {
    +Plan: Up {
        *Repeat: true
        *Execute: {
            +Var: Now = !Height;
            !Log[Now];
            !Climb[Belief:Stride|Me|By];
        }
    }
    !Trigger[Up];
}
"""
HILL = """from pathlib import Path

import botalk


class Hill(botalk.World):
    senses = ["Height"]

    def __init__(self, top=6, stride=2):
        self.top, self.stride, self.height = top, stride, 0

    def join(self, society):
        self.society = society
        for id in society.agents or [society.add(botalk.load(Path(__file__).with_name("climber.bt")))]:
            society.tell(id, "Stride", "Me", {"By": self.stride})
        print("joined by", [society.mind(id)["module"] for id in society.agents])

    def call(self, command):
        return None if command.is_order else self.height

    def end_turn(self, orders):
        self.height += sum(order.arguments["By"] for order in orders)

    @property
    def over(self):
        return self.height >= self.top

    def figures(self):
        return {"Height": self.height, "Agents": len(self.society.agents)}
"""
SAVING = """
    def save_state(self):
        return self.height

    def restore_state(self, state):
        self.height = state
"""
# The line of hill.py on which the first statement of `more` stands, after a blank line and a `def`.
LINE_OF_MORE = HILL.count("\n") + 3


def write_hill(more=""):
    """`more` is added to the class. Gives the option that names it."""
    write("climber.bt", CLIMBER)
    write("botalk.toml", '[host]\nbeliefs = ["Stride"]\n')
    return f"--world={write('hill.py', HILL + more)}:Hill"


def method(signature, body):
    return f"\n    def {signature}:\n        {body}\n"
