"""docs/diagnostics.md has every code, and each example gives just the code that it stands under."""

import re
from pathlib import Path

import pytest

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
    for text in re.findall(r"^```toml wrong\n((?s:.*?))^```", SECTIONS[code], re.MULTILINE):
        (tmp_path / "botalk.toml").write_text(text, encoding="utf-8")
        given[tmp_path / "botalk.toml"] = True
    sources = [path for path in given if path.suffix == ".bt"]
    severity = "warning" if PAGE.index(f"### {code}\n") > PAGE.index("## Warnings") else "error"
    assert any(given.values())
    for report, is_wrong in zip(Workspace().check(sources), given.values(), strict=True):
        found = [(each.severity, each.code) for each in report.diagnostics]
        assert found == ([(severity, code)] if is_wrong else [])


def test_every_code_is_on_the_page_and_in_its_table():
    def found_in(folder, files, pattern):
        texts = (path.read_text(encoding="utf-8") for path in (ROOT / folder).rglob(files))
        return {code for text in texts for code in re.findall(pattern, text)}

    codes = found_in("botalk/compiler", "*.py", r'Diagnostic\(\s*"(?:error|warning)",\s*"([a-z-]+)"')
    codes |= found_in("prolog/checks", "*.pl", r"\b(?:error|warning)\('?([a-z-]+)'?,")
    codes |= found_in("prolog/checks", "*.pl", r"'([a-z]+(?:-[a-z]+)+)'")
    assert set(SECTIONS) == codes
    assert re.findall(r"`([a-z-]+)`", PAGE[PAGE.index("| check") : PAGE.index("## ")]) == list(SECTIONS)
