"""A bot with the names of Alpha 26 and one with those of Release 28 play alike everywhere."""

import pytest
from command_line import call, write

from botalk.match.bot import load_bot
from botalk.match.playing import Match

OLD = "support_female_citizen", "FemaleCitizen"
NEW = "support_civilian", "Civilian"

ROLES = """
[[roles]]
classes = ["CivCentre"]
modules = ["Centre"]

[[roles]]
classes = ["CLASS", "Citizen"]
modules = ["Born"]

[[roles]]
classes = ["Unit"]
without = ["CLASS"]
modules = ["Other"]
"""
CENTRE = """Agent: Centre
InitPlans: {
    +Plan: Go { *Execute: {
        +Var: Full = 'units/' + !Gamestate:Player|Civ + '/TYPE';
        +Var: Made = {'units/athen/TYPE': 0};
        !Log['offered ' + !Contains[!Gamestate:Me|Trains, Full]];
        !Log['template ' + (!Template['TYPE']|Type == Full AND !Template[Full]|Available)];
        !Log['listed ' + !Contains[!Template['civil_centre']|Trains, Full]];
        !Train['TYPE', 1];
        wait until (!Gamestate:Me|Queue);
        !Log['queued ' + ((!Gamestate:Me|Queue)[0]|Type == Full)];
        wait until (!Gamestate:Events);
        +Var: Unit = !Look[(!Gamestate:Events)[0]|Id];
        Made[Unit|Type] += 1;
        !Log['counted ' + (Made[Full] == 1)];
        !Log['classed ' + !Contains[Unit|Classes, 'CLASS']];
        !Log['near ' + ((!Nearby['CLASS', 80])[0]|Id == Unit|Id)];
    } }
    !Trigger[Go];
}"""
BORN = """Agent: Born
InitPlans: {
    +Plan: Go { *Execute: { !Log['born ' + (!Gamestate:Me|Type == 'units/athen/TYPE')]; } }
    !Trigger[Go];
}"""
OTHER = "Agent: Other InitPlans: { +Plan: Go { *Execute: { !Log['other role']; } } !Trigger[Go]; }"
CHECKS = ["offered", "template", "listed", "queued", "counted", "classed", "near", "born"]


def write_bot(folder, names):
    files = {"botalk.toml": ROLES, "centre.bt": CENTRE, "born.bt": BORN, "other.bt": OTHER}
    for name, text in files.items():
        write(folder / name, text.replace("TYPE", names[0]).replace("CLASS", names[1]))


def play(scene, folder, turns):
    """With this bot in place of player 1's puppet. Gives what it logs."""
    puppets = scene.match
    scene.game.board.changed_ids.update(scene.entities)
    scene.match = Match(scene.game, {1: load_bot(folder)}, 0, scene)
    try:
        scene.run(turns)
    finally:
        scene.match = puppets
    return [text for _, text in scene.lines]


@pytest.mark.parametrize("names", [OLD, NEW], ids=["old", "new"])
def test_a_bot_is_shown_the_names_that_it_uses(scene, tmp_path, names):
    write_bot(tmp_path, names)
    assert call("check", tmp_path).err == "Checked 3 files: no problems.\n"
    assert sorted(play(scene, tmp_path, 60)) == sorted(f"{each} true" for each in CHECKS)


@pytest.mark.parametrize("names", [OLD, NEW], ids=["old", "new"])
def test_a_bot_that_extends_abot_is_shown_the_names_that_it_uses(scene, tmp_path, names):
    role = f'[[roles]]\nclasses = ["{names[1]}"]\nmodules = ["Born"]'
    write(tmp_path / "botalk.toml", f'extends = "ABot"\n{role}')
    write(tmp_path / "born.bt", BORN.replace("TYPE", names[0]))
    assert "born true" in play(scene, tmp_path, 250)


@pytest.mark.parametrize("piece", ["female", "civilian"])
def test_a_piece_of_a_name_is_enough(scene, tmp_path, piece):
    scene.spawn("units/athen/support_female_citizen", scene.at(30))
    test = f"!Contains[!Gamestate:Me|Type, '{piece}']"
    write(tmp_path / "born.bt", BORN.replace("(!Gamestate:Me|Type == 'units/athen/TYPE')", test))
    assert play(scene, tmp_path / "born.bt", 2) == ["born true"]


@pytest.mark.parametrize("name", [OLD[0], NEW[0]])
def test_a_name_in_a_longer_string_is_enough(scene, tmp_path, name):
    scene.spawn("units/athen/support_female_citizen", scene.at(30))
    test = f"!Contains['units/athen/{name}, units/athen/support_trader', !Gamestate:Me|Type]"
    write(tmp_path / "born.bt", BORN.replace("(!Gamestate:Me|Type == 'units/athen/TYPE')", test))
    assert play(scene, tmp_path / "born.bt", 2) == ["born true"]
