"""What the extension has the debugger evaluate at the pointer: its own code for that, under Node.js."""

import json

import pytest
from command_line import ROOT, spawn
from system_programs import require

SCRIPT = """const [line, column] = JSON.parse(process.argv[1]);
const columns = require('./hovered').hovered(line, column);
console.log(JSON.stringify(columns ? line.slice(...columns) : null))"""


@pytest.mark.parametrize(
    ("line", "expression"),
    [
        ("if (‸Belief:Camp|North|Tents > 1)", "Belief:Camp|North|Tents"),
        ("if (Belief:C‸amp|North|Tents > 1)", "Belief:Camp|North|Tents"),
        ("if (Belief:Camp|No‸rth|Tents > 1)", "Belief:Camp|North|Tents"),
        ("X = 1 + Belief:Camp|North|Te‸nts;", "Belief:Camp|North|Tents"),
        ("X = (1) + Belief:Camp|7|Te‸nts;", "Belief:Camp|7|Tents"),
        ("Belief:Camp|(Ids[0])|Te‸nts += 1;", "Belief:Camp|(Ids[0])|Tents"),
        ("Belief:Camp|(I‸d)|Tents += 1;", "Id"),
        ("!Log[Belief:Camp|'a b'|Zo‸ë];", "Belief:Camp|'a b'|Zoë"),
        ("!Log[Belief:Ca‸mp.length];", "Belief:Camp.length"),
        ("+Belief: Ca‸mp|North|true|{'Tents': N};", "Belief: Camp|North"),
        ("if (A) +Belief: Ca‸mp|North|true|{'Tents': N};", "Belief: Camp|North"),
        ("+Belief: Camp|North|true|{'Tents': ‸N};", "N"),
        ("-Belief: Camp|N‸orth;", "Belief: Camp|North"),
        ("wait until (!Gamestate:Pl‸ayer|Resources|Wood > 0);", "!Gamestate:Player|Resources|Wood"),
        ("!Log[Un‸it|Path[I].length];", "Unit"),
        ("!Log[Unit|Pa‸th[I].length];", "Unit|Path"),
        ("!Log[Unit|Path[‸I].length];", "I"),
        ("!Log[Unit|Path[I].len‸gth];", "Unit|Path[I].length"),
        ("!Log[Unit|Pa‸th[I", "Unit|Path"),
        ("+Var: To‸tal = 0;", "Total"),
        ("!Ran‸dom[1, 6];", None),
        ("X = (!Route)|Ne‸xt;", None),
        ("!Log['a Na‸me'];", None),
        ("X = 1; // a Na‸me", None),
        ("*Exe‸cute: {", None),
        ("X =‸ 1;", None),
    ],
)
def test_the_hovered_expression(line, expression):
    require("node")
    given = json.dumps([line.replace("‸", ""), line.index("‸")])
    result = spawn("-e", SCRIPT, given, command=["node"], cwd=ROOT / "editors/vscode")
    assert (result.err, json.loads(result.out or "0")) == ("", expression)
