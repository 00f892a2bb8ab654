"""The places that a map tries a token in: wherever its centre can come to rest."""

from functools import cached_property
from math import ceil, dist, floor, isqrt, sqrt

import numpy as np

from rules.geometry.grid import Integers
from rules.geometry.kernel.layouts import NOTHING, STEPS_FROM_A_SPACE, Floats
from rules.geometry.parts import Body
from rules.model.scene import Settings

Point = tuple[float, float]

_SPACES_AROUND_A_STRAY = 30
_ROW_PITCH = sqrt(3) / 2  # between rows of hexes
_ACROSS, _DOWN = np.array(((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))).T


class Lattice:
    """Spaces are numbered line by line. A line is a row, except on a grid of hexes in columns.

    Of a map with more than `most` spaces, it covers the part around the body, or around `middle`.
    """

    def __init__(self, settings: Settings, body: Body, most: int, middle: Body | None = None) -> None:
        self._origin, middle = (body.x, body.y), middle or body
        self.size = size = settings.environment.space
        self.shape = shape = "square" if settings.grid == "gridless" else settings.grid
        left, top, width, height = settings.bounds
        x, y = body.x, body.y
        if not settings.is_on_map(x, y):
            # A cropped map keeps the walls of the whole, and a token may stand among them.
            margin = _SPACES_AROUND_A_STRAY * size
            right, bottom = max(left + width, x + margin), max(top + height, y + margin)
            left, top = min(left, x - margin), min(top, y - margin)
            width, height = right - left, bottom - top
        if settings.grid == "square":
            x, y = _snapped(x, body.width, size), _snapped(y, body.height, size)
        aside = middle.x - body.x, middle.y - body.y
        if shape == "hex-columns":
            x, y, left, top, width, height, aside = y, x, top, left, height, width, aside[::-1]
        pitch = size if shape == "square" else size * _ROW_PITCH

        places, lines = _steps_within(left - x, width, size), _steps_within(top - y, height, pitch)
        self.is_partial = len(places) * len(lines) > most
        if self.is_partial:
            places = _around(places, round(aside[0] / size), max(isqrt(most), most // len(lines)))
            lines = _around(lines, round(aside[1] / pitch), most // len(places))
        self.line_length, self._line_count, self._first_line = len(places), len(lines), lines.start

        line = np.arange(lines.start, lines.stop)[:, None]
        points = np.empty((len(lines), len(places), 2))
        points[..., 0] = x + (np.arange(places.start, places.stop) + (shape != "square") * (line % 2) / 2) * size
        points[..., 1] = y + line * pitch
        self.points = (points[..., ::-1] if shape == "hex-columns" else points).reshape(-1, 2)

    @cached_property
    def stops(self) -> Floats:
        """The spaces' centres, and last of all where the body stands."""
        return np.vstack((self.points, self._origin))

    @cached_property
    def home(self) -> int:
        """Where the body stands: a space, or the last of the stops."""
        nearest = self.nearest(*self._origin)
        return nearest[0] if nearest and dist(self.point(nearest[0]), self._origin) < 1e-6 else len(self.points)

    def point(self, stop: int) -> Point:
        x, y = self.stops[stop].tolist()
        return x, y

    def nearest(self, x: float, y: float, spaces: float = 1) -> list[int]:
        """The spaces whose centres are less than so many spaces from a point, the nearest first."""
        distances = np.hypot(self.points[:, 0] - x, self.points[:, 1] - y)
        return sorted(np.flatnonzero(distances < self.size * (spaces - 0.01)).tolist(), key=distances.__getitem__)

    def around(self, block: Integers) -> Integers:
        """For each stop of a block, a row of the spaces that a step leads to, filled up with NOTHING."""
        if block[0] == len(self.points):
            return np.array([[*self.nearest(*self._origin), *[NOTHING] * STEPS_FROM_A_SPACE][:STEPS_FROM_A_SPACE]])
        own_lines, own_places = np.divmod(block[:, None], self.line_length)
        lines, places = own_lines + _DOWN, own_places + _ACROSS
        is_there = (places >= 0) & (places < self.line_length) & (lines >= 0) & (lines < self._line_count)
        if self.shape != "square":
            lean = (own_lines + self._first_line) % 2 * 2 - 1
            is_there &= (_ACROSS * _DOWN == 0) | (lean == _ACROSS)
        return np.where(is_there, lines * self.line_length + places, NOTHING)

    def block_of(self, space: int, side: int) -> list[int]:
        """The spaces of the one tile that holds this one, were the lattice cut into tiles of that side."""
        if space == len(self.points):
            return [space]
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


def _around(steps: range, middle: int, count: int) -> range:
    first = max(steps.start, min(middle - count // 2, steps.stop - count))
    return range(first, min(first + count, steps.stop))
