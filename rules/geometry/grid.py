"""Builds the spatial index.

Cell borders follow the quantiles of what is indexed, so a far outlier costs nothing. Where long walls or wide lights
would fill too many cells, the grid gets coarser.
"""

from collections.abc import Callable
from math import inf, sqrt

import numpy as np
from numpy.typing import NDArray

from rules.geometry.kernel.layouts import Floats, Grid

Integers = NDArray[np.intp]

_MARGIN = 1e-3  # pixels around each item, far more than any rounding on a walk through the cells
_FARTHEST = 1e12  # stands in for infinity, as in a light without a limit
_OFF_GRID = 0.37  # keeps borders off the lines that walls are snapped to
_ITEMS_PER_CELL = 2
_POINTS_PER_CELL = 4
_MOST_POINT_CELLS = 255 * 255  # numpy sorts 16 bits without comparing
_ENTRIES_PER_ITEM = 12
_SPARE_ENTRIES = 50_000

Pause = Callable[[], None]  # called between the pieces of long work


def no_pause() -> None:
    pass


def build_grid(ends: Floats, *, filled: bool, pause: Pause = no_pause) -> Grid:
    """Index rows of (x0, y0, x1, y1): segments, or with `filled` the boxes that they span."""
    ends = np.clip(ends, -_FARTHEST, _FARTHEST)
    width, height = (_spread(ends[:, axis::2]) for axis in (0, 1))
    cells = max(len(ends) / _ITEMS_PER_CELL, 1.0)
    while True:
        columns = min(max(sqrt(cells * width / height), 1.0), cells)
        xs, ys = _borders(ends[:, 0::2], round(columns)), _borders(ends[:, 1::2], round(cells / columns))
        pause()
        grid = _fill(xs, ys, ends, filled, pause)
        if grid is not None:
            return grid
        cells = max(cells / 4, 1.0)


def index_points(x: Floats, y: Floats) -> Grid:
    """Like `build_grid`, where each point is in one cell."""
    side = round(sqrt(min(len(x) / _POINTS_PER_CELL, _MOST_POINT_CELLS))) or 1
    xs, ys = (_borders(values[:: len(values) // (8 * side) + 1], side) for values in (x, y))
    cells = ys[1:-1].searchsorted(y, "right") * (len(xs) - 1) + xs[1:-1].searchsorted(x, "right")
    sizes = np.bincount(cells, minlength=(len(xs) - 1) * (len(ys) - 1))
    starts = np.concatenate(([0], np.cumsum(sizes))) + len(sizes) + 1
    return Grid(xs, ys, np.concatenate((starts, np.argsort(cells.astype(np.uint16), kind="stable"))).astype(np.int32))


def _spread(values: Floats) -> float:
    ordered = np.sort(values, axis=None)
    tenth = len(ordered) // 10
    return float(ordered[-1 - tenth] - ordered[tenth]) + 1 if len(ordered) else 1.0


def _borders(values: Floats, count: int) -> Floats:
    ordered = np.sort(values, axis=None)
    between = np.unique(ordered[np.arange(1, count) * len(ordered) // count] + _OFF_GRID)
    return np.concatenate(([-inf], between, [inf]))


def _fill(xs: Floats, ys: Floats, ends: Floats, filled: bool, pause: Pause) -> Grid | None:
    """None where the grid would take too much memory."""
    budget = _ENTRIES_PER_ITEM * len(ends) + _SPARE_ENTRIES
    strips = _spans(xs, ends[:, 0], ends[:, 2], budget)
    if strips is None:
        return None
    pause()
    items, columns = strips
    x0, y0, x1, y1 = ends[items].T
    if not filled:
        slanted = np.abs(x1 - x0) > _MARGIN
        run = np.where(slanted, x1 - x0, 1.0)
        enters = np.where(slanted, np.clip((xs[columns] - _MARGIN - x0) / run, 0, 1), 0.0)
        leaves = np.where(slanted, np.clip((xs[columns + 1] + _MARGIN - x0) / run, 0, 1), 1.0)
        y0, y1 = y0 + enters * (y1 - y0), y0 + leaves * (y1 - y0)
    pause()
    entries = _spans(ys, y0, y1, budget)
    if entries is None:
        return None
    pause()
    strip, rows = entries
    cells = rows * (len(xs) - 1) + columns[strip]
    sizes = np.bincount(cells, minlength=(len(xs) - 1) * (len(ys) - 1))
    starts = np.concatenate(([0], np.cumsum(sizes))) + len(sizes) + 1
    return Grid(xs, ys, np.concatenate((starts, items[strip][np.argsort(cells, kind="stable")])).astype(np.int32))


def _spans(borders: Floats, one_end: Floats, other_end: Floats, budget: int) -> tuple[Integers, Integers] | None:
    """Every pair of an interval and a column (or row) that it touches, unless there are more than `budget`."""
    first = np.searchsorted(borders[1:-1], np.minimum(one_end, other_end) - _MARGIN, side="right")
    counts = np.searchsorted(borders[1:-1], np.maximum(one_end, other_end) + _MARGIN, side="right") - first + 1
    if counts.sum() > budget:
        return None
    intervals = np.repeat(np.arange(len(counts)), counts)
    return intervals, np.arange(len(intervals)) + (first - np.cumsum(counts) + counts)[intervals]
