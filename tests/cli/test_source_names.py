"""Every search of a folder takes `.bt` in any case, as the verbs do."""

from pathlib import Path

import pytest
from command_line import agent, write

TESTS = "Agent: Price InitPlans: { +Plan: TestPrice { *Execute: { !Log[1]; } } }"


def word(name, text):
    return f"Agent: {name} InitCommands: {{ +Command: Word {{ return '{text}'; }} }}"


@pytest.mark.parametrize("name", ["A.BT", "a.Bt"])
def test_check_and_fmt(cli, name):
    write(name, "Agent: A InitPlans: { !Speek[1]; }")
    write("b.bt", "Agent: B\n")
    result = cli("check", ".")
    assert (result.status, result.err) == (1, "Checked 2 files: 1 error.\n")
    assert cli("fmt", ".").out == f"Reformatted {name}\n"


@pytest.mark.parametrize("name", ["price_test.BT", "PRICE_TEST.BT"])
def test_tests_are_found_and_need_no_trigger(cli, name):
    write(name, TESTS)
    assert cli("test") == (0, f"ok   {name}::TestPrice (1 turn)\n1 passed\n", "")
    assert cli("check", name).out == ""


@pytest.mark.parametrize("name", ["WordList.BT", "word_list.bT"])
def test_uses(cli, name):
    write(name, word("WordList", "found"))
    assert cli("run", write("a.bt", agent("!Log[!Word];", uses="WordList"))).out == "[1] A#1: found\n"
    assert "did you mean `WordList`?" in cli("check", write("a.bt", agent("", uses="WordLsit"))).out


def test_a_module_in_lower_case_comes_first_however_far_away(cli):
    write("botalk.toml", 'paths = ["lib"]')
    write("Words.BT", word("Words", "near"))
    write("lib/words.bt", word("Words", "far"))
    write("Testing.BT", "not the standard module")
    write("a.bt", agent("!Log[!Word];", uses="Words, Testing"))
    assert cli("run", "a.bt").out == "[1] A#1: far\n"


def test_a_neighbour_may_create_a_belief(cli):
    write("reader.bt", agent("!Log[Belief:News];"))
    write("WRITER.BT", agent("!SendMessage:Tell|Broadcast[$Belief: News|Today];", name="B"))
    assert cli("check", "reader.bt").out == ""


def test_compile_keeps_the_output_of_a_source_among_the_modules(cli):
    write("words.bt", word("Words", "hello"))
    cli("compile", write("a_modules/OWN.BT", agent("")))
    assert cli("compile", write("a.bt", agent("", uses="Words"))).status == 0
    assert Path("a_modules/OWN.py").exists()
