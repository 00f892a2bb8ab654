"""The true outline of an area: the pieces of its shapes' edges that have the area on one side only."""

from itertools import pairwise
from math import ceil, cos, pi, radians, sin, sqrt

import numpy as np

from rules.geometry.grid import Integers, build_grid
from rules.geometry.kernel.edges import BESIDE, Flags, find_cuts, find_top_polygons
from rules.geometry.kernel.layouts import EDGE, TOLERANCE, Floats, Grid, Rows
from rules.geometry.parts import Area, Ellipse, Outline
from rules.geometry.shapes import proper_shapes

_CURVE_ERROR = 0.01  # pixels by which a side may fall short of its ellipse
_MOST_SIDES = 2048


def trace_outline(area: Area) -> Floats:
    """Rows of (x0, y0, x1, y1)."""
    polygons = [_flatten(shape) if isinstance(shape, Ellipse) else shape for shape in proper_shapes(area)]
    ends, edges = _edges(polygons)
    if not len(edges):
        return ends
    grid = build_grid(ends, filled=False)
    is_met, cuts = _cuts(edges, grid)
    pieces, owners = _split(ends, cuts)
    # What lies beside a polygon changes only where something meets it, so one piece answers for a whole stretch.
    stands_alone, polygon = is_met[owners], edges["polygon"][owners]
    begins = np.append(True, stands_alone[1:] | stands_alone[:-1] | (polygon[1:] != polygon[:-1]))
    stretches = np.cumsum(begins) - 1
    longest = pieces[np.lexsort((-_lengths(pieces), stretches))[begins]]
    points = _beside(longest)
    tops = np.empty(len(points), np.int32)
    find_top_polygons(edges, grid, points, np.zeros(len(polygons), np.bool_), tops)
    left, right = np.array([*(not each.is_hole for each in polygons), False])[tops].reshape(2, -1)
    return pieces.compress((left != right)[stretches], axis=0)


def _flatten(ellipse: Ellipse) -> Outline:
    """A polygon with a corner at each end of both axes."""
    needed = pi * sqrt(max(ellipse.radius_x, ellipse.radius_y) / (2 * _CURVE_ERROR))
    angles = np.linspace(0, 2 * pi, min(4 * ceil(needed / 4), _MOST_SIDES), endpoint=False)
    along, across, turn = (
        ellipse.radius_x * np.cos(angles),
        ellipse.radius_y * np.sin(angles),
        radians(ellipse.rotation),
    )
    xs, ys = ellipse.x + along * cos(turn) - across * sin(turn), ellipse.y + along * sin(turn) + across * cos(turn)
    return Outline(tuple(zip(xs.tolist(), ys.tolist(), strict=True)), ellipse.is_hole)


def _edges(polygons: list[Outline]) -> tuple[Floats, Rows]:
    """Those that have a length, as plain rows and as the kernel's."""
    sides = (side for each in polygons for side in pairwise((*each.points, each.points[0])))
    ends = np.array([(*start, *end) for start, end in sides], float).reshape(-1, 4)
    numbers = np.repeat(np.arange(len(polygons)), [len(each.points) for each in polygons])
    has_length = _lengths(ends) > TOLERANCE
    ends, numbers = ends[has_length], numbers[has_length]
    edges = np.empty(len(ends), EDGE.dtype)
    edges["x0"], edges["y0"], edges["x1"], edges["y1"] = ends.T
    edges["polygon"], edges["next"] = numbers, np.arange(len(ends)) + 1
    edges["next"][np.diff(numbers, append=-1) != 0] = np.flatnonzero(np.diff(numbers, prepend=-1))
    return ends, edges


def _cuts(edges: Rows, grid: Grid) -> tuple[Flags, Floats]:
    """Which edges meet others, and rows of (edge, share) where another polygon cuts one."""
    is_met, cuts = np.zeros(len(edges), np.bool_), np.empty((len(edges), 2))
    while (count := find_cuts(edges, grid, is_met, cuts)) > len(cuts):
        cuts = np.empty((count, 2))
    return is_met, cuts[:count]


def _split(ends: Floats, cuts: Floats) -> tuple[Floats, Integers]:
    """The pieces between the cuts, in the order of their edges, and the edge of each."""
    owners = np.concatenate((np.arange(len(ends)), cuts[:, 0].astype(np.intp)))
    shares = np.concatenate((np.zeros(len(ends)), cuts[:, 1]))
    order = np.lexsort((shares, owners))
    owners, whole = owners[order], ends[owners[order]]
    starts = whole[:, :2] + shares[order, None] * (whole[:, 2:] - whole[:, :2])
    is_last = np.diff(owners, append=-1) != 0
    pieces = np.hstack((starts, np.where(is_last[:, None], whole[:, 2:], np.roll(starts, -1, axis=0))))
    has_length = _lengths(pieces) > TOLERANCE / 2
    return pieces[has_length], owners[has_length]


def _beside(segments: Floats) -> Floats:
    """A point on one side of each segment's middle, and then one on the other side of each."""
    middles, runs = (segments[:, :2] + segments[:, 2:]) / 2, segments[:, 2:] - segments[:, :2]
    steps = runs[:, ::-1] * (-1, 1) * (BESIDE / _lengths(segments))[:, None]
    return np.ascontiguousarray(np.vstack((middles + steps, middles - steps)))


def _lengths(segments: Floats) -> Floats:
    lengths: Floats = np.hypot(*(segments[:, 2:] - segments[:, :2]).T)
    return lengths
