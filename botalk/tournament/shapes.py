"""Checks that stored JSON has the shape that we need, and says in plain words where it has not."""

import re
from typing import TypeVar

import msgspec

Shape = TypeVar("Shape")
# msgspec's terms, and ours.
_WORDS = {
    "Expected": "expected",
    "Object missing required field": "there is no",
    "Invalid enum value": "it cannot be",
    "Number out of range": "the number is out of range",
    "`int`": "a whole number",
    "`int | null`": "a whole number or null",
    "`float`": "a number",
    "`float | null`": "a number or null",
    "`int | float`": "a number",
    "`bool`": "true or false",
    "`str`": "a text",
    "`array`": "a list",
    "`object`": "an object",
}
_TERM = re.compile("|".join(map(re.escape, _WORDS)))


def checked(data: object, shape: type[Shape]) -> Shape:
    """Raises a ValueError that gives the cause."""
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).replace("`$.", "`").partition(" - at ")
        cause = _TERM.sub(lambda term: _WORDS[term[0]], cause)
        raise ValueError(f"at {place}, {cause}" if place else cause) from error
