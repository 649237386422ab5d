from command_line import ROOT
from docs.harness import run_page
from worlds.real_game import ONE_AT_A_TIME, require_game


@ONE_AT_A_TIME
def test_the_manuals_example_behaves_as_shown(tmp_path):
    require_game()
    assert run_page(ROOT / "docs/0ad.md", tmp_path) > 0
