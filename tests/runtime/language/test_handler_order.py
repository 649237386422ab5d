"""Agents share the table of their handlers, yet each has its own handlers, in its own order."""

from simulation import load, plans, simulate


def handler(name, on):
    return f"+Plan: {name} {{ *On: {on} *Execute: {{ !Log['{name}']; }} }}"


def heard(changes, events="+Belief: X|Me; +Belief: Y|Me;"):
    """By two agents, of which only the first makes the changes."""
    module = load(
        plans(f"""{handler("A", "X")} {handler("B", "X, Y")} {handler("C", "Y")}
        +Plan: Main {{ *Execute: {{ if (!MyId == 1) {{ {changes} }} {events} }} }} !Trigger[Main];""")
    )
    lines = simulate(module, module).lines
    return ["".join(text for _, agent, text in lines if agent == number) for number in (1, 2)]


def test_removing_a_handler_leaves_the_others():
    assert heard("-Plan: A;") == ["BBC", "ABBC"]
    assert heard("-Plan: B;") == ["AC", "ABBC"]


def test_a_replaced_handler_keeps_its_position_and_is_last_for_a_new_name():
    assert heard(handler("A", "X, Y"), "+Belief: X|Me;") == ["AB", "AB"]
    assert heard(handler("A", "X, Y"), "+Belief: Y|Me;") == ["BCA", "BC"]


def test_more_names_than_are_shared():
    many = "".join(handler(f"H{n}", f"N{n}") for n in range(100))
    assert heard(f"{many} -Plan: H3;", "+Belief: N99|Me; +Belief: N3|Me; +Belief: Y|Me;") == ["H99BC", "BC"]
