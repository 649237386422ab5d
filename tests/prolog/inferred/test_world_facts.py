"""What inference assumes of the standard worlds is what they give."""

from typing import get_args

import pytest
from checking import codes, running

from botalk.runtime.values.kinds import kind_of
from botalk.worlds.rts import model, reasons, records
from botalk.worlds.rts.model import Entity, Player, QueueItem, Template

# A use that is right for values of one kind alone.
USES = {
    "a number": "!Abs[{}]",
    "a boolean": "!Abs[{}]",
    "a string": "!Split[{}, '']",
    "a list": "!Reverse[{}]",
    "a record": "{}.keys",
}


def full_entity():
    entity = Entity(
        1, Template("all"), 1, 0, 0, kind="tree", progress=1, activity="Idle", carrying=("Wood", 1)
    )
    entity.queue, entity.garrisoned = (QueueItem("a", 1, 0),), ()
    entity.builds = entity.trains = entity.researches = ("a",)
    return entity


@pytest.mark.parametrize(
    ("source", "record"),
    [
        ("!Gamestate:Me", records.entity_record(full_entity(), 1)),
        ("!Gamestate:Me|Queue[0]", records.entity_record(full_entity(), 1)["Queue"][0]),
        ("!Gamestate:Players[0]", records.participant_record(Player(2, "rome"), Player(1, "athen"))),
        ("!Gamestate:Player", records.player_record(Player(1, "athen"))),
        ("!Template['house']", records.template_record(Template("all"), True)),
    ],
)
def test_each_field_has_its_kind(source, record):
    given = {name: USES[kind_of(value)] for name, value in record.items() if value is not None}
    right = [f"!Log[{use.format(f'{source}|{name}')}];" for name, use in given.items()]
    assert codes(running("\n".join(right))) == []
    wrong = [
        f"!Log[{use.format(f'{source}|{name}')}];"
        for name in given
        for use in dict.fromkeys(USES.values())
        if use != given[name]
    ]
    assert codes(running("\n".join(wrong))) == ["wrong-kind"] * len(wrong)


@pytest.mark.parametrize("state", ["Enemies", "Allies"])
def test_another_players_entity_has_just_its_public_fields(state):
    own, public = (records.entity_record(full_entity(), player) for player in (1, 2))
    found = {name: codes(running(f"!Log[!Gamestate:{state}[0]|{name}];")) for name in own}
    assert found == {name: [] if name in public else ["unknown-entry"] for name in own}


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("!Gamestate:Me|Activity", get_args(model.Activity)),
        ("!Gamestate:Me|Resource", model.RESOURCES),
        ("!Gamestate:Players[0]|Relation", ["self", "ally", "enemy"]),
        ("!Gamestate:Player|Phase", model.PHASES),
        ("!Gamestate:Events[0]|Reason", [value for name, value in vars(reasons).items() if name.isupper()]),
        ("!Gamestate:Events[0]|Kind", ["Attacked", "Trained", "Built", "Researched", "Refused"]),
    ],
)
def test_each_word_can_be_met(source, words):
    comparisons = [f"!Log[{source} == '{word}'];" for word in [*words, "Other"]]
    assert codes(running("\n".join(comparisons))) == ["impossible-comparison"]
