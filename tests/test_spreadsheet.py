import csv
import io

import pandas
import pytest

from botalk.spreadsheet import csv_text


def read(rows):
    return pandas.read_csv(io.BytesIO(csv_text(rows).encode()))


def test_each_kind_of_value_keeps_its_kind():
    table = read([["é", "n", "x", "flag", "none"], ['Zoë, "the\nbold"', -3, 1e-9, True, None]])
    assert table.iloc[0].tolist()[:4] == ['Zoë, "the\nbold"', -3, 1e-9, True]
    assert [kind.kind for kind in table.dtypes] == list("Oifbf")
    assert table.columns[0] == "é"


@pytest.mark.parametrize(
    "text", ["=1+1", "+A1", "-A1", "@SUM(A1)", "  =A1", "＝A1", "007", "-5", "1e5", "3/4", "50%", "TRUE"]
)
def test_text_that_looks_like_something_else_is_marked(text):
    assert read([[text], [text]]).to_dict("list") == {f"'{text}": [f"'{text}"]}


@pytest.mark.parametrize("text", ["a=b", "3rd", "e", "Habit|Work|Nap", "it's", "[1, -2]"])
def test_other_text_is_left_alone(text):
    assert read([["name"], [text]])["name"][0] == text


@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_is_a_formula_whatever_the_reader_splits_at(separator):
    text = csv_text([[1, "a;=A1;", 'a;"=A1";', "a\t=A1\t", "a\n=A1\n", "\r=A1", '",=A1,"', float("-inf")]])
    cells = [cell for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator) for cell in row]
    assert [cell for cell in cells if cell.startswith(("=", "-"))] == []


def test_only_text_beyond_ascii_has_a_byte_order_mark():
    assert csv_text([["a", 1, float("nan")]]) == '"a",1,""\r\n'
    assert csv_text([["é\0\ud800"]]) == '\ufeff"é\ufffd\ufffd"\r\n'
