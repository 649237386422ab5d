"""Finding and starting the game. All but the last test use stand-ins, laid out as each packaging is."""

import json
import os
import shutil
import sys
import tempfile
import zipfile

import pytest
from command_line import ROOT, call, spawn, write
from worlds.real_game import ONE_AT_A_TIME, require_game

from botalk.worlds.zeroad import packaging
from botalk.worlds.zeroad.installation import find_installation

PLAY = ("play", ROOT / "examples/starter", "--world", "0ad", "--minutes", "0.01", "--quiet")
# It fails at once, and its last error comes back in Botalk's message.
GAME = 'echo "ERROR: $1 with settings in $XDG_CONFIG_HOME"; exit 3'


def program(path, script):
    write(path, f"#!/bin/sh\n{script}\n").chmod(0o755)
    return path


def install(engine, data, version="0.28.0"):
    write(data / "mods/public/mod.json", json.dumps({"version": version}))
    with zipfile.ZipFile(data / "mods/public/public.zip", "w") as archive:
        archive.writestr("maps/random/mainland.json", '{"settings": {"Script": "mainland.js"}}')
        archive.writestr("simulation/data/civs/athen.json", "{}")
    return program(engine, GAME)


@pytest.fixture
def machine(open_folder, monkeypatch):
    """A folder that stands for the root of a machine with no game. Its `bin` is the PATH."""
    (open_folder / "bin").mkdir()
    for name in ("swipl", "env", "sh"):
        (open_folder / "bin" / name).symlink_to(shutil.which(name))
    monkeypatch.setenv("PATH", str(open_folder / "bin"))
    monkeypatch.setenv("HOME", str(open_folder / "home"))
    for name in ("BOTALK_0AD", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(tempfile, "tempdir", str(open_folder))
    places = [f"{open_folder}{each}" if each[0] == "/" else each for each in packaging._USUAL_PLACES]
    monkeypatch.setattr(packaging, "_USUAL_PLACES", places)
    monkeypatch.setattr(packaging, "_SYSTEM_FLATPAKS", open_folder / "var/lib/flatpak")
    monkeypatch.setattr(packaging, "_SNAPS", (open_folder / "snap",))
    monkeypatch.setattr(packaging, "_UNPACKED", open_folder / "opt/0ad")
    return open_folder


def unpack(machine, *versions):
    for version in versions:
        root = machine / "opt/0ad" / version / "root/usr"
        install(root / "games/run", root / "share/games/0ad", version)


def refusal(machine):
    result = call(*PLAY)
    assert (result.status, result.out) == (2, "")
    assert list(machine.rglob("botalk-0ad-*")) == []
    return result.err


@pytest.mark.parametrize(
    ("engine", "data"),
    [
        ("usr/games/pyrogenesis", "usr/share/games/0ad"),
        ("bin/pyrogenesis", "share/0ad/data"),
        ("bin/pyrogenesis", "share/0ad"),
        ("opt/0ad/binaries/system/pyrogenesis", "opt/0ad/binaries/data"),
        (
            "Applications/0 A.D..app/Contents/MacOS/pyrogenesis",
            "Applications/0 A.D..app/Contents/Resources/data",
        ),
        (
            "home/AppData/Local/0 A.D. Empires Ascendant/binaries/system/pyrogenesis.exe",
            "home/AppData/Local/0 A.D. Empires Ascendant/binaries/data",
        ),
    ],
)
def test_the_game_is_found_with_its_data_and_gets_a_private_home(machine, engine, data):
    install(machine / engine, machine / data)
    assert find_installation().archive.is_relative_to(machine / data)
    assert f"status 3, after: ERROR: -mod=public with settings in {machine}/botalk-0ad-" in refusal(machine)


@pytest.mark.parametrize(
    ("folder", "whose"), [("var/lib/flatpak", "--system"), ("home/.local/share/flatpak", "--user")]
)
def test_a_flatpak_gets_its_private_home_inside_the_sandbox(machine, folder, whose):
    files = machine / folder / "app/com.play0ad.zeroad/current/active/files"
    install(files / "bin/pyrogenesis", files / "share/games/0ad")
    program(machine / folder / "exports/bin/com.play0ad.zeroad", "exit 1")
    program(
        machine / "bin/flatpak",
        f'[ "$1 $2 $5 $6" = "run {whose} --command=env com.play0ad.zeroad" ] && shift 6 &&\n'
        f'XDG_CONFIG_HOME=the-players-own PATH={files}/bin:$PATH exec env "$@"',
    )
    assert f"ERROR: -mod=public with settings in {machine}/botalk-0ad-" in refusal(machine)


def test_a_snap_gets_its_private_home_where_it_may_write(machine):
    binaries = machine / "snap/0ad/current/binaries"
    install(binaries / "system/pyrogenesis", binaries / "data")
    program(machine / "snap/bin/0ad", "exit 1")
    program(
        machine / "bin/snap",
        '[ "$1 $2 $3" = "run --shell 0ad" ] && shift 3 &&\n'
        f'XDG_CONFIG_HOME=the-players-own SNAP={binaries.parent} exec sh "$@"',
    )
    assert f"ERROR: -mod=public with settings in {machine}/home/snap/0ad/common/botalk-0ad-" in refusal(
        machine
    )


def test_windows_and_macos_are_kept_from_the_players_folders_in_their_own_ways(tmp_path, monkeypatch):
    engine, home = tmp_path / "binaries/system/pyrogenesis", tmp_path / "home"
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        windows = packaging.package_of(engine)
        patch.setattr(sys, "platform", "darwin")
        macos = packaging.package_of(engine)
    assert windows.command(home) == [str(engine), "-writableRoot"]
    assert windows.replays(home) == tmp_path / "binaries/data/replays"
    assert macos.environment(home)["CFFIXED_USER_HOME"] == str(home)


@pytest.mark.parametrize(
    ("setting", "version"), [("", "0.28.0"), ("26", "0.0.26"), ("27", "0.27.1"), ("29", "0.29.0")]
)
def test_the_newest_known_release_plays_unless_another_is_named(machine, monkeypatch, setting, version):
    unpack(machine, "0.0.25", "0.0.26", "0.27.1", "0.28.0", "0.29.0")
    monkeypatch.setenv("BOTALK_0AD", setting)
    assert find_installation().version == version


def test_an_unknown_newer_release_is_tried_with_a_warning(machine):
    engine = install(machine / "system/pyrogenesis", machine / "data", "0.31.0")
    warning, failure = spawn(*PLAY, env={"BOTALK_0AD": str(engine)}).err.splitlines()
    assert warning.startswith("botalk: warning: 0 A.D. 0.31.0 is newer than any that Botalk knows")
    assert "exited with status 3" in failure


def test_what_is_missing_is_named(machine, monkeypatch):
    assert "0 A.D. is not installed. Install it" in refusal(machine)
    unpack(machine, "0.0.25")
    assert "is 0 A.D. 0.0.25, and Botalk plays Alpha 26 to Release 28" in refusal(machine)
    unpack(machine, "0.0.26", "0.28.0")
    monkeypatch.setenv("BOTALK_0AD", "27")
    assert "asks for release 27 of 0 A.D., and this machine has 26 and 28" in refusal(machine)
    monkeypatch.setenv("BOTALK_0AD", str(machine / "absent"))
    assert "which is not a program" in refusal(machine)


@pytest.mark.parametrize(
    ("name", "text"),
    [("mod.json", "{"), ("mod.json", "[]"), ("mod.json", '{"version": "new"}'), ("public.zip", "no zip")],
)
def test_damaged_data_is_named(machine, name, text):
    install(machine / "bin/pyrogenesis", machine / "data")
    damaged = write(machine / "data/mods/public" / name, text)
    assert f"cannot read 0 A.D.'s data in {damaged}" in refusal(machine)


def test_a_game_that_cannot_be_run_says_why(machine):
    engine = install(machine / "bin/pyrogenesis", machine / "data")
    program(engine, "echo libenet.so.7: no such file; exit 127")
    assert "exited with status 127, after: libenet.so.7: no such file" in refusal(machine)


def test_a_game_that_waits_for_a_debugger_is_not_waited_for(machine):
    output = r"Assertion failed\nLocation: vfs.cpp:15 (Mount)\n\nCall stack:\n"
    engine = install(machine / "bin/pyrogenesis", machine / "data")
    program(engine, f"printf '{output}'; exec {shutil.which('sleep', path=os.defpath)} 600")
    assert "0 A.D. did not start: Assertion failed, in vfs.cpp:15 (Mount)" in refusal(machine)


@ONE_AT_A_TIME
def test_the_real_game_leaves_the_players_own_folders_alone(open_folder):
    require_game()
    # Open to the user that the game runs as under root.
    open_folder.chmod(0o777)
    own = {f"XDG_{kind}_HOME": str(open_folder / kind) for kind in ("CONFIG", "DATA", "CACHE", "STATE")}
    result = spawn(*PLAY, "--json", env=own | {"HOME": str(open_folder)})
    assert json.loads(result.out)["replay"].startswith(os.environ["BOTALK_DATA_DIR"])
    assert list(open_folder.rglob("0ad")) == []
