"""The edges of an area's polygons: where they meet, and which side of them is inside."""

from math import inf

import numpy as np
from numpy.typing import NDArray

from rules.geometry.kernel.compiling import entry, inner
from rules.geometry.kernel.layouts import Floats, Grid, Indices, Row, Rows
from rules.geometry.kernel.plane import locate

BESIDE = 1e-4  # pixels from an edge to the points that stand for its two sides

Flags = NDArray[np.bool_]


@inner
def _share_before(edge: Row, other: Row) -> float:
    """The share of an edge that lies before another's line: inf or NaN if they are parallel."""
    dx, dy = other.x1 - other.x0, other.y1 - other.y0
    turn: float = (edge.x1 - edge.x0) * dy - (edge.y1 - edge.y0) * dx
    return float((other.x0 - edge.x0) * dy - (other.y0 - edge.y0) * dx) / turn


@inner
def _reaches(edge: Row, other: Row) -> bool:
    """Whether an edge comes as near to another's line as the points beside that do."""
    dx, dy = other.x1 - other.x0, other.y1 - other.y0
    start = dx * (edge.y0 - other.y0) - dy * (edge.x0 - other.x0)
    end = dx * (edge.y1 - other.y0) - dy * (edge.x1 - other.x0)
    return bool(abs(start + end) <= abs(start - end) + 4 * BESIDE * (abs(dx) + abs(dy)))


@entry
def find_cuts(edges: Rows, grid: Grid, is_met: Flags, cuts: Floats) -> int:
    """Mark the edges that meet any but their two neighbours, and count where another polygon cuts one.

    As many cuts as fit are written, as (edge, share); one that several cells hold is repeated.
    """
    xs, ys, cells = grid
    count = 0
    for cell in range((len(xs) - 1) * (len(ys) - 1)):
        for slot in range(cells[cell], cells[cell + 1]):
            one = cells[slot]
            edge = edges[one]
            for later in range(slot + 1, cells[cell + 1]):
                two = cells[later]
                other = edges[two]
                if not (_reaches(other, edge) and _reaches(edge, other)) or edge.next == two or other.next == one:
                    continue
                if not abs(_share_before(edge, other)) < inf:  # where parallel edges part, others meet them
                    continue
                is_met[one] = is_met[two] = True
                for index, share in ((one, _share_before(edge, other)), (two, _share_before(other, edge))):
                    if edge.polygon != other.polygon and share > 0 and share < 1:
                        if count < len(cuts):
                            cuts[count, 0], cuts[count, 1] = index, share
                        count += 1
    return count


@entry
def find_top_polygons(edges: Rows, grid: Grid, points: Floats, is_inside: Flags, tops: Indices) -> None:
    """Write for each point the last polygon that holds it, or -1. `is_inside` is scratch, one False to a polygon."""
    xs, ys, cells = grid
    for number in range(len(points)):
        x, y = points[number, 0], points[number, 1]
        west, own = locate(ys, y) * (len(xs) - 1), locate(xs, x)
        for column in range(own + 1):
            for slot in range(cells[west + column], cells[west + column + 1]):
                edge = edges[cells[slot]]
                if (edge.y0 > y) != (edge.y1 > y):
                    crossing = edge.x0 + (y - edge.y0) / (edge.y1 - edge.y0) * (edge.x1 - edge.x0)
                    if xs[column] <= crossing and crossing < min(x, xs[column + 1]):
                        is_inside[edge.polygon] = not is_inside[edge.polygon]
        tops[number] = -1
        for slot in range(cells[west], cells[west + own + 1]):
            polygon = edges[cells[slot]].polygon
            if is_inside[polygon]:
                tops[number], is_inside[polygon] = max(tops[number], polygon), False
