"""docs/diagnostics.md has every code, and each example gives just the code that it stands under."""

import re
from pathlib import Path

import pytest
from command_line import call, write

from botalk.compiler.analysis import Workspace

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs/diagnostics.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^### (\S+)\n(.*?)(?=^##|\Z)", PAGE, re.MULTILINE | re.DOTALL))


@pytest.mark.parametrize("code", SECTIONS)
def test_example(code, tmp_path):
    given = {}
    for flags, text in re.findall(r"^```botalk(.*)\n((?s:.*?))^```", SECTIONS[code], re.MULTILINE):
        path = tmp_path / (re.match(r"Agent: (\w+)", text)[1] + ".bt")
        path.write_text(text, encoding="latin-1" if "latin-1" in flags else "utf-8")
        given[path] = "wrong" in flags
    for flags, text in re.findall(r"^```toml(.*)\n((?s:.*?))^```", SECTIONS[code], re.MULTILINE):
        given[write(tmp_path / "botalk.toml", text)] = "wrong" in flags
    for name, text in re.findall(r"^```python (.*)\n((?s:.*?))^```", SECTIONS[code], re.MULTILINE):
        write(tmp_path / name, text)
    sources = [path for path in given if path.suffix == ".bt"]
    severity = "warning" if PAGE.index(f"### {code}\n") > PAGE.index("## Warnings") else "error"
    assert any(given.values())
    reports = Workspace().check(sources)
    found = [
        (report.source.path, each.severity, each.code) for report in reports for each in report.diagnostics
    ]
    assert found == [(path, severity, code) for path, is_wrong in given.items() if is_wrong]


def test_the_examples_of_silencing_get_no_warning(tmp_path):
    text = PAGE[PAGE.index("## Silencing") : PAGE.index("### unknown-code")]
    module, settings = re.findall(r"^```\w+\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    path = write(tmp_path / "listener.bt", module + "InitCommands: { +Command: Idle { +Var: Spare = 1; } }")
    write(tmp_path / "botalk.toml", settings)
    assert call("check", "--strict", path)[:2] == (0, "")


def test_the_table_of_warning_codes_has_just_those_of_the_page():
    table = (ROOT / "prolog/tables/warning_codes.pl").read_text(encoding="utf-8")
    on_page = re.findall(r"^### (\S+)", PAGE[PAGE.index("## Warnings") :], re.MULTILINE)
    assert sorted(re.findall(r"^warning_code\('(.*)'\)", table, re.MULTILINE)) == sorted(on_page)


def test_every_code_is_on_the_page_and_in_its_table():
    def found_in(folder, files, pattern):
        texts = (path.read_text(encoding="utf-8") for path in (ROOT / folder).rglob(files))
        return {code for text in texts for code in re.findall(pattern, text)}

    codes = found_in("botalk/compiler", "*.py", r'Diagnostic\(\s*"(?:error|warning)",\s*"([a-z-]+)"')
    codes |= found_in("prolog/checks", "*.pl", r"\b(?:error|warning)\('?([a-z-]+)'?,")
    codes |= found_in("prolog/checks", "*.pl", r"'([a-z]+(?:-[a-z]+)+)'")
    assert set(SECTIONS) == codes
    assert re.findall(r"`([a-z-]+)`", PAGE[PAGE.index("| check") : PAGE.index("## ")]) == list(SECTIONS)
