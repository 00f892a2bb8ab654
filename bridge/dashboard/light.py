"""Where a scene is bright, dim and dark, found by asking the rules at many points."""

from collections.abc import Generator, Iterator
from math import ceil, sqrt

import numpy as np
from numpy.typing import NDArray

from bridge.dashboard.drawing import Box
from rules.engine import Engine
from rules.geometry.parts import Body, Level

CELL = 8  # dots along the side of a cell. A cell whose corners agree is not looked into
TILE = 64  # dots along the side of a tile, which is worked out and sent as one
MOST_CELLS = 10_000
MOST_CELLS_ACROSS = 400

Tile = tuple[int, int]  # column, row
Dots = NDArray[np.uint8]  # `Brightness` by row and column


class LightMap:
    """The light on one level, as tiles of dots. `stale` holds the tiles that are still to be worked out."""

    def __init__(self, engine: Engine, box: Box, level: Level | None = None) -> None:
        self.box = box
        width, depth = box.right - box.left, box.bottom - box.top
        cell = max(engine.grid_space / 2, sqrt(width * depth / MOST_CELLS), max(width, depth) / MOST_CELLS_ACROSS)
        self.dot = cell / CELL
        self.columns, self.rows = ceil(width / self.dot / TILE), ceil(depth / self.dot / TILE)
        self.stale = set(self._tiles())
        self._engine, self._level = engine, level.id if level else None
        self._height = min(max(0.0, level.bottom), level.top) if level else 0.0

    def doubt(self, box: Box) -> None:
        """Marks the tiles that meet a box as stale."""
        side = self.dot * TILE
        for column, row in self._tiles():
            left, top = self.box.left + column * side, self.box.top + row * side
            if box.meets(Box(left, top, left + side + self.dot, top + side + self.dot)):
                self.stale.add((column, row))

    def work_out(self, tile: Tile) -> Generator[None, None, Dots]:
        """Finds one tile's dots. It yields whenever other work may be let in."""
        left = self.box.left + (tile[0] * TILE + 0.5) * self.dot
        top = self.box.top + (tile[1] * TILE + 0.5) * self.dot
        dots, known = np.empty((TILE, TILE), np.uint8), dict[tuple[int, int], int]()

        def light(x: int, y: int) -> int:
            if (x, y) not in known:
                known[x, y] = self._light_at(left + x * self.dot, top + y * self.dot)
            return known[x, y]

        squares = [(x, y, CELL) for x in range(0, TILE, CELL) for y in range(0, TILE, CELL)]
        while squares:
            x, y, side = squares.pop()
            first = light(x, y)
            if side == 1 or first == light(x + side, y) == light(x, y + side) == light(x + side, y + side):
                dots[y : y + side, x : x + side] = first
            else:
                half = side // 2
                squares += [(x + dx, y + dy, half) for dx in (0, half) for dy in (0, half)]
            yield
        return dots

    def _light_at(self, x: float, y: float) -> int:
        tallness = self._engine.scene.settings.environment.space  # as a Medium creature would be lit
        return self._engine.light_at(Body("", x, y, 1, 1, self._height, level=self._level, tallness=tallness))

    def _tiles(self) -> Iterator[Tile]:
        return ((column, row) for row in range(self.rows) for column in range(self.columns))
