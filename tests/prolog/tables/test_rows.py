"""The rows of prolog/tables/ are true of the runtime, and of what reads them without Prolog."""

import json
import re

from command_line import ROOT, spawn

from botalk.compiler.syntax.clauses import clause_types
from botalk.compiler.syntax.tables import tables
from botalk.runtime import interface2


def rows(columns, goal):
    files = [f"prolog/tables/{name}.pl" for name in ("commands", "clauses", "fields")]
    printing = f"forall(({goal}), (forall(member(Each, [{columns}]), format('~w\\t', [Each])), nl))"
    done = spawn(command=["swipl", "-f", "none", "-g", printing, "-t", "halt", *files], cwd=ROOT)
    assert (done.status, done.err) == (0, "")
    assert done.out
    return [tuple(line.split("\t")[:-1]) for line in done.out.splitlines()]


def test_every_rows_function_is_in_the_runtime():
    of_commands = "command(_, _, _, _, _, Call, _), Call =.. [How, F], How \\== attribute"
    others = "message_type(_, _, F, _) ; mark_shape(_, _, F, _) ; property(_, _, F, _)"
    names = rows("F", f"{of_commands} ; {others}")
    assert [name for (name,) in names if not callable(getattr(interface2, name, None))] == []


def test_a_pure_command_takes_and_gives_what_its_row_says_and_changes_nothing():
    samples = {"number": 1, "string": "7", "list": [[2, 5], [1, 4]], "record": {"X": 3, "Z": 4}, "any": 1}
    kinds = {int: "number", float: "number", str: "string", bool: "boolean", list: "list", dict: "record"}
    goal = "command(_, _, Takes, Gives, pure, plain(F), _), pairs_values(Takes, Kinds)"
    for function, takes, gives in rows("F, Kinds, Gives", goal):
        arguments = [samples[re.match(r"\w+", kind)[0]] for kind in takes[1:-1].split(",")]
        arguments = {"sort": [[2, 1]], "sum_of": [[2, 1]], "sort_by": [samples["list"], 0]}.get(
            function, arguments
        )
        before = json.dumps(arguments)
        result = getattr(interface2, function)(*arguments)
        expected = kinds[type(arguments[0])] if gives == "argument" else re.match(r"\w+", gives)[0]
        assert (function, kinds[type(result)], json.dumps(arguments)) == (function, expected, before)


def test_the_parser_reads_the_clauses_that_prolog_does():
    assert clause_types() == rows("Name, Owner, Form", "clause_type(Name, Owner, Form, _, _, _)")
    assert {clause.name for clause in clause_types()} <= tables().keywords


def test_the_textmate_grammar_has_exactly_these_clauses():
    text = (ROOT / "editors/vscode/syntaxes/botalk.tmLanguage.json").read_text(encoding="utf-8")
    [names] = re.findall(r"[\w|]*\bExecute\b[\w|]*", text)
    assert sorted(names.split("|")) == sorted(clause.name for clause in clause_types())
