"""The part of a recording that a world of the user's choice gives: its pictures and its figures."""

from botalk.report.timeline import Timeline
from botalk.worlds.guarded import GuardedWorld
from botalk.worlds.pictures import MOST_FIGURES, Shape


class WorldRecording:
    """It asks for a picture only when a snapshot is due, so a long run costs less and less a turn."""

    def __init__(self, world: GuardedWorld, turn: int) -> None:
        self._world = world
        self._pictures = Timeline(1, max_frames=2000, max_bytes=3_000_000)
        self._figures = Timeline(1, max_frames=2000, max_bytes=300_000)
        self._shapes: list[Shape] = []
        self._left_out = 0
        self._names: dict[str, None] = {}
        self.after_turn(turn)

    def after_turn(self, turn: int) -> None:
        if self._figures.is_due(turn):
            self._keep_figures(turn)
        if self._pictures.is_due(turn):
            self._keep_picture(turn)
        self._whole_turn = turn

    def finish(self, turn: int) -> dict[str, object]:
        # A world whose turn was cut short may be in no state to be asked.
        if turn == self._whole_turn:
            if self._figures.frames[-1].turn != turn:
                self._keep_figures(turn)
            if self._pictures.frames[-1].turn != turn:
                self._keep_picture(turn)
        return {
            "pictures": self._pictures,
            "shapesLeftOut": self._left_out,
            "figures": self._figures,
            "figureNames": list(self._names),
        }

    def _keep_figures(self, turn: int) -> None:
        figures = self._world.figures()
        for name in figures:
            if len(self._names) < MOST_FIGURES:
                self._names[name] = None
        self._figures.table("figures").replace({name: figures.get(name) for name in self._names})
        self._figures.snapshot(turn)

    def _keep_picture(self, turn: int) -> None:
        picture = self._world.checked_picture()
        shapes, before = picture.shapes if picture else [], self._shapes
        # A row is a position in the list, which keeps their order. Only one that has changed costs anything.
        table = self._pictures.table("shapes")
        for index, shape in enumerate(shapes):
            if index >= len(before) or shape is not before[index]:
                table.put(str(index), _row(shape))
        for index in range(len(shapes), len(before)):
            table.put(str(index), None)
        self._shapes = shapes
        self._left_out = max(self._left_out, picture.left_out if picture else 0)
        self._pictures.table("frame").put("size", picture and [picture.width, picture.height])
        self._pictures.snapshot(turn)


def _row(shape: Shape) -> list[object]:
    """More digits than a screen can show would only make the page larger."""
    return [float(f"{each:.7g}") if type(each) is float else each for each in shape]
