"""A figure of every turn, in the same room however long the run."""


class Series:
    """The mean and the peak of ever longer stretches."""

    _MAX_STRETCHES = 240

    def __init__(self) -> None:
        self._width = 1
        # The last turn, the number of turns, their sum and their peak.
        self._stretches: list[tuple[int, int, float, float]] = []

    def add(self, turn: int, value: float) -> None:
        stretches = self._stretches
        if stretches and stretches[-1][1] < self._width:
            _, count, total, peak = stretches[-1]
            stretches[-1] = turn, count + 1, total + value, max(peak, value)
            return
        if len(stretches) == self._MAX_STRETCHES:
            pairs = zip(stretches[::2], stretches[1::2], strict=True)
            self._stretches = [(b[0], a[1] + b[1], a[2] + b[2], max(a[3], b[3])) for a, b in pairs]
            self._width *= 2
        self._stretches.append((turn, 1, value, value))

    def points(self) -> list[tuple[int, float, float]]:
        return [(turn, round(total / n, 3), round(peak, 3)) for turn, n, total, peak in self._stretches]
