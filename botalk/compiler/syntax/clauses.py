"""The rows of prolog/tables/clauses.pl, read as text so that parsing needs no SWI-Prolog."""

import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

_ROW = re.compile(r"^clause_type\('(\w+)', (\w+), (\w+),", re.MULTILINE)


class ClauseType(NamedTuple):
    name: str
    owner: str
    form: str


@cache
def clause_types() -> list[ClauseType]:
    table = (files("botalk.prolog") / "tables" / "clauses.pl").read_text(encoding="utf-8")
    return [ClauseType(*row) for row in _ROW.findall(table)]


def clauses_of_form(*forms: str) -> list[str]:
    return [clause.name for clause in clause_types() if clause.form in forms]
