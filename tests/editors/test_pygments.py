from command_line import ROOT
from hypothesis import given
from hypothesis import strategies as st
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.token import Error


def test_real_files_have_no_error():
    paths = sorted((ROOT / "examples").rglob("*.bt"))
    assert paths
    for path in paths:
        pieces = list(get_lexer_for_filename(path).get_tokens(path.read_text(encoding="utf-8")))
        assert Error not in dict(pieces), path


def test_what_each_word_is_taken_for():
    text = "+Plan: /* c */ Défense { *Execute: { if (Execute|if AND true) !Log['x', 1]; } }"
    pieces = get_lexer_by_name("botalk").get_tokens(text)
    assert [(text, str(style)[6:]) for style, text in pieces if any(map(str.isalnum, text))] == [
        ("Plan", "Keyword.Declaration"),
        ("/* c */", "Comment"),
        ("Défense", "Name.Class"),
        ("Execute", "Keyword.Declaration"),
        ("if", "Keyword"),
        ("Execute", "Name"),
        ("if", "Name.Attribute"),
        ("AND", "Operator.Word"),
        ("true", "Keyword.Constant"),
        ("Log", "Name.Function"),
        ("'x'", "Literal.String"),
        ("1", "Literal.Number"),
    ]


@given(st.text("Aif1 \n'\"\\/*!|:#&‘é🏰") | st.text())
def test_no_text_is_lost(text):
    assert "".join(piece for _, _, piece in get_lexer_by_name("botalk").get_tokens_unprocessed(text)) == text
