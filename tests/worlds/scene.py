"""A match between puppets, which a test arranges and then directs."""

from collections.abc import Mapping
from math import dist, hypot
from pathlib import Path

from botalk.match.bot import load_bot
from botalk.match.playing import Match
from botalk.worlds.rts.model import FIRST_SERVICE_ID

PUPPET = Path(__file__).with_name("puppet")
SERVICE = FIRST_SERVICE_ID
NOBODY = 900_000

WOMAN = "units/athen/support_female_citizen"
SPEARMAN = "units/athen/infantry_spearman_b"
SLINGER = "units/athen/infantry_slinger_b"
RIDER = "units/athen/cavalry_javelineer_b"
HOUSE = "structures/athen/house"
STOREHOUSE = "structures/athen/storehouse"
FIELD = "structures/athen/field"
RAM = "units/athen/siege_ram"
TREE = "gaia/tree/oak"
BERRIES = "gaia/fruit/berry_01"
ROCK = "gaia/rock/temperate_large"
ORE = "gaia/ore/temperate_large"
WOODPILE = "gaia/treasure/wood"
FOOD_BIN = "gaia/treasure/food_bin"


def plain(value):
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value


def place(record):
    return record["Position"]["X"], record["Position"]["Z"]


def position(where):
    return {"X": where[0], "Z": where[1]}


def ids(records):
    return [record["Id"] for record in records]


class Scene:
    """Phases outlast `reset`. Player 1 never reaches the city, and only player 2 is granted a phase.

    The stagehand's game is Athenians against Athenians with no AI. Their civil centres stand at least 300 m
    apart, each with level ground for 60 m around, and on for 130 m towards the middle of the map.
    """

    def __init__(self, stagehand, players=(1, 2)):
        self.hand, self.game = stagehand, stagehand.game
        self.entities = self.game.board.entities
        self.lines, self.faults = [], []
        self.match = Match(self.game, dict.fromkeys(players, load_bot(PUPPET)), 0, self)
        self.centres = {e.owner: e.id for e in self.entities.values() if "CivCentre" in e.template.classes}
        self.centre = self.centres[1]
        self._heard = {}

    def line(self, player, agent, text, spoken):
        self.lines.append((agent.id, text))

    def fault(self, player, report):
        self.faults.append(report)

    def reset(self):
        """Leaves two civil centres on bare ground, and 1000 of each resource."""
        self.hand.remove([id for id in self.entities if id not in self.centres.values()])
        for player, centre in self.centres.items():
            self.hand.clear_queue(centre)
            self.hand.set_resources(player, 1000)
        self.run(3)
        self.lines.clear()
        self.faults.clear()
        self._heard = {centre: len(self.mind(centre)["Events"]) for centre in (self.centre, SERVICE)}

    def at(self, ahead, aside=0, player=1):
        """A place, from a player's civil centre: towards the middle of the map, and to one side."""
        home, middle = self.entities[self.centres[player]], self.game.size / 2
        length = hypot(middle - home.x, middle - home.z)
        dx, dz = (middle - home.x) / length, (middle - home.z) / length
        return home.x + ahead * dx - aside * dz, home.z + ahead * dz + aside * dx

    def spawn(self, template, where, player=None):
        """Player 1's, unless it is Gaia's by its name."""
        owner = int(not template.startswith("gaia/")) if player is None else player
        id = self.hand.spawn(template, owner, *where)
        self.run(2)
        return id

    def bystander(self, template, where, player=2):
        """A unit that neither starts a fight nor runs from one."""
        id = self.spawn(template, where, player)
        self.order(id, "ChangeStance", "standground")
        return id

    def run(self, turns):
        for _ in range(turns):
            self.match.step()

    def until(self, condition, turns=300):
        for _ in range(turns):
            if condition():
                return
            self.match.step()
        raise AssertionError(f"it did not happen in {turns} turns")

    def society(self, agent):
        """Both players have a SERVICE; this gives player 1's."""
        return next(side.society for side in self.match.sides if agent in side.society.agents)

    def has_agent(self, agent):
        return any(agent in side.society.agents for side in self.match.sides)

    def mind(self, agent):
        return plain(self.society(agent).beliefs(agent, "Mind")["Me"].data)

    def events(self, agent, kind):
        heard = self.mind(agent)["Events"][self._heard.get(agent, 0) :]
        return [event for event in heard if event["Kind"] == kind]

    def send(self, agent, name, arguments):
        self.society(agent).tell(agent, "Do", "Me", {"Name": name, "Arguments": list(arguments)})
        self.run(1)

    def ask(self, agent, name, *arguments):
        """A Gamestate name or a sense, as the agent reads it. It takes a turn."""
        self.send(agent, name, arguments)
        assert self.faults == []
        return plain(self.society(agent).beliefs(agent, "Answer")["Me"].data["Value"])

    def me(self, agent):
        return self.ask(agent, "Me")

    def stock(self, resource):
        return self.ask(self.centre, "Player")["Resources"][resource]

    def attempt(self, agent, name, *arguments):
        """Gives None, 'fault: ...' or the reason for the refusal."""
        before = len(self.events(agent, "Refused"))
        self.send(agent, name, arguments)
        self.run(1)
        if self.faults:
            return f"fault: {self.faults.pop().message}"
        for refusal in self.events(agent, "Refused")[before:]:
            assert refusal["Order"] == name.partition(":")[0]
            return refusal["Reason"]
        return None

    def order(self, agent, name, *arguments):
        assert self.attempt(agent, name, *arguments) is None

    def distance(self, id, where):
        return dist((self.entities[id].x, self.entities[id].z), where)
