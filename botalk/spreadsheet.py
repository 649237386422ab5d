"""CSV for spreadsheets and data frames, in which text stays text and numbers stay numbers.

A spreadsheet guesses what a cell is even if it is quoted, so text that it would take for something else gets
an apostrophe in front.
"""

import codecs
import csv
import io
import math
import re
from collections.abc import Iterable, Sequence

# A spreadsheet that is set to split at semicolons or tabs sees a cell start after each, and after each line.
_FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=(?:[^\S\t\r\n]|")*+[-=+@－＝＋＠])""")
# What would be read as a number, a date, a time or a truth value.
_OTHER_KIND = re.compile(r"[\s.($]*+\d[-+\d\s.,:/%)e]*+|\s*+(?:true|false)\s*+", re.IGNORECASE)
# NUL ends a cell early in some readers, and UTF-8 cannot spell half of a surrogate pair.
_UNWRITABLE = re.compile("[\0\ud800-\udfff]")


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """To be saved as UTF-8, with its line endings as they are. None and NaN are empty cells."""
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    text = file.getvalue()
    # Excel needs the mark to read UTF-8. Some other readers trip over it, so it is there only if need be.
    return text if text.isascii() else codecs.BOM_UTF8.decode() + text


def _cell(value: object) -> object:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    text = _UNWRITABLE.sub("\N{REPLACEMENT CHARACTER}", str(value))
    return f"'{text}" if _OTHER_KIND.fullmatch(text) else _FORMULA.sub("'", text)
