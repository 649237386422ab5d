"""A world for generated programs. It keeps all that it is told or asked, and saves that."""

import botalk

TURNS = 40


class Weather(botalk.World):
    senses = ("Oracle",)

    def __init__(self):
        self.lines = []

    def state(self, agent, name):
        self.log(agent, name)
        return agent.turn % 11 == 0

    def call(self, command):
        self.log(command.agent, command)
        return command.agent.turn % 13 == 0

    def log(self, agent, text):
        self.lines.append(f"[{agent.turn}] {agent}: {text}")

    def fault(self, report):
        self.lines.append(" ".join([str(report), *report.calls]))

    def save_state(self):
        return self.lines

    def restore_state(self, state):
        self.lines = state


def go_on(society, world, last_turn=TURNS):
    # Handlers that answer each other can double the mail in every turn.
    while society.turn < last_turn and len(world.lines) < 1000:
        if society.turn == 20 and 1 in society.agents:
            society.tell(1, "B", "Me")
        society.step()
