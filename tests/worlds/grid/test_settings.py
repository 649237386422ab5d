"""What a grid.toml may look like, and each mistake in one."""

import codecs
from pathlib import Path

import pytest
from command_line import call, write
from worlds.grid.scripted import GOLD, run, write_grid, write_script

MAP = 'map = "S."\n'
TIDY = 'map = """\n#S.#\n.g.D\n"""\nsight = 2\n' + GOLD
SURVEY = "!Log[[!Body, !Board, !Things, !IsWall[0, 0], !IsWall[2, 0]]];"


def refusal(*options):
    status, out, err = call("run", write_script("A", ""), "--world", "grid", *options)
    assert (status, out) == (2, "")
    return err.removeprefix("botalk: ").removeprefix("error: ").strip()


@pytest.mark.parametrize(
    "saved",
    [
        TIDY.replace("\n", "\r\n").encode(),
        codecs.BOM_UTF8 + TIDY.encode(),
        TIDY.encode("utf-16"),
        TIDY.replace("\n", "  \n").encode(),
        TIDY.replace("\n", "\n    ").encode(),
        TIDY.replace("\n", "\n\t").encode(),
        TIDY.replace('"""\n', '"""\n\n').replace("D\n", "D\n\n").encode(),
        TIDY.replace('D\n"""', 'D"""').encode(),
        TIDY.replace('"""', "'''").encode(),
        TIDY.replace("S.", "S ").encode(),
        TIDY.replace("S.", "S\xa0").encode(),
        TIDY.replace(".g.", ".💰.").replace('"g"', '"💰"').encode(),
    ],
)
def test_a_grid_is_the_same_however_it_is_saved(saved):
    script = write_script("A", SURVEY)
    write("grid.toml", TIDY)
    expected = run(script)
    Path("grid.toml").write_bytes(saved)
    assert run(script) == expected


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        ("", "it needs a `map`"),
        ('map = ["S."]', '`map` must be rows of text between two lines of """'),
        ('map = """\n\n"""', "the map is empty"),
        (f'map = "{"S" * 201}"', "the map is larger than the limit of 200 by 200 cells"),
        ('map = """' + "S\n" * 201 + '"""', "the map is larger than the limit of 200 by 200 cells"),
        (
            'map = """\nS..\n..\n"""',
            "row 2 of the map has 2 cells, and the first has 3: they are read as '..'",
        ),
        ('map = "Sg"', "row 1 of the map has 'g', which is the symbol of no thing or team"),
        ('map = "S\t."', "row 1 of the map has '\\t', which is the symbol of no thing or team"),
        ('map = ".D"', "the map needs an 'S', where agents start"),
        (MAP + "sigth = 2", "there is no setting `sigth`; did you mean `sight`?"),
        (MAP + GOLD + "sight = 2", "there is no setting `things.gold.sight`; put it above the first [table]"),
        (MAP + GOLD + "color = 'red'", "there is no setting `things.gold.color`; did you mean `colour`?"),
        (
            MAP + "[teams.Red]\nsize = 2",
            "there is no setting `teams.Red.size`; there are modules, start, depot",
        ),
        (MAP + "sight = 21", "`sight` must be a whole number from 0 to 20, not 21"),
        (MAP + "sight = 2.5", "`sight` must be a whole number from 0 to 20, not 2.5"),
        (MAP + "earshot = '2'", "`earshot` must be a whole number from 0 to 20, not '2'"),
        (MAP + "capacity = 0", "`capacity` must be a whole number from 1 to 20, not 0"),
        (MAP + "turns = true", "`turns` must be a whole number from 1 to 1,000,000,000"),
        (MAP + "name = 1", "`name` must be at most 80 characters in quotes, not 1"),
        (MAP + "[things]\nsymbol = 'g'", "`things.symbol` must be a table, such as [things.gold]"),
        (MAP + "[[things]]", "`things` must be at most 50 tables, each headed [things.NAME], with 1 to 40"),
        (MAP + "".join(f"[things.t{n}]\n" for n in range(51)), "`things` must be at most 50 tables"),
        (
            MAP + f"[teams.{'a' * 41}]",
            "`teams` must be at most 50 tables, each headed [teams.NAME], with 1 to 40",
        ),
        (
            MAP + "[things.a]\nsymbol = 'ab'",
            "`things.a.symbol` must be one character in quotes, and no space",
        ),
        (MAP + "[things.a]\nsymbol = ' '", "`things.a.symbol` must be one character in quotes, and no space"),
        (
            MAP + "[things.a]\nsymbol = 'D'",
            "`things.a.symbol` is 'D', which already stands for something else",
        ),
        (MAP + GOLD + "[things.a]\nsymbol = 'g'", "`things.a.symbol` is 'g', which already stands for"),
        (
            MAP + GOLD + "points = nan",
            "`things.gold.points` must be a number from -1,000,000 to 1,000,000, not nan",
        ),
        (
            MAP + GOLD + "points = 1000001",
            "`things.gold.points` must be a number from -1,000,000 to 1,000,000",
        ),
        (MAP + GOLD + "regrows = 0", "`things.gold.regrows` must be a whole number from 1 to 1,000,000,000"),
        (
            MAP + GOLD + "colour = 'goldd'",
            '`things.gold.colour` must be a colour of CSS, such as "gold" or "#e0b000"',
        ),
        (
            MAP + GOLD + "scatter = -1",
            "`things.gold.scatter` must be a whole number from 0 to 10,000, not -1",
        ),
        (MAP + GOLD + "scatter = 10000\n[things.a]\nscatter = 1", "more things are scattered than the limit"),
        ('map = "SD"\n' + GOLD + "scatter = 1", "the map has no '.' to scatter things on"),
        (
            MAP + "[teams.Red]\nmodules = 'A'",
            "`teams.Red.modules` must be a list of the names that follow `Agent:`",
        ),
        (
            MAP + "[teams.Red]\nmodules = ['a.bt']",
            "`teams.Red.modules` must be a list of the names that follow",
        ),
        (
            MAP + "[teams]\nRed.modules = ['A']\nBlue.modules = ['A']",
            "the module A is in two teams, Red and Blue",
        ),
        (MAP + "[teams.Red]\nstart = '.'", "the start and depot of `teams.Red` cannot be '#' or '.'"),
        (MAP + "[teams.Red]\nstart = 'r'", "the map needs a 'r', where the team Red starts"),
        (MAP + "[teams.Red]\ndepot = 'r'", "the map needs a 'r', the depot of the team Red"),
        (MAP + "host = 1", "`host` must be a table, such as [host]"),
        (MAP + "[host]\npace = -1", "`host.pace` must be a number from 0 to 1,000, not -1"),
        (MAP + "[host]\navatars = 'no'", "`host.avatars` must be true or false, not 'no'"),
    ],
    ids=lambda value: value[-40:],
)
def test_a_mistake_is_named(text, mistake):
    write("grid.toml", text)
    assert refusal().startswith(f"grid.toml: {mistake}")


def test_broken_toml_is_shown_with_its_line():
    write("grid.toml", MAP + "name = Mine\n")
    assert refusal().startswith("grid.toml:2: this is not valid TOML: invalid value; a name needs quotes")


def test_options_change_settings_at_any_depth():
    write_grid("S.", GOLD)
    options = ["sight=9", "things.gold.scatter=2", "things.iron={scatter=1}", "host.pace=1"]
    script = write_script("A", "!Log[[!Board|Sight, [[T|Kind, T|Count] foreach (T in !Things)]]];")
    log = run(script, *(f"--world-option={each}" for each in options)).log
    assert log == ["[9, [['gold', 2], ['iron', 1]]]"]


@pytest.mark.parametrize(
    ("name", "mistake"),
    [
        ("sigth", "there is no setting `sigth`; did you mean `sight`?"),
        ("things.golf.points", "there is no `things.golf`; did you mean `gold`?"),
        ("map.width", "`map` is not a table"),
        ("sight", "`sight` must be a whole number from 0 to 20, not 50"),
    ],
)
def test_a_wrong_option_is_named(name, mistake):
    write_grid("S.", GOLD)
    assert refusal("--world-option", f"{name}=50") == f"grid.toml, with {name} set: {mistake}"


def test_the_files_name_may_be_in_capitals():
    assert (
        call("run", write_script("A", ""), "--world", write("YARD.TOML", TIDY), "--turns", 1).out == "A: 0\n"
    )


@pytest.mark.parametrize("command", ["run a.bt", "sweep a.bt --seeds 1", "test b_test.bt"])
def test_forgetting_the_world_gets_a_hint(command):
    write_script("A", "")
    plan = "+Plan: TestIt { *Execute: { !Start['A']; !Assert[false, 'it moved']; } }"
    write("b_test.bt", f"Agent: BTest Uses: Testing InitPlans: {{ {plan} }}")
    assert "add --world grid" in call(*command.split(), "--turns", 1).err


@pytest.mark.parametrize(
    ("listed", "is_noted"),
    [("'fetcher'", True), ("'Fetchr'", True), ("'Fetcher', 'Fetcher2'", False), ("'Cat'", False)],
)
def test_a_misspelt_module_of_a_team_gets_a_hint(listed, is_noted):
    write("grid.toml", f"{MAP}[teams.Red]\nmodules = [{listed}]")
    result = call("run", write_script("Fetcher", ""), "--world=grid", "--turns=1")
    assert (result.status, "did you mean `Fetcher`?" in result.err) == (0, is_noted)
