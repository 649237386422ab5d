import re

import pytest
from command_line import ROOT, spawn, write
from docs.harness import run_page

PAGES_WITH_EXAMPLES = [
    "docs/abot.md",
    "docs/arena.md",
    "docs/bots.md",
    "docs/testing.md",
    "docs/world.md",
    "README.md",
    "docs/tutorial.md",
    "docs/language.md",
    "docs/goals.md",
    "docs/grid.md",
    "docs/hosting.md",
    "docs/own-world.md",
    "docs/rules.md",
    "docs/jason.md",
    "docs/inference.md",
    "docs/cli.md",
    "docs/report.md",
    "docs/debugging.md",
    "docs/debugger.md",
    "docs/tournaments.md",
    "docs/sweeps.md",
    "docs/reload.md",
    "docs/saving.md",
    "docs/cluster.md",
    "docs/repl.md",
    "docs/python.md",
]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES_WITH_EXAMPLES)
def test_examples_behave_as_shown(page, tmp_path):
    assert run_page(ROOT / page, tmp_path) > 0


@pytest.mark.parametrize(
    "example",
    [
        "```botalk\nAgent: A\nInitPlans: { !Nope; }\n```",
        "```botalk wrong\nAgent: A\n```",
        "```console\n$ echo one\ntwo\n```",
        "```console\n$ echo one; echo two\none\n```",
    ],
)
def test_a_false_example_fails(example, tmp_path):
    with pytest.raises(AssertionError, match=r"page\.md:1"):
        run_page(write(tmp_path / "page.md", example), tmp_path)


def test_the_generated_tables_are_current(tmp_path):
    pages = {
        name: (ROOT / name).read_text(encoding="utf-8") for name in ("docs/commands.md", "docs/world.md")
    }
    for name, text in pages.items():
        write(tmp_path / name, text.partition("-->")[0] + "-->\nAn old table.\n")
    made = spawn(command=["swipl", "-f", "none", ROOT / "scripts/commands_page.pl"], cwd=tmp_path)
    assert made == (0, "", "")
    assert {name: (tmp_path / name).read_text(encoding="utf-8") for name in pages} == pages


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"](docs/{page.name})" not in readme] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_architecture_names_only_files_that_exist():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    named = set(re.findall(r"`((?:[\w.]+/)*(?:[\w.]+/|\w+\.(?:py|pl|lark|js|md|sh)))`", page))
    tops = (
        "botalk",
        "docs",
        "editors/vscode/syntaxes",
        "grammar",
        "lsp",
        "prolog",
        "scripts",
        "stdlib",
        "tests",
    )
    paths = [path for top in tops for path in (ROOT / top, *(ROOT / top).rglob("*"))]
    assert len(named) > 80
    assert [name for name in named if not any(path.match(name) for path in paths)] == []
