"""Files that cannot be restored, and modules that cannot be saved."""

import gzip
import json
import random
import shutil
import sys
from pathlib import Path

import generated_goals
import pytest
from command_line import ROOT, spawn, write
from simulation import Transcript, load, main

import botalk
from botalk.runtime.saving import files


@pytest.fixture(autouse=True)
def saved(cli):
    society = botalk.Society(Transcript())
    module = load(generated_goals.program(random.Random(1)))
    for _ in range(3):
        society.add(module)
    for _ in range(5):
        society.step()
    society.save("saved")
    return Path("saved").read_bytes()


def refusal(data):
    Path("bad").write_bytes(data)
    with pytest.raises(botalk.SaveError, match=r"^cannot restore bad: ") as caught:
        botalk.Society.restore("bad")
    return str(caught.value)


def edited(saved, edit):
    content = json.loads(gzip.decompress(saved))
    edit(content)
    return gzip.compress(json.dumps(content).encode())


def without_checksum(saved):
    return edited(saved, lambda content: content.pop("checksum"))


def test_a_file_that_is_cut_short_or_has_any_byte_changed(saved):
    # The first ten bytes are gzip's header, which holds no data.
    for at in range(10, len(saved), len(saved) // 60):
        refusal(saved[:at])
        refusal(saved[:at] + bytes([saved[at] ^ 0x10]) + saved[at + 1 :])


@pytest.mark.parametrize("data", [b"", b"Agent: A", b'{"botalk":"trace",', gzip.compress(b"[1]", mtime=0)])
def test_another_kind_of_file(data):
    assert "it is not a file that Botalk saved" in refusal(data)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (
            lambda content: content.update(format=2),
            "it has format 2, and this release reads 1; upgrade Botalk",
        ),
        (lambda content: content.update(kind="match"), "it holds a match"),
        (lambda content: content["society"].pop("agents"), "it is damaged"),
        (lambda content: content["society"].update(values=[]), "it is damaged"),
        (lambda content: content["society"].update(values=[["tuple", [0]]]), "made of itself"),
        (lambda content: content["modules"]["programs"][0][0].update(source="Agent"), "does not compile"),
    ],
)
def test_data_that_makes_no_sense(saved, edit, cause):
    assert cause in refusal(edited(without_checksum(saved), edit))


def test_an_edit_is_refused_unless_the_checksum_is_taken_out(saved):
    later = edited(saved, lambda content: content["society"].update(turn=6))
    assert "has been edited" in refusal(later)
    assert "upgrade Botalk" in refusal(edited(saved, lambda content: content.update(format=2)))
    Path("later").write_bytes(without_checksum(later))
    assert botalk.Society.restore("later").turn == 6


@pytest.mark.parametrize("pack", [gzip.compress, bytes])
def test_a_file_may_be_unpacked_and_laid_out_anew(saved, pack):
    Path("tidy").write_bytes(pack(json.dumps(json.loads(gzip.decompress(saved)), indent=2).encode() + b"\n"))
    botalk.Society.restore("tidy").save("again")
    assert Path("again").read_bytes() == saved


def test_past_the_limit_on_size(saved, monkeypatch):
    monkeypatch.setattr(files, "_MOST_BYTES", 100)
    assert "more than the limit of 2 GB" in refusal(saved)
    with pytest.raises(botalk.SaveError, match="more than the limit of 2 GB"):
        botalk.Society().save("saved")


def test_a_compiled_module_is_restored_from_its_file_without_prolog(cli):
    write(Path("t.bt"), main("foreach (X in [1, 2]) { wait 1; !Log[X]; } !Log[1 / 0];"))
    assert cli("compile", "t.bt").status == 0
    society = botalk.Society()
    society.add(botalk.load("t.py"))
    society.step()
    society.save("saved")
    script = """import botalk, sys
society = botalk.Society.restore('saved')
society.step(), society.step()
print('pyswip' in sys.modules)"""
    restored = spawn("-c", script, command=[sys.executable])
    assert restored.out == "[2] T#1: 1\n[3] T#1: 2\nFalse\n"
    assert restored.err.startswith("t.bt:2: fault in T#1")

    write(Path("t.bt"), main("wait 5;"))
    assert cli("compile", "t.bt").status == 0
    assert "has changed; a society of compiled modules needs them" in refusal(Path("saved").read_bytes())
    Path("t.py").unlink()
    assert "cannot read" in refusal(Path("saved").read_bytes())


def test_a_folder_with_compiled_modules_may_move(cli, monkeypatch):
    write(Path("a/t.bt"), main("wait 1; !Log['here'];"))
    monkeypatch.chdir("a")
    assert cli("compile", "t.bt").status == 0
    assert cli("run", "t.py", "--turns", 1, "--save", "s").status == 0
    monkeypatch.chdir("..")
    assert cli("run", "--resume", "a/s", "--allow-python").out == "[2] T#1: here\n"
    monkeypatch.chdir(Path("a").rename("b"))
    assert cli("run", "--resume", "s", "--allow-python").out == "[2] T#1: here\n"


def test_a_module_that_release_0_1_compiled():
    shutil.copytree(ROOT / "tests/stored/0.1/compiled", "old")
    for file in list(Path("old").rglob("*.py.txt")):
        file.rename(file.with_suffix(""))
    society = botalk.Society(Transcript())
    society.add(botalk.load("old/expedition.py"))
    with pytest.raises(botalk.SaveError, match=r"Expedition was compiled by release 0\.1.*compile it again"):
        society.save("saved")
