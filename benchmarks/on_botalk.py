"""The workloads on ABot."""

from functools import cache
from pathlib import Path

from workloads import BIDDERS, COUNTERS, NODES

import botalk


class Tally(botalk.World):
    """The logged numbers add up to a workload's checksum."""

    total = 0

    def log(self, agent, text):
        self.total += int(text)


@cache
def program(name):
    return botalk.load(Path(__file__).with_name("programs") / f"{name}.bt")


def prepared(**counts):
    """A society that has run its Init sections, which share their turn with the first acts."""
    world = Tally()
    society = botalk.Society(world)
    for name, count in counts.items():
        for _ in range(count):
            society.add(program(name))
    society.step()

    def run():
        while not society.idle:
            society.step()

    return run, lambda: world.total


def counter(size=COUNTERS):
    return prepared(counter=size)


def ring():
    return prepared(ring=NODES)


def cnet():
    return prepared(manager=1, bidder=BIDDERS)
