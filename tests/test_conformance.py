"""The language's executable cases: .bt files whose comments say what must happen.

//args: a.bt:2 b.bt --turns 5   what follows `botalk run` (default: the file itself)
//> text                        the next line on standard output
//fault                         `botalk run` reports a fault on this line
//! code ...                    `botalk check` reports these errors on this line, and no others anywhere

A file with none of them is a module that cases use.
"""

import json
import re
from pathlib import Path

import pytest
from command_line import call

FOLDER = Path(__file__).parent / "conformance"
TEXTS = {path: path.read_text(encoding="utf-8") for path in sorted(FOLDER.rglob("*.bt"))}
REJECTED = [path for path, text in TEXTS.items() if "//!" in text]
RUN = [path for path, text in TEXTS.items() if re.search("//(>|fault)", text) and path not in REJECTED]


def case_name(path):
    return path.relative_to(FOLDER).as_posix()


def numbered_lines(case):
    return list(enumerate(TEXTS[case].split("\n"), 1))


def run_arguments(case):
    given = re.search("^//args:(.*)", TEXTS[case], re.MULTILINE)
    return given[1].split() if given else [case.name]


def assert_runs_as_stated(case, result):
    lines = numbered_lines(case)
    faults = {number for number, line in lines if line.endswith("//fault")}
    assert result.out.splitlines() == [line[4:] for _, line in lines if line.startswith("//> ")], result.err
    assert {int(line) for line in re.findall(re.escape(case.name) + r":(\d+): ", result.err)} == faults
    assert result.status == (1 if faults else 0)


@pytest.mark.parametrize("case", REJECTED, ids=case_name)
def test_check(case):
    wanted = {(n, code) for n, line in numbered_lines(case) for code in line.partition("//!")[2].split()}
    result = call("check", "--format", "json", case)
    errors = [found for found in json.loads(result.out) if found["severity"] == "error"]
    assert {(error["line"], error["code"]) for error in errors} == wanted
    assert result.status == 1


@pytest.mark.parametrize("case", RUN, ids=case_name)
def test_run_from_source(case, monkeypatch):
    monkeypatch.chdir(case.parent)
    assert_runs_as_stated(case, call("run", *run_arguments(case)))


@pytest.mark.parametrize("case", RUN, ids=case_name)
def test_run_compiled(case, cli):
    arguments = run_arguments(case)
    sources = [case.parent / argument.partition(":")[0] for argument in arguments if ".bt" in argument]
    compiled = cli("compile", *sources, "-o", ".")
    assert compiled.status == 0, compiled.err
    assert_runs_as_stated(case, cli("run", *(argument.replace(".bt", ".py") for argument in arguments)))
