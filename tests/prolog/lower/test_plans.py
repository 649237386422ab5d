"""What a module tells the runtime of each plan and perception, for a reload."""

import ast

import pytest
from simulation import main, plans, python_of


def settings(source, keyword):
    """That keyword of each plan and perception, or None, in the order of their lines."""
    calls = [node for node in ast.walk(ast.parse(python_of(source))) if isinstance(node, ast.Call)]
    made = [call for call in calls if getattr(call.func, "attr", "") in ("plan", "perception")]
    rows = [{each.arg: each.value for each in call.keywords} for call in made]
    rows.sort(key=lambda row: row["line"].value)
    return [ast.literal_eval(row[keyword]) if keyword in row else None for row in rows]


def test_paths_count_namesakes_in_source_order_within_one_clause():
    source = plans("""
        +Plan: A { *Execute: {
            if (true) { +Plan: B { } }
            else { +Plan: B { *OnFail: {
                while (false) +Plan: B { } } } }
            +Perception: B { } }
          *OnTrigger: { +Plan: B { } } }
        $Plan: A { *Execute: {
            +Plan: B { } } }
    """)
    assert settings(source, "path") == [
        *(None, "A/Execute/B", "A/Execute/B#2", "A/Execute/B#2/OnFail/B", "A/Execute/B", "A/OnTrigger/B"),
        *("A#2", "A#2/Execute/B"),
    ]


@pytest.mark.parametrize("more", ["", "!Log[item[0]];"])
def test_captured_names_do_not_depend_on_what_else_the_module_calls(more):
    source = main(
        f"+Var: item = [1]; +Var: pass = 2; {more}\n+Plan: P {{ *Execute: {{ !Log[[pass, item]]; }} }}"
    )
    assert settings(source, "captures") == [None, ("pass_", "item")]


@pytest.mark.parametrize(
    ("statements", "endless"),
    [
        ("while (true) wait 1;", True),
        ("if (!MyId) while ((true)) { foreach (X in [1]) wait until (X); }", True),
        ("while (true) break; wait 1;", None),
        ("while (!MyId) wait 1;", None),
        ("while (true) {\n+Plan: P { *Execute: { wait 1; } } }", None),
    ],
)
def test_a_plan_is_endless_if_it_waits_in_while_true(statements, endless):
    assert settings(main(statements), "endless")[0] is endless
