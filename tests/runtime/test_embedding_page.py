"""The manual's pages on embedding and limits say what the code does."""

import re
import runpy
from pathlib import Path

import botalk
import botalk.runtime
from botalk.runtime.limits import bounds

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "embedding"
PAGE = (ROOT / "docs" / "embedding.md").read_text(encoding="utf-8")


def test_the_page_shows_the_example_and_what_it_prints(capsys):
    runpy.run_path(str(EXAMPLE / "host.py"))
    assert f"It prints `{capsys.readouterr().out.strip()}`" in PAGE
    for name in ("host.py", "thermostat.bt", "botalk.toml"):
        assert (EXAMPLE / name).read_text(encoding="utf-8") in PAGE


def test_the_page_has_every_public_name():
    owners = botalk.Society, botalk.World, botalk.Match
    members = [name for owner in owners for name in vars(owner) if name[0] != "_"]
    assert {*botalk.__all__, *botalk.runtime.__all__, *members} <= set(re.findall(r"\w+", PAGE))


def test_the_limits_page_has_the_runtimes_numbers():
    page = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
    limits = [value for name, value in vars(bounds).items() if name.startswith("MAX_")]
    assert sorted(re.findall(r"\| ([\d,]+) \|", page.partition("## Running")[2])) == sorted(
        f"{n:,}" for n in limits
    )
