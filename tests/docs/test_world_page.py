"""The tables in prolog/, and so the manual and the editor's help, are true to what agents are given."""

import re
from typing import get_args

import pytest
from command_line import ROOT

from botalk.lsp.catalogue import catalogue
from botalk.worlds.rts import model, reasons, records
from botalk.worlds.rts.model import Entity, Player, QueueItem, Template

PAGE = (ROOT / "docs/world.md").read_text(encoding="utf-8")
REASONS = [value for name, value in vars(reasons).items() if name.isupper()]


def test_the_fields_are_those_of_the_records():
    template = Template("everything")
    entity = Entity(1, template, 1, 0, 0, kind="tree", progress=1, activity="Idle", carrying=("Wood", 1))
    entity.queue, entity.garrisoned = (QueueItem("a", 1, 0),), ()
    entity.builds = entity.trains = entity.researches = ("a",)
    seen, player = records.entity_record(entity, 1), records.player_record(Player(1, "athen"))
    real = {
        "entity": seen,
        "position": seen["Position"],
        "load": seen["Carrying"],
        "batch": seen["Queue"][0],
        "player": player,
        "participant": records.participant_record(Player(2, "rome"), Player(1, "athen")),
        "resources": player["Resources"],
        "template": records.template_record(template, True),
    }
    fields = catalogue().fields
    assert {shape: set(fields[shape]) for shape in real} == {shape: set(real[shape]) for shape in real}


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("Activity", get_args(model.Activity)),
        ("Reason", REASONS),
        ("Phase", model.PHASES),
        ("Resource", model.RESOURCES),
        ("!ChangeStance", model.STANCES),
        ("!Formation", model.FORMATIONS),
    ],
)
def test_the_help_lists_every_word(row, words):
    line = re.search(rf"^\| `{row}[`\[].*", PAGE, re.MULTILINE)[0]
    assert sorted(re.findall(r"(?<= )'([\w ]+)'", line)) == sorted(words)


def test_every_reason_and_stance_is_explained():
    assert sorted(re.findall(r"^\| `'(.*?)'`", PAGE, re.MULTILINE)) == sorted([*REASONS, *model.STANCES])
