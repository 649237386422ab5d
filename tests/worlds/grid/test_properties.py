"""What holds on any grid, for agents that act at random and are born and die as they go."""

from collections import Counter
from random import Random

import pytest
from command_line import call, write
from worlds.grid.scripted import write_grid

import botalk
from botalk.runtime.hooks import ObservableSociety
from botalk.worlds.grid.settings import read_settings
from botalk.worlds.grid.terrain import place_of
from botalk.worlds.grid.world import GridWorld

SEEDS = range(12)
TURNS = 60
WANDERER = """Agent: Wanderer Uses: Grid
InitPlans: {
    +Plan: Wander { *Repeat: true *Execute: {
        !Log[[!Body, !Board, !Things, !Others, !Heard, !Way[1, 1]]];
        +Var: Here = [T foreach (T in !Things) if (T|X == !Body|X AND T|Z == !Body|Z)][0];
        if (Here AND !Random < 0.6) !Pick[Here|Kind];
        elseif (!Random < 0.3) !Drop;
        else !Move[['North', 'East', 'South', 'West'][!RandomInt[0, 3]]];
        if (!Random < 0.3) !Speak[!Gamestate:Turn];
        if (!Random < 0.03) { !Spawn[Wanderer]; !Die; }
    } }
    !Trigger[Wander];
}"""
RIVAL = "Agent: Rival Uses: Wanderer"


def write_random_grid(seed):
    chance = Random(seed)
    width, height = chance.randint(4, 8), chance.randint(3, 6)
    cells = [*"SSRDgi..", *chance.choices("#..DDgi", k=width * height - 8)]
    chance.shuffle(cells)
    rows = " ".join("".join(cells[z * width : (z + 1) * width]) for z in range(height))
    settings = f"""
        sight = {chance.randint(0, 3)}
        earshot = {chance.randint(0, 3)}
        capacity = {chance.randint(1, 3)}
        things.gold = {{ symbol = "g", points = 2.5, regrows = {chance.randint(1, 9)} }}
        things.iron = {{ symbol = "i", points = 0, scatter = 3, regrows = 4 }}
        things.coal = {{ points = 1000, scatter = 4 }}
        teams.Rival = {{ start = "R", depot = "R" }}
    """
    write("wanderer.bt", WANDERER)
    write("rival.bt", RIVAL)
    return write_grid(rows, settings)


class WatchedGrid(GridWorld):
    """It keeps each agent's answers, and what each said where, in the present turn."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.answers, self.spoken = {}, []

    def call(self, command):
        answer = self.answers[command.agent.id, command.name] = super().call(command)
        return answer

    def speak(self, agent, text):
        super().speak(agent, text)
        self.spoken.append((agent.id, *place_of(self.body_of(agent).cell)))

    def log(self, agent, text):
        pass

    def fault(self, report):
        pytest.fail(str(report))


def start(seed):
    world = WatchedGrid(read_settings(write_random_grid(seed)), seed)
    society = ObservableSociety(world, seed=seed)
    for module in [botalk.load("wanderer.bt"), botalk.load("rival.bt")] * 3:
        society.add(module)
    world.join(society)
    return world, society


def bodies_of(state):
    return [body for team in state.bodies.values() for body in team.values()]


def count_things(state):
    found = Counter(kind for body in bodies_of(state) for kind in body.load)
    found.update(kind for kinds in state.regrowth.values() for kind in kinds)
    for pile in state.things.values():
        found.update(pile)
    # Only coal is gone for good, and only it scores thousands.
    found["coal"] += sum(state.scores.values()) // 1000
    return found


@pytest.mark.parametrize("seed", SEEDS)
def test_things_are_conserved_and_nothing_is_in_a_wall(seed):
    world, society = start(seed)
    state, settings = world.view.state, world.view.settings
    at_first = count_things(state)
    for _ in range(TURNS):
        society.step()
        assert count_things(state) == at_first
        assert all(len(body.load) <= settings.capacity for body in bodies_of(state))
        places = map(place_of, [*state.things, *(body.cell for body in bodies_of(state))])
        assert all(settings.rows[z][x] != "#" for x, z in places)


def within(reach, me, items):
    return sorted(each for each in items if max(abs(each[1] - me["X"]), abs(each[2] - me["Z"])) <= reach)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_body_senses_all_that_is_in_reach_and_nothing_else(seed):
    world, society = start(seed)
    state, settings = world.view.state, world.view.settings
    for _ in range(TURNS):
        things = [(kind, *place_of(cell)) for cell, pile in state.things.items() for kind in pile]
        bodies = {(body.id, *place_of(body.cell)) for body in bodies_of(state)}
        spoken, world.spoken, world.answers = world.spoken, [], {}
        society.step()
        askers = [answer for (_, name), answer in world.answers.items() if name == "Body"]
        assert askers
        # Newcomers had no body before the turn.
        bodies |= {(me["Id"], me["X"], me["Z"]) for me in askers}
        for me in askers:
            for sense, key, reach, truth in [
                ("Things", "Kind", settings.sight, things),
                ("Others", "Id", settings.sight, bodies),
                ("Heard", "Id", settings.earshot, spoken),
            ]:
                sensed = sorted((each[key], each["X"], each["Z"]) for each in world.answers[me["Id"], sense])
                assert sensed == within(reach, me, [each for each in truth if each[0] != me["Id"]])


@pytest.mark.parametrize("seed", SEEDS)
def test_a_resumed_run_is_the_same_as_an_unbroken_one(seed):
    grid = write_random_grid(seed)
    run = ("run", "wanderer.bt:3", "rival.bt:3", "--world", "grid", "--seed", seed, "--turns")
    pause = Random(seed).randint(1, 39)
    whole = call(*run, 40)
    first = call(*run, pause, "--save", "half.save")
    grid.unlink()
    second = call("run", "--resume", "half.save", "--turns", 40)
    assert (whole.status, first.status, second.status) == (0, 0, 0)
    lines = [line for line in first.out.splitlines() if line.startswith("[")]
    assert lines + second.out.splitlines() == whole.out.splitlines()
