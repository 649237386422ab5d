"""What a saved file holds for `run` and `play` themselves."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

import msgspec

from botalk.helpers.saved import SavedFile
from botalk.worlds.rts.saved import Count, Saved


class SavedSupply(Saved):
    """A `Supply`, which gives each module by the path of its source."""

    files: list[SavedFile]
    modules: list[str]


class SavedWorld(Saved):
    """A `WorldChoice`: a grid's settings, or else a class in Python."""

    # The agents that it joined, as the names of their modules with counts.
    first_agents: list[tuple[str, Count]]
    grid: Any = None
    file: SavedFile | None = None
    class_name: str | None = None
    options: list[str] = []


class SavedCommand(Saved):
    # The turn, or the game time in seconds, at which the user wanted it to end.
    limit: Annotated[float, msgspec.Meta(gt=0)] | None = None
    # The counts of a `Repeats`.
    faults: dict[str, Count] = {}
    # Of a run. In a match, each bot has its own.
    helpers: list[SavedSupply] = []
    world: SavedWorld | None = None

    def content(self) -> dict[str, Any]:
        return {"command": msgspec.to_builtins(self)}

    @classmethod
    def read(cls, content: Mapping[str, Any]) -> Self:
        """A file that a host program saved has none of this."""
        return msgspec.convert(content.get("command", {}), cls)

    def limit_after(self, now: float) -> float | None:
        return self.limit if self.limit is not None and self.limit > now else None
