"""What the report is given to draw."""

from worlds.grid.scripted import GOLD, run, write_grid, write_script

from botalk.worlds.grid.model import Body
from botalk.worlds.grid.picture import picture_of
from botalk.worlds.grid.rules import Grid
from botalk.worlds.grid.settings import read_settings

ROWS, SETTINGS = "##a SgD", GOLD + 'colour = "Gold"\n[teams.A]\ndepot = "a"'


def test_it_shows_depots_things_bodies_and_a_legend():
    grid = Grid(read_settings(write_grid(ROWS, SETTINGS)), 0)
    grid.enter(Body("A", 7, grid.terrain.start_of("A", 7), ("gold",)))
    shapes = picture_of(grid)["shapes"]
    places = {each["label"]: (int(each["x"]), int(each["z"])) for each in shapes if "label" in each}
    assert places == {"A's depot": (2, 0), "depot": (2, 1), "1 gold": (1, 1), "A #7, gold": (0, 1)}
    legend = {each["text"]: each["colour"] for each in shapes if "text" in each}
    assert [each["colour"] for each in shapes if each.get("agent") == 7] == [legend["● A"], legend["■ gold"]]


def test_the_report_takes_it(tmp_path):
    write_grid(ROWS, SETTINGS)
    script = write_script("A", "!Move['East'];", "!Pick['gold'];", "!Move['East'];", "!Drop;")
    assert run(script, "--report", "a.html").scores == {"A": 1}
    assert (tmp_path / "a.html").is_file()
