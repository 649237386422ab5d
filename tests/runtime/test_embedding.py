import gc
import sys

import pytest
from simulation import Transcript, load, main, plans, simulate

import botalk


class Shop(Transcript):
    def __init__(self):
        super().__init__()
        self.stock = {"Items": [{"Name": "axe"}], 2.0: (1, 2)}
        self.turns = []

    def state(self, agent, name):
        return self.stock

    def call(self, command):
        if command.arguments.get("Item") == "moon":
            raise botalk.Fault("not for sale")
        return [command.name]

    def end_turn(self, orders):
        self.turns.append([str(order) for order in orders])


BUY = "InitCommands: { +Command: Buy['Item']; }"


@pytest.mark.parametrize(
    "change",
    [
        "S|New = 1;",
        "S|Items[0]|Name = 'x';",
        "!Append[S|Items, 1];",
        "!Remove[S, 'Items'];",
        "!Append[!Buy[1], 1];",
        "!SendMessage:Tell|(1)[$Belief: B|Me|{L: [S]}]; wait 1; Belief:B|Me|L[0]|New = 1;",
    ],
)
def test_what_comes_from_the_world_is_frozen_wherever_it_goes(change):
    shop = simulate(main(f"+Var: S = !Gamestate:Stock; {change}", more=BUY), world=Shop())
    [message] = shop.messages
    assert "is frozen" in message
    assert shop.stock == Shop().stock


def test_a_copy_of_frozen_state_can_be_changed():
    statements = "+Var: S = !Copy[!Gamestate:Stock]; S|Items[0]|Name = 1; !Log[S];"
    statements += "!Log[!Gamestate:Stock[2] == [1, 2]];"
    assert simulate(main(statements), world=Shop()).texts == ["{'Items': [{'Name': 1}]; 2: [1, 2]}", "true"]


def test_orders_arrive_together_as_they_were_given():
    statements = (
        "+Var: L = [1]; !WalkTo:Group|Queued[L, 2, 3]; !Append[L, 2]; !Look[1]; !Buy['axe'];\n!Buy['moon'];"
    )
    shop = simulate(main(statements, more=BUY), world=Shop())
    assert shop.turns == [["WalkTo:Group|Queued['Ids': [1], 'X': 2, 'Z': 3]", "Buy['Item': 'axe']"]]
    assert [(fault.line, fault.message) for fault in shop.faults] == [(3, "not for sale")]


def test_adding_telling_reading_and_removing():
    module = load(
        plans("""+Plan: H { *On: Gift as G *Execute: { G|Seen = true; } }
        +Plan: Dying { *Execute: { !Log['bye']; } }""")
    )
    world = Transcript()
    society = botalk.Society(world)
    assert [society.add(module), society.add(module, id=7), society.add(module)] == [1, 7, 8]
    society.remove(8)
    society.tell(7, "Gift", 2.0, {"What": ["hat"]}, believe_true=False)
    society.step()
    gift = society.beliefs(7, "Gift")[2]
    assert (gift.data, gift.believe_true, gift.source) == ({"What": ["hat"], "Seen": True}, False, 7)
    with pytest.raises(TypeError, match="frozen"):
        gift.data["What"].append("coat")
    assert society.idle
    society.remove(7)
    society.step()
    assert (society.agents, world.lines) == ([1], [(2, 7, "bye")])


def test_a_hosts_mistakes_are_named():
    society = botalk.Society()
    module = load("Agent: T")
    society.add(module)
    with pytest.raises(ValueError, match="already an agent 1"):
        society.add(module, id=1)
    with pytest.raises(TypeError, match="needs a Module"):
        society.add("agent.bt")
    with pytest.raises(KeyError, match="no agent 2"):
        society.tell(2, "A", "Me")
    with pytest.raises(TypeError, match="no value of type set"):
        society.tell(1, "A", "Me", {"N": set()})
    with pytest.raises(ValueError, match="no number nan"):
        society.tell(1, "A", "Me", {"N": float("nan")})
    with pytest.raises(botalk.CompileError, match=r"T\.bt:2:\d+: .*Nope"):
        load(plans("!Nope;"))


@pytest.mark.parametrize("collecting", [True, False])
def test_a_turn_gives_the_process_back_as_it_was(collecting):
    class Broken(botalk.World):
        def log(self, agent, text):
            assert not gc.isenabled()
            raise OSError("the host's own trouble")

    society = botalk.Society(Broken())
    society.add(load(plans("!Log[1]")))
    frames = sys.getrecursionlimit()
    (gc.enable if collecting else gc.disable)()
    try:
        with pytest.raises(OSError, match="own trouble"):
            society.step()
        assert (gc.isenabled(), sys.getrecursionlimit()) == (collecting, frames)
    finally:
        gc.enable()
    with pytest.raises(RuntimeError, match="an exception ended"):
        society.step()


def test_a_worlds_own_sense_is_no_order():
    class Window(Shop):
        senses = ("Peek",)

    commands = "InitCommands: { +Command: Buy['Item']; +Command: Peek['Item']; }"
    shop = simulate(main("!Log[!Peek[1]]; !Buy[1];", more=commands), world=Window())
    assert (shop.texts, shop.turns) == (["['Peek']"], [["Buy['Item': 1]"]])


def test_the_host_has_an_agent_forget_in_the_order_of_its_mail():
    society = botalk.Society()
    society.add(load("Agent: T"))
    for name, key in [("A", 1), ("A", 2), ("B", 1), ("B", 2)]:
        society.tell(1, name, key)
    society.forget(1, "A", 1.0)
    society.forget(1, "B")
    society.tell(1, "B", 3)
    society.step()
    assert [list(society.beliefs(1, name)) for name in "AB"] == [[2], [3]]
