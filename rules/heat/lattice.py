"""The places that a map tries a token in: wherever its centre can come to rest."""

from math import ceil, floor, isqrt, sqrt

import numpy as np

from rules.geometry.parts import Body
from rules.model.scene import Settings

_SPACES_AROUND_A_STRAY = 30
_ROW_PITCH = sqrt(3) / 2  # between rows of hexes
_AROUND_SQUARE = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))


class Lattice:
    """Spaces are numbered line by line. A line is a row, except on a grid of hexes in columns.

    Of a map with more than `most` spaces, it covers the part around the body.
    """

    def __init__(self, settings: Settings, body: Body, most: int) -> None:
        self.size = size = settings.environment.space
        self.shape = shape = "square" if settings.grid == "gridless" else settings.grid
        left, top, width, height = settings.bounds
        x, y = body.x, body.y
        if not (left <= x <= left + width and top <= y <= top + height):
            # A cropped map keeps the walls of the whole, and a token may stand among them.
            margin = _SPACES_AROUND_A_STRAY * size
            right, bottom = max(left + width, x + margin), max(top + height, y + margin)
            left, top = min(left, x - margin), min(top, y - margin)
            width, height = right - left, bottom - top
        if settings.grid == "square":
            x, y = _snapped(x, body.width, size), _snapped(y, body.height, size)
        if shape == "hex-columns":
            x, y, left, top, width, height = y, x, top, left, height, width
        pitch = size if shape == "square" else size * _ROW_PITCH

        places, lines = _steps_within(left - x, width, size), _steps_within(top - y, height, pitch)
        self.is_partial = len(places) * len(lines) > most
        if self.is_partial:
            places = _around_zero(places, max(isqrt(most), most // len(lines)))
            lines = _around_zero(lines, most // len(places))
        self.line_length, self._line_count, self._first_line = len(places), len(lines), lines.start

        line = np.arange(lines.start, lines.stop)[:, None]
        points = np.empty((len(lines), len(places), 2))
        points[..., 0] = x + (np.arange(places.start, places.stop) + (shape != "square") * (line % 2) / 2) * size
        points[..., 1] = y + line * pitch
        self.points = (points[..., ::-1] if shape == "hex-columns" else points).reshape(-1, 2)

    def nearest(self, x: float, y: float) -> list[int]:
        """The spaces whose centres are less than one space from a point, the nearest first."""
        distances = np.hypot(self.points[:, 0] - x, self.points[:, 1] - y)
        return sorted(np.flatnonzero(distances < self.size * 0.99).tolist(), key=distances.__getitem__)

    def around(self, space: int) -> list[int]:
        line, place = divmod(space, self.line_length)
        lean = 1 if (line + self._first_line) % 2 else -1
        steps = _AROUND_SQUARE if self.shape == "square" else (*_AROUND_SQUARE[:4], (lean, 1), (lean, -1))
        return [
            space + down * self.line_length + across
            for across, down in steps
            if 0 <= place + across < self.line_length and 0 <= line + down < self._line_count
        ]

    def block_of(self, space: int, side: int) -> list[int]:
        """The spaces of the one tile that holds this one, were the lattice cut into tiles of that side."""
        line, place = (number // side * side for number in divmod(space, self.line_length))
        return [
            each * self.line_length + other
            for each in range(line, min(line + side, self._line_count))
            for other in range(place, min(place + side, self.line_length))
        ]


def _snapped(centre: float, extent: float, size: float) -> float:
    """A token that is smaller than a space keeps its place within one."""
    return centre if extent < size else round((centre - extent / 2) / size) * size + extent / 2


def _steps_within(start: float, length: float, step: float) -> range:
    return range(ceil(start / step), floor((start + length) / step) + 1)


def _around_zero(steps: range, count: int) -> range:
    first = max(steps.start, min(-(count // 2), steps.stop - count))
    return range(first, min(first + count, steps.stop))
