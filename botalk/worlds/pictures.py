"""What a world's `figures` and `picture` may give. Each check raises ValueError, which names the mistake."""

import math
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from botalk.worlds.colours import CSS_COLOURS

MOST_FIGURES = 100
MOST_SHAPES = 50_000
# By the name of a shape, the numbers that it needs beside x and z. Only text may leave its own out.
_NUMBERS = {"box": ("width", "height"), "circle": ("radius",), "line": ("to_x", "to_z"), "text": ("size",)}
_SHARED = frozenset({"shape", "x", "z", "colour", "label", "agent"})
_KEYS = {name: _SHARED | {*own} for name, own in _NUMBERS.items()} | {"text": _SHARED | {"text", "size"}}
_HEX_COLOUR = re.compile(r"#[0-9a-f]{6}")
_LARGEST = 1e15
_LONGEST_TEXT = 200


class Shape(NamedTuple):
    kind: str
    x: float
    z: float
    # In the order of `_NUMBERS`. A text with no size has 0.
    first: float
    second: float
    colour: str
    text: str
    label: str
    agent: int


class Picture(NamedTuple):
    width: float
    height: float
    shapes: list[Shape]
    # How many more there were, beyond the limit.
    left_out: int


def checked_figures(given: object) -> dict[str, float]:
    if not isinstance(given, Mapping):
        raise ValueError(f"it must give a dict from names to numbers, not {_brief(given)}")
    if len(given) > MOST_FIGURES:
        raise ValueError(f"it gives {len(given):,} figures, and the limit is {MOST_FIGURES}")
    for name in given:
        if not isinstance(name, str) or not name:
            raise ValueError(f"the name of a figure must be a string that is not empty, not {_brief(name)}")
    return {str(name): _number(given, name, largest=math.inf) for name in given}


def figure_lines(figures: Mapping[str, float]) -> list[str]:
    return [
        f"{name}: {value if type(value) is int else format(value, '.10g')}" for name, value in figures.items()
    ]


class PictureChecker:
    """Most of a picture is as it was in the last one. Such a shape is checked once, and stays one object."""

    def __init__(self) -> None:
        self._last: list[tuple[dict[str, Any], Shape]] = []

    def __call__(self, given: object) -> Picture | None:
        if given is None:
            return None
        if not isinstance(given, Mapping) or given.keys() != {"width", "height", "shapes"}:
            found = f"one with {_brief(list(given))}" if isinstance(given, Mapping) else _brief(given)
            raise ValueError(f"it must give None, or a dict with 'width', 'height' and 'shapes', not {found}")
        width, height, shapes = _number(given, "width"), _number(given, "height"), given["shapes"]
        if min(width, height) <= 0:
            raise ValueError(f"'width' and 'height' must be above 0, not {width} and {height}")
        if not isinstance(shapes, list | tuple):
            raise ValueError(f"'shapes' must be a list, not {_brief(shapes)}")
        last, now = self._last, []
        for index, each in enumerate(shapes[:MOST_SHAPES]):
            try:
                if index < len(last) and last[index][0] == each:
                    now.append(last[index])
                else:
                    shape = _shape(each)
                    now.append((dict(each), shape))
            except ValueError as error:
                raise ValueError(f"in shapes[{index}], {error}") from None
        self._last = now
        return Picture(width, height, [shape for _, shape in now], len(shapes) - len(now))


def _shape(given: Any) -> Shape:
    if type(given) is not dict and not isinstance(given, Mapping):
        raise ValueError(f"a shape must be a dict, not {_brief(given)}")
    kind = given.get("shape")
    if not isinstance(kind, str) or kind not in _KEYS:
        raise ValueError(f"'shape' must be 'box', 'circle', 'line' or 'text', not {_brief(kind)}")
    if not _KEYS[kind].issuperset(given):
        stray = next(key for key in given if key not in _KEYS[kind])
        raise ValueError(f"a {kind} has no {_brief(stray)}; it has {', '.join(sorted(_KEYS[kind]))}")
    text, second = "", 0.0
    if kind == "text":
        if "text" not in given:
            raise ValueError("'text' is missing")
        text, first = _text(given["text"]), _number(given, "size") if "size" in given else 0
    elif kind == "circle":
        first = _number(given, "radius")
    else:
        first, second = _number(given, _NUMBERS[kind][0]), _number(given, _NUMBERS[kind][1])
    if kind != "line" and (first < 0 or second < 0):
        raise ValueError(f"{_NUMBERS[kind][first >= 0]!r} must be 0 or more, not {min(first, second)}")
    colour, label = given.get("colour"), _text(given.get("label"))
    if colour is not None and not (isinstance(colour, str) and _is_colour(colour.lower())):
        raise ValueError(f"'colour' must be a CSS colour's name or #rrggbb, not {_brief(colour)}")
    agent = 0 if given.get("agent") is None else _number(given, "agent", largest=2**53)
    if agent != int(agent) or agent < 0:
        raise ValueError(f"'agent' must be an agent's id, not {agent}")
    x, z = _number(given, "x"), _number(given, "z")
    return Shape(kind, x, z, first, second, colour or "", text, label, int(agent))


def _is_colour(text: str) -> bool:
    return text in CSS_COLOURS or bool(_HEX_COLOUR.fullmatch(text))


def _number(holder: Mapping[str, Any], key: str, largest: float = _LARGEST) -> float:
    value = holder.get(key)
    if (type(value) is int or type(value) is float) and -largest < value < largest:
        return value
    if key not in holder:
        raise ValueError(f"{key!r} is missing")
    try:
        # NumPy's numbers, among others.
        number = math.nan if isinstance(value, str | bytes) else float(holder[key])
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not abs(number) < largest:
        wanted = f"a number below {largest:g}" if math.isfinite(number) else "a finite number"
        raise ValueError(f"{key!r} must be {wanted}, not {_brief(value)}")
    return int(number) if number.is_integer() else number


def _text(value: object) -> str:
    return "" if value is None else str(value)[:_LONGEST_TEXT]


def _brief(value: object) -> str:
    shown = repr(value)
    return shown if len(shown) <= 60 else f"{shown[:57]}..."
