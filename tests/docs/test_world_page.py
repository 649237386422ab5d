"""The tables in prolog/, and so the manual and the editor's help, are true to what agents are given."""

import json
import re
from typing import get_args

import pytest
from command_line import ROOT

from botalk.lsp.catalogue import catalogue
from botalk.worlds.rts import model, reasons, records
from botalk.worlds.rts.figures import Attack, Bonus, Change, Healing, Limit, Upgrade
from botalk.worlds.rts.model import Entity, Player, Prices, QueueItem, Template

PAGE = (ROOT / "docs/world.md").read_text(encoding="utf-8")
REASONS = [value for name, value in vars(reasons).items() if name.isupper()]


def test_the_fields_are_those_of_the_records():
    template = Template(
        "everything",
        attacks=(Attack("Melee", {}, 1, 1, bonuses=(Bonus((), 2),)),),
        healing=Healing(1, 1, 1, ()),
        upgrades=(Upgrade("a", {}, 1, "town"),),
        limit=Limit("a", 1),
        rallies=True,
        changes=(Change("a", ()),),
    )
    entity = Entity(1, template, 1, 0, 0, kind="tree", progress=1, activity="Idle", carrying=("Wood", 1))
    entity.queue, entity.garrisoned = (QueueItem("a", 1, 0),), ()
    entity.capture_points = (0, 1)
    entity.builds = entity.trains = entity.researches = ("a",)
    seen, figures = records.entity_record(entity, 1), records.template_record(template, True)
    player = records.player_record(Player(1, "athen", prices=Prices({}, {})))
    real = {
        "entity": seen,
        "position": seen["Position"],
        "load": seen["Carrying"],
        "batch": seen["Queue"][0],
        "player": player,
        "participant": records.participant_record(Player(2, "rome"), Player(1, "athen")),
        "resources": player["Resources"],
        "prices": player["Prices"],
        "template": figures,
        "attack": figures["Attacks"][0],
        "damage": figures["Armour"],
        "bonus": figures["Attacks"][0]["Bonuses"][0],
        "healing": figures["Healing"],
        "upgrade": figures["Upgrades"][0],
        "limit": figures["Limit"],
        "change": figures["Changes"][0],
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


def test_the_recruiter_trains_only_what_stops_cavalry(cli, tmp_path):
    (tmp_path / "recruiter.bt").write_text(
        re.search(r"```botalk\n(Agent: Recruiter.*?)```", PAGE, re.DOTALL)[1], encoding="utf-8"
    )
    (tmp_path / "botalk.toml").write_text(
        'format = 1\n[[roles]]\nclasses = ["CivCentre"]\nmodules = ["Recruiter"]\n', encoding="utf-8"
    )
    played = cli("play", tmp_path, "--minutes", 1, "--json")
    assert (played.status, played.err, json.loads(played.out)["players"][0]["units_trained"]) == (0, "", 1)
