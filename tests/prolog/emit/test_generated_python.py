"""What the translation looks like, and what compiled files promise."""

import keyword
import re
import runpy
from pathlib import Path

import pytest
from simulation import main, simulate
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

import botalk
from botalk.compiler.program import compile_program
from botalk.runtime import interface2

CASES = Path(__file__).parents[2] / "conformance"
SHOWN = [
    "core/awkward_names.bt",
    "core/for_loops.bt",
    "core/nested_plans.bt",
    "core/text_stays_text.bt",
    "extensions/collections.bt",
    "extensions/commands.bt",
    "extensions/modules.bt",
    "extensions/on_fail.bt",
    "extensions/rules.bt",
    "messages/tell_and_forget.bt",
    "program_squad/captain.bt",
]


class Text(SingleFileSnapshotExtension):
    _write_mode = WriteMode.TEXT
    file_extension = "txt"


def python_of(path):
    program = compile_program([path])
    return program.units[program.roots[0]].python


@pytest.mark.parametrize("name", SHOWN, ids=lambda name: Path(name).stem)
def test_snapshot(name, snapshot):
    source = re.sub(r"(?m)^//> .*\n", "", (CASES / name).read_text(encoding="utf-8"))
    assert f"{source}\n{'=' * 40}\n\n{python_of(CASES / name)}" == snapshot(extension_class=Text)


def test_every_name_that_python_or_the_runtime_has_can_be_a_variable():
    names = {name for name in [*vars(interface2), *keyword.kwlist] if not name.startswith("_")}
    names -= {"and", "or", "not", "if", "else", "for", "while", "break", "continue", "return", "until"}
    declarations = "".join(f"+Var: {name} = '{name}';" for name in sorted(names))
    assert simulate(main(f"{declarations} !Log[[{', '.join(sorted(names))}]];")).texts == [str(sorted(names))]


def test_a_variable_may_have_the_name_of_a_function_that_its_clause_calls():
    source = main("+Var: log = [1]; +Var: join = 'a'; +Var: bool = 0; !Log[join + log + (bool OR log)];")
    assert simulate(source).texts == ["a[1]true"]


@pytest.fixture
def compiled(tmp_path):
    source = tmp_path / "agent.bt"
    source.write_text(main("\n!Log[1 / 0];"))
    target = source.with_suffix(".py")
    target.write_text(python_of(source))
    return target


def test_a_compiled_file_reports_its_source_line(compiled):
    [fault] = simulate(botalk.load(compiled)).faults
    assert (fault.file, fault.line) == (str(compiled.with_suffix(".bt")), 3)


def test_python_can_run_a_compiled_file_itself(compiled):
    assert runpy.run_path(str(compiled))["module"].name == "T"


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text.replace("interface2", "interface99"), "needs runtime interface 99"),
        (lambda text: text[: text.index("@module")], "damaged"),
        (lambda text: "print('hello')", "not generated"),
        (lambda text: text.replace("\n\ndef ", "\nmodule.uses('Gone')\ndef ", 1), "cannot read .*Gone.py"),
    ],
)
def test_a_compiled_file_that_cannot_run_says_why(compiled, damage, message):
    compiled.write_text(damage(compiled.read_text()))
    with pytest.raises(botalk.LoadError, match=message):
        botalk.load(compiled)
