"""The report of eight players in the real game, in Chromium."""

import pytest
from command_line import write
from playwright.sync_api import expect
from report.reading import REPORT, colour_at, go_to, pointed_at
from report.test_access import overflow
from worlds.real_game import ONE_AT_A_TIME, require_game

from botalk.cli.options.reporting import write_report
from botalk.match.bot import load_bot
from botalk.match.playing import Match
from botalk.match.result import finish
from botalk.match.setup import Setup
from botalk.report.match_recording import MatchRecording
from botalk.worlds.zeroad.stagehand import ZeroADStagehand

pytestmark = ONE_AT_A_TIME
ALLY, ENEMY = 8, 4


@pytest.fixture(scope="module")
def staged(tmp_path_factory):
    """An ally kills an enemy in the middle of the map. Gives the page, and where each player's centre is."""
    require_game()
    folder = tmp_path_factory.mktemp("teams")
    bot = load_bot(write(folder / "calm.bt", "Agent: Calm"), traced=True)
    setup = Setup("0ad", ("idle", "idle", "idle", "petra:0"), civs=("athen", "gaul"), allies=("idle",) * 3)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BOTALK_DATA_DIR", str(folder))
        game = setup.start([1])
        try:
            hand, middle = ZeroADStagehand(game), game.size / 2
            hand.spawn("units/athen/infantry_spearman_b", ALLY, middle, middle)
            victim = hand.spawn("units/gaul/infantry_spearman_b", ENEMY, middle + 3, middle)
            hand.refresh()
            hand.set_hitpoints(victim, 5)
            match = Match(game, {1: bot}, setup.seed)
            recording = MatchRecording(match)
            for _ in range(40):
                recording.step()
            write_report(folder / REPORT, recording, is_whole=True, result=finish(match, setup))
        finally:
            game.close()
    centres = (each for each in game.board.entities.values() if "CivilCentre" in each.template.classes)
    return folder / REPORT, {each.owner: (each.x, each.z) for each in centres}


def test_the_heading_table_and_charts_have_every_player_by_team(visit, staged):
    page = visit(staged[0])
    expect(page.locator("#title")).to_have_text("calm and 3 × idle against 3 × idle and petra:0")
    teams, names, civs, _, lost = (
        row.split("\t") for row in page.locator("#result tr").all_inner_texts()[:5]
    )
    assert teams[1:] == ["Team 1", "Team 2"]
    assert [name[-2] for name in names[1:]] == [*"16782345"]
    assert civs[1:] == ["athen"] * 4 + ["gaul"] * 4
    assert lost == ["Units lost", *"00000010"]
    expect(page.locator("#charts section", has_text="Population").locator("polyline")).to_have_count(8)
    assert overflow(visit(staged[0], width=390)) == 0


def test_each_player_has_a_colour_of_its_team_and_the_fog_hides_allies(visit, staged):
    page, centres = visit(staged[0]), staged[1]
    go_to(page, 0)
    assert pointed_at(page, *centres[ALLY]) == ""
    page.uncheck("#fog")
    assert f"ally idle ({ALLY})" in pointed_at(page, *centres[ALLY])
    assert f"enemy idle ({ENEMY})" in pointed_at(page, *centres[ENEMY])
    colours = {player: tuple(colour_at(page, *place)) for player, place in centres.items()}
    assert len(set(colours.values())) == 8
    assert {player for player, (red, _, blue) in colours.items() if blue > red} == {1, 6, 7, 8}


def test_a_fight_of_other_players_is_listed(visit, staged):
    fights = visit(staged[0]).locator("#fights .row")
    expect(fights).to_contain_text([f"team 1: idle ({ALLY}) lost 0; team 2: idle ({ENEMY}) lost 1"])
