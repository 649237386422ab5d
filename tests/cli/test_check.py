import json

from command_line import agent, write


def test_a_clean_file(cli):
    write("a.bt", agent("!Log[1];"))
    assert cli("check", "a.bt") == (0, "", "Checked 1 file: no problems.\n")
    assert cli("check", "a.bt", "--format", "json") == (0, "[]\n", "")


def test_only_errors_fail(cli):
    write("a.bt", agent("+Var: Unused = 1;"))
    write("b.bt", agent("!Log[X + Y];"))
    assert cli("check", "a.bt").status == 0
    result = cli("check", "a.bt", "b.bt")
    assert (result.status, result.err) == (1, "Checked 2 files: 2 errors, 1 warning.\n")


def test_json_counts_characters(cli):
    write("é.bt", agent("\t!Log['😀' + Nope];"))
    (found,) = json.loads(cli("check", "é.bt", "--format", "json").out)
    assert "Nope" in found.pop("message")
    assert found == {
        "file": "é.bt",
        "line": 3,
        "column": 13,
        "end_line": 3,
        "end_column": 17,
        "severity": "error",
        "code": "undeclared-variable",
    }


def test_a_folder_is_searched_in_order_and_each_file_reported_once(cli):
    for name in ("b.bt", "a.bt", "deep/er/c.bt", ".hidden/d.bt", ".#lock.bt", "notes.txt"):
        write(f"bots/{name}", agent("!Nope;"))
    found = json.loads(cli("check", "bots", "bots/a.bt", "--format", "json").out)
    assert [row["file"] for row in found] == ["bots/a.bt", "bots/b.bt", "bots/deep/er/c.bt"]


def test_an_error_in_a_used_module_names_that_file(cli):
    write("a.bt", agent("", uses="B"))
    write("b.bt", agent("!Nope;", name="B"))
    result = cli("check", "a.bt")
    assert result.status == 1
    assert "--> b.bt:3:" in result.out
