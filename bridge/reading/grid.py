"""A scene's measures: from its units and grid spaces to pixels."""

from dataclasses import dataclass
from enum import IntEnum
from math import copysign, inf, sqrt
from typing import NamedTuple

from bridge.limits import MAX_COORDINATE

HEX_LENGTH = 2 / sqrt(3)  # corner to corner, where side to side is 1
_LONGEST = 4 * MAX_COORDINATE  # crosses any map

Point = tuple[float, float]


class GridType(IntEnum):
    GRIDLESS = 0
    SQUARE = 1
    HEX_ODD_ROWS = 2
    HEX_EVEN_ROWS = 3
    HEX_ODD_COLUMNS = 4
    HEX_EVEN_COLUMNS = 5


class TokenShape(IntEnum):
    ELLIPSE_1 = 0
    ELLIPSE_2 = 1
    TRAPEZOID_1 = 2
    TRAPEZOID_2 = 3
    RECTANGLE_1 = 4
    RECTANGLE_2 = 5


class Footprint(NamedTuple):
    """A token's box in pixels, and where its centre lies from the top-left corner."""

    width: float
    height: float
    centre_x: float
    centre_y: float


@dataclass(frozen=True, slots=True)
class Grid:
    """A scene's grid, which converts between its units, feet and pixels."""

    type: GridType
    space: float  # pixels; a hex's is from side to side
    distance: float  # scene units in a space
    foot: float  # pixels

    @property
    def is_hex(self) -> bool:
        return self.type >= GridType.HEX_ODD_ROWS

    @property
    def has_columns(self) -> bool:
        return self.type >= GridType.HEX_ODD_COLUMNS

    def pixels(self, units: float) -> float:
        """Always finite: GMs type huge numbers to mean "no end"."""
        length = units * self.space / self.distance
        return length if -_LONGEST <= length <= _LONGEST else copysign(_LONGEST, length)

    def span(self, bottom: float | None, top: float | None) -> tuple[float, float]:
        """Two elevations in pixels, where None is unbounded."""
        return -inf if bottom is None else self.pixels(bottom), inf if top is None else self.pixels(top)

    def units(self, pixels: float) -> float:
        return pixels * self.distance / self.space

    def feet(self, units: float) -> float:
        # Rounding keeps 9 m at exactly 30 ft, since a target at exactly the range is within it.
        return round(self.pixels(units) / self.foot, 9)

    def footprint(self, width: float, height: float, shape: int) -> Footprint:
        if not self.is_hex:
            width, height = width * self.space, height * self.space
            return Footprint(width, height, width / 2, height / 2)
        along, rows = (height, width) if self.has_columns else (width, height)
        length, hex_length = along * self.space, HEX_LENGTH * self.space
        depth = (0.75 * (rows // 1) + 0.5 * (rows % 1) + 0.25) * hex_length  # rows of hexes interlock
        middle = depth / 2 + _lean(along, rows, shape) * 0.75 * hex_length
        if self.has_columns:
            return Footprint(depth, length, middle, length / 2)
        return Footprint(length, depth, length / 2, middle)

    def centre(self, row: int, column: int) -> Point:
        xs, ys = zip(*self.cell(row, column), strict=True)
        return sum(xs) / len(xs), sum(ys) / len(ys)

    def cell(self, row: int, column: int) -> tuple[Point, ...]:
        """The corners of one grid space."""
        if not self.is_hex:
            square = ((0, 0), (1, 0), (1, 1), (0, 1))
            return tuple(((column + x) * self.space, (row + y) * self.space) for x, y in square)
        line, place = (column, row) if self.has_columns else (row, column)
        is_even_grid = self.type in (GridType.HEX_EVEN_ROWS, GridType.HEX_EVEN_COLUMNS)
        middle = place + (0.5 if (line % 2 == 0) == is_even_grid else 0)
        hexagon = ((0, 0), (0.5, 0.25), (0.5, 0.75), (0, 1), (-0.5, 0.75), (-0.5, 0.25))
        corners = [((middle + u) * self.space, (0.75 * line + v) * HEX_LENGTH * self.space) for u, v in hexagon]
        return tuple((v, u) if self.has_columns else (u, v) for u, v in corners)


def _lean(along: float, rows: float, shape: int) -> float:
    """How many rows a hex token's centre lies past the middle of its box. A 2 × 2 token is three hexes, so it leans."""
    if rows % 1 or along % 1 or not TokenShape.ELLIPSE_1 <= shape <= TokenShape.TRAPEZOID_2:
        return 0.0
    count = int(rows)
    widest = ((count - 1) // 2, count // 2, count - 1, 0)[shape]
    hexes = [along - abs(row - widest) for row in range(count)]
    if min(hexes) < 1:
        return 0.0
    return sum(row * each for row, each in enumerate(hexes)) / sum(hexes) - (count - 1) / 2
