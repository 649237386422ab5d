"""A Python program that gives a Botalk agent a world: one room, and a heater."""

from pathlib import Path

import botalk


class Room(botalk.World):
    degrees = 15

    def state(self, agent: botalk.Agent, name: str) -> object:
        return {"Degrees": self.degrees} if name == "Room" else None

    def call(self, command: botalk.Command) -> None:
        if command.name != "Heat" or command.arguments["Power"] not in (1, 2, 3):
            raise botalk.Fault("this room has only a heater, with powers 1 to 3")

    def end_turn(self, orders: list[botalk.Command]) -> None:
        self.degrees += sum(order.arguments["Power"] for order in orders)


room = Room()
society = botalk.Society(room, seed=1)
thermostat = society.add(botalk.load(Path(__file__).with_name("thermostat.bt")))
society.tell(thermostat, "Wanted", "Me", {"Degrees": 20})
for _ in range(10):
    society.step()
print(f"{room.degrees} degrees, after heating in turns {list(society.beliefs(thermostat, 'Heated'))}")
