"""`!EventsSince`, which gives an agent the events of the turns in which it did not look."""

from worlds.scene import NOBODY, SERVICE, SPEARMAN, WOMAN


def since(scene, agent, turn):
    return scene.ask(agent, "EventsSince", turn)


def test_it_gives_all_that_an_agent_would_have_heard_turn_by_turn(scene):
    victim = scene.bystander(SPEARMAN, scene.at(40), player=1)
    attacker = scene.spawn(SPEARMAN, scene.at(44), player=2)
    scene.order(attacker, "Attack", victim)
    scene.until(lambda: len(scene.events(victim, "Attacked")) >= 2)
    assert scene.attempt(victim, "Attack", NOBODY) == "target gone"
    events = since(scene, victim, 0)
    turns = [event.pop("Turn") for event in events]
    assert events == scene.mind(victim)["Events"]
    assert {event["Kind"] for event in events} == {"Attacked", "Refused"}
    assert turns == sorted(turns)
    assert since(scene, victim, turns[0])[0]["Turn"] == min(turn for turn in turns if turn > turns[0])


def test_an_event_has_the_turn_in_which_it_was_heard_and_reading_leaves_it_there(scene):
    unit = scene.spawn(WOMAN, scene.at(30))
    scene.send(unit, "Attack", [NOBODY])
    refused = {"Kind": "Refused", "Order": "Attack", "Reason": "target gone"}
    assert scene.ask(unit, "Events") == [refused]
    heard = scene.society(unit).turn
    for earlier in (heard - 1, heard - 0.5, -1e300):
        assert since(scene, unit, earlier) == [refused | {"Turn": heard}]
    assert since(scene, unit, heard) == since(scene, unit, 1e300) == []
    assert scene.attempt(unit, "EventsSince", "now") == (
        "fault: `!EventsSince` needs a number for 'Turn', not a string"
    )


def test_an_agent_hears_nothing_of_what_happens_to_others(scene):
    start = scene.society(SERVICE).turn
    own, enemy = scene.spawn(WOMAN, scene.at(30)), scene.spawn(WOMAN, scene.at(30, player=2), player=2)
    assert scene.attempt(enemy, "Attack", NOBODY) == "target gone"
    # Both players' services have one id.
    scene.match.sides[1].society.tell(SERVICE, "Do", "Me", {"Name": "Halt:Group", "Arguments": [[NOBODY]]})
    scene.run(2)
    assert scene.match.sides[1].society.beliefs(SERVICE, "Mind")["Me"].data["Events"]
    assert since(scene, own, start) == since(scene, SERVICE, start) == []
    assert len(since(scene, enemy, start)) == 1
