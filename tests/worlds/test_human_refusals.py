"""What cannot be done with a person in the match is refused before the game starts."""

import pytest
from command_line import agent, files_under, write
from worlds.real_game import require_game

HUMAN = ("--world", "0ad", "--against", "human")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("play", "a.bt", "--against", "human"), "a human player needs --world 0ad"),
        (("play", "a.bt", *HUMAN, "--ally", "human"), "only one player can be human"),
        (("play", "a.bt", *HUMAN, "--save", "s"), "--save cannot go with a human player"),
        (("play", "a.bt", *HUMAN, "--connect", "6000"), "human cannot go with --connect"),
        (("play", "--against", "human", "--resume", "a.bt"), "--against cannot go with --resume"),
        (("tournament", "a.bt", *HUMAN), "human can play only in `botalk play`"),
        (("tournament", "a.bt", "--against", "human"), "human can play only in `botalk play`"),
    ],
)
def test_refusals(cli, arguments, words):
    write("a.bt", agent(""))
    before = files_under()
    result = cli(*arguments)
    assert (result.status, result.out, files_under()) == (2, "", before)
    assert words in result.err


def test_a_window_needs_a_display(cli, monkeypatch):
    require_game()
    for name in "DISPLAY", "WAYLAND_DISPLAY":
        monkeypatch.delenv(name, raising=False)
    result = cli("play", write("a.bt", agent("")), *HUMAN)
    assert (result.status, result.out) == (2, "")
    assert "window needs a display" in result.err
