"""A program written against a release works in every later one. record.py made the samples."""

import json
import shutil
import sys
import zipfile
from importlib import import_module
from pathlib import Path

import pytest
from command_line import ROOT, call, spawn
from promises import surface

RELEASES = sorted(file.parent for file in ROOT.glob("tests/stored/*/surface.json"))
releases = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
# A trace may gain only these kinds of event. Every other line must be as it was, and in its order.
EVENTS_ADDED_SINCE = {"0.1": ("order", "reject", "cancel", "draw")}


def runs(kind):
    return [
        pytest.param(release, name, recorded, id=f"{release.name} {name}")
        for release in RELEASES
        for name, recorded in json.loads(zipfile.Path(release / "programs.zip", "runs.json").read_bytes())[
            kind
        ].items()
    ]


def promised(release, part):
    return json.loads((release / "surface.json").read_bytes())[part]


@pytest.fixture(scope="session")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("releases")
    for release in RELEASES:
        shutil.unpack_archive(release / "programs.zip", folder / release.name)
    return lambda release: folder / release.name


@pytest.mark.parametrize(("release", "command", "printed"), runs("examples"))
def test_its_examples_print_the_same(unpacked, release, command, printed):
    result = spawn(*command.split(), command=[sys.executable], cwd=unpacked(release))
    assert (result.status, result.out) == (0, printed), result.err


def events_and_faults(err):
    """The indented lines under a fault only add to it."""
    lines = [line for line in err.splitlines() if not line.startswith(" ")]
    return [json.loads(line) if line.startswith("{") else line for line in lines]


@pytest.mark.parametrize("suffix", [".bt", ".py"], ids=["from source", "as it compiled them"])
@pytest.mark.parametrize(("release", "case", "recorded"), runs("cases"))
def test_its_cases_print_and_trace_the_same(unpacked, release, case, recorded, suffix, monkeypatch):
    monkeypatch.chdir((unpacked(release) / case).parent)
    arguments = [each.replace(".bt", suffix) for each in recorded["arguments"]]
    status, out, err = call("run", *arguments, "--trace-format", "json")
    assert (status, out) == (recorded["status"], recorded["out"]), err
    added = EVENTS_ADDED_SINCE.get(release.name, ())
    traced = [each for each in events_and_faults(err) if isinstance(each, str) or each["event"] not in added]
    assert traced == events_and_faults(recorded["err"])


@releases
def test_its_standard_modules_keep_their_commands_plans_and_perceptions(unpacked, release):
    users = unpacked(release) / "users"
    assert len(list(users.iterdir())) > 30
    found = json.loads(call("check", users, "--format", "json").out)
    lost = ("unknown-plan", "unknown-perception")
    assert [each for each in found if each["severity"] == "error" or each["code"] in lost] == []


@releases
def test_its_python_names_take_the_same_arguments(release):
    names = surface.python_names()
    for name, parameters in promised(release, "python").items():
        assert names[name][: len(parameters)] == parameters, name
        assert all("=" in added for added in names[name][len(parameters) :]), name


@releases
def test_its_compiled_modules_find_all_that_they_may_import(release):
    for interface, names in promised(release, "interfaces").items():
        assert set(names) <= set(vars(import_module(interface)))


@releases
def test_its_verbs_keep_their_flags(release):
    flags = surface.flags()
    for verb, old in promised(release, "flags").items():
        assert set(old) <= set(flags[verb]), verb


@releases
def test_its_json_fields_stay(release, cli):
    shutil.copytree(release, Path(), dirs_exist_ok=True)
    fields = surface.json_fields()
    for verb, old in promised(release, "json").items():
        assert set(old) <= set(fields[verb]), verb
