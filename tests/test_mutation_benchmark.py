"""The benchmarks of `botalk check` make the programs that they say they do. Nothing is timed here."""

from importlib import import_module
from pathlib import Path

import pytest

from botalk.compiler.analysis import Workspace
from botalk.compiler.source import Source
from botalk.compiler.syntax.parser import parse


@pytest.fixture
def benchmark_module(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "benchmarks")
    return import_module


def test_each_kind_changes_one_line_and_leaves_it_well_formed(benchmark_module):
    mutations = benchmark_module("mutations")
    programs = [mutations.Program(folder) for folder in mutations.own_folders()]
    for kind, operator in mutations.KINDS.items():
        program, site = next((each, site) for each in programs for site in operator(each) if site.changes)
        mutant = mutations.Mutant(program, site.source, site.start, site.end, site.changes[0][0])
        lines = zip(site.source.text.split("\n"), mutant.text.split("\n"), strict=True)
        assert [number for number, (old, new) in enumerate(lines, 1) if old != new] == [mutant.line], kind
        assert mutant.in_project_file or not parse(Source(site.source.path, mutant.text)).errors, kind


def test_a_seed_decides_the_mutants(benchmark_module):
    mutations = benchmark_module("mutations")
    programs = [mutations.Program(mutations.ABOT)]
    first, again, other = (mutations.mutants("entry-read", programs, seed, 3) for seed in (1, 1, 2))
    assert first == again != other


def test_only_a_new_diagnostic_on_the_line_counts(benchmark_module, tmp_path):
    mutations = benchmark_module("mutations")
    text = "Agent: A\nInitPlans: {\n+Plan: Greet { *Execute: { +Var: Name = 'Ann';\n!Log[Name]; } }\n}\n"
    (tmp_path / "a.bt").write_text(text)
    program = mutations.Program(tmp_path.resolve())
    assert [each.line for each in mutations.unchanged(program)] == [3]

    def outcome(start, old, new):
        return mutations.outcome(
            mutations.Mutant(program, program.own[0].source, start, start + len(old), new)
        )

    assert outcome(text.rindex("Name"), "Name", "Nmae").fixed
    assert not outcome(text.index("Ann"), "Ann", "Bob").new
    elsewhere = outcome(text.index("Name"), "Name", "_Name")
    assert elsewhere.new
    assert not elsewhere.on_its_line


@pytest.mark.parametrize("shared", [False, True])
def test_copies_of_abot_make_one_bot(benchmark_module, tmp_path, shared):
    files = sorted(benchmark_module("check_time").write_bot(tmp_path / "bot", 2, shared=shared).glob("*.bt"))
    assert {"Staff0.bt", "Staff1.bt", "Kit0.bt"} <= {path.name for path in files}
    found = [each for report in Workspace().check(files) for each in report.diagnostics]
    assert [each for each in found if each.severity == "error"] == []
