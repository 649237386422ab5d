"""A host may give numbers and arrays of any type that Python's protocols accept."""

import array
from decimal import Decimal
from enum import IntEnum
from fractions import Fraction

import numpy as np
import pytest
from simulation import Transcript, load, main, plans, simulate

import botalk


class Showing(Transcript):
    def __init__(self, value):
        super().__init__()
        self.value = value

    def state(self, agent, name):
        return self.value

    def call(self, command):
        return self.value


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (np.bool_(True), "true"),
        (np.uint8(200), "200"),
        (np.float32(0.5), "0.5"),
        (np.longdouble(2), "2"),
        (np.str_("é"), "é"),
        (np.array(3), "3"),
        (np.arange(4).reshape(2, 2) > 1, "[[false, false], [true, true]]"),
        (array.array("d", [1.5]), "[1.5]"),
        ({np.int64(1): Decimal("0.25"), np.float64(2): Fraction(1, 2)}, "{1: 0.25; 2: 0.5}"),
        (IntEnum("Side", "LEFT RIGHT").RIGHT, "2"),
    ],
    ids=repr,
)
def test_as_a_state_and_as_a_result(value, shown):
    world = simulate(main("!Log[!Gamestate:Room]; !Log[!Look[1]];"), world=Showing(value))
    assert world.texts == [shown, shown]


@pytest.mark.parametrize(
    ("value", "error", "cause"),
    [
        ({1}, TypeError, "no value of type set"),
        (np.complex64(1), TypeError, "no value of type complex"),
        (np.float32("inf"), ValueError, "no number inf"),
        (10**400, ValueError, "no number so large"),
        ({(1, 2): 3}, TypeError, "a key is a string or a number, not tuple"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_refusal_names_the_state_and_the_entry(value, error, cause):
    with pytest.raises(error, match=rf"{cause}, in !Gamestate:Room\['Doors'\]\[1\]"):
        simulate(main("!Log[!Gamestate:Room];"), world=Showing({"Doors": [0, value]}))
    society = botalk.Society()
    with pytest.raises(error, match=rf"{cause}, in the data of Room\['Doors'\]"):
        society.tell(society.add(load("Agent: T")), "Room", "Me", {"Doors": value})


@pytest.mark.parametrize("kind", [np.int64, np.uint8, np.float32, np.array, float, Decimal])
def test_as_a_seed_an_id_and_a_key(kind):
    module = load(
        plans("+Plan: H { *On: Gift as G *Execute: { !Log[[!Random, !MyId, G.key, G.source == !MyId]]; } }")
    )

    def history(number):
        world = Transcript()
        society = botalk.Society(world, seed=number(5), first_id=number(3))
        ids = [society.add(module), society.add(module, id=number(7)), society.add(module)]
        society.tell(number(7), "Gift", number(2))
        society.remove(number(8))
        society.step()
        held = society.beliefs(number(7), "Gift")
        return repr((ids, society.agents, world.lines, [(key, each.source) for key, each in held.items()]))

    assert history(kind) == history(int)
    assert "7, 2, true]" in history(kind)


@pytest.mark.parametrize("seed", [1.5, "1", None, np.arange(2)], ids=repr)
def test_a_seed_that_is_no_whole_number_is_refused_at_once(seed):
    with pytest.raises(TypeError, match="a seed is a whole number"):
        botalk.Society(seed=seed)
