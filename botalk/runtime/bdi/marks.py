"""What `!Draw` puts on the report's map."""

from typing import NamedTuple

# The longest that a mark is shown, in game time.
MARK_SECONDS = 5


class Mark(NamedTuple):
    """Places and lengths are in metres. What a shape lacks keeps its default."""

    # 'Circle', 'Line' or 'Text'.
    shape: str
    # One of the colours in prolog/tables/commands.pl, such as 'Red', or None if the program names none.
    colour: str | None
    x: float
    z: float
    radius: float = 0
    # Where a line ends.
    to_x: float = 0
    to_z: float = 0
    text: str = ""
