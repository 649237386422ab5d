import pytest
from lsprotocol import types

START = "Agent: A InitCommands: { +Command: Été['É', 'té']; } InitPlans: { +Plan: P { *Execute: {\n"


def ask(editor, code):
    editor.open("a.bt", START + code)
    return editor.ask(types.TEXT_DOCUMENT_SIGNATURE_HELP, "a.bt")


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("!WalkTo[‸", "!WalkTo[<X>, Z]"),
        ("!WalkTo[[1, 2][0], {'a': 1, 'b': ‸", "!WalkTo[X, <Z>]"),
        ("!WalkTo['Z': ‸", "!WalkTo[X, <Z>]"),
        ("!WalkTo[\n1,\n2\n‸];", "!WalkTo[X, <Z>]"),
        ("!WalkTo[!Max[1, ‸", "!Max[A, <B>]"),
        ("!WalkTo[!Max[1, 2]‸", "!WalkTo[<X>, Z]"),
        ("!WalkTo:Group|Queued[[1], ‸", "!WalkTo:Group|Queued[Ids, <X>, Z]"),
        ("!Draw:Circle|Red[1, ‸", "!Draw:Circle|Red[X, <Z>, Radius]"),
        ("!SendMessage:Achieve|(1 + 2)[‸", "!SendMessage:Achieve|(…)[<PlanName>]"),
        ("!Split['a, b‸', ','];", "!Split[<Text>, Separator]"),
        ("!Été[1, ‸", "!Été[É, <té>]"),
    ],
)
def test_the_argument_being_typed_is_marked(editor, code, expected):
    answer = ask(editor, code)
    [signature] = answer.signatures
    start, end = signature.parameters[answer.active_parameter].label
    assert f"{signature.label[:start]}<{signature.label[start:end]}>{signature.label[end:]}" == expected


@pytest.mark.parametrize(
    "code",
    [
        "!Log[1]‸",
        "!Log[1; ‸",
        "!Nothing[‸",
        "// !Log[‸",
        "!Log[ /* ‸ */",
        "+Var: A = '!Log[‸';",
        "+Var: A = [‸",
    ],
)
def test_there_is_none_outside_a_known_call(editor, code):
    assert ask(editor, code) is None


def test_a_message_has_the_help_of_its_type(editor):
    [signature] = ask(editor, "!SendMessage:Forget|Broadcast[‸").signatures
    assert signature.documentation == types.MarkupContent("markdown", "The receiver removes the belief.")
