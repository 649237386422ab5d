import json

from command_line import ROOT
from worlds.real_game import ONE_AT_A_TIME, require_game


@ONE_AT_A_TIME
def test_it_gathers_builds_trains_scouts_and_fights(cli, tmp_path, monkeypatch):
    require_game()
    monkeypatch.setenv("BOTALK_DATA_DIR", str(tmp_path))
    options = ["--world", "0ad", "--against", "petra:1", "--minutes", "10", "--json", "--quiet"]
    played = cli("play", ROOT / "examples/starter", *options)
    assert played.status == 0, played.err
    figures = json.loads(played.out)["players"][0]
    assert min(figures["gathered"]["food"], figures["gathered"]["wood"]) > 1000
    assert figures["buildings_built"] >= 5
    assert figures["units_trained"] >= 30
    assert figures["explored_percent"] > 50
    assert figures["kills"] > 0
