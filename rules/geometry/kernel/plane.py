"""Points, segments, rectangles and cones in the plane."""

from math import sqrt

import numpy as np

from rules.geometry.kernel.compiling import inner
from rules.geometry.kernel.layouts import TOLERANCE, Floats, Point, Row

# The nine points, the centre first, in steps of the target's `aim_x` and `aim_y`.
OFFSETS = np.array([(0, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)], dtype=np.float64)


@inner
def locate(borders: Floats, value: float) -> int:
    """The column or row of a grid that holds a coordinate. Even NaN gets one that exists."""
    low, size = 0, len(borders) - 1
    while size > 1:
        half = size >> 1
        low += half if borders[low + half] <= value else 0
        size -= half
    return low


@inner
def centre_of(thing: Row) -> Point:
    return Point(thing.x, thing.y, thing.z, thing.eye, thing.middle, thing.level, thing.radius)


@inner
def with_eye(point: Point, eye: float) -> Point:
    return Point(point.x, point.y, point.z, eye, point.middle, point.level, point.radius)


@inner
def aim(centre: Point, target: Row, line: int) -> Point:
    """One of the nine points around a target's centre."""
    x, y = centre.x + OFFSETS[line, 0] * target.aim_x, centre.y + OFFSETS[line, 1] * target.aim_y
    return Point(x, y, centre.z, centre.eye, centre.middle, centre.level, centre.radius)


@inner
def length(dx: float, dy: float) -> float:
    return sqrt(dx * dx + dy * dy)


@inner
def distance_to_segment(x: float, y: float, x0: float, y0: float, x1: float, y1: float) -> float:
    dx, dy = x1 - x0, y1 - y0
    along, whole = (x - x0) * dx + (y - y0) * dy, dx * dx + dy * dy
    if along <= 0:
        return length(x - x0, y - y0)
    if along >= whole:
        return length(x - x1, y - y1)
    return abs(dx * (y - y0) - dy * (x - x0)) / sqrt(whole)


@inner
def gap_to_segment(body: Row, x0: float, y0: float, x1: float, y1: float) -> float:
    """How far a segment is from a body's rectangle; 0 where they meet."""
    x0, y0, x1, y1 = x0 - body.x, y0 - body.y, x1 - body.x, y1 - body.y
    across, down = body.half_width, body.half_height
    dx, dy = x1 - x0, y1 - y0
    boxes_meet = abs(x0 + x1) <= 2 * across + abs(dx) and abs(y0 + y1) <= 2 * down + abs(dy)
    if boxes_meet and abs(dx * y0 - dy * x0) <= across * abs(dy) + down * abs(dx):
        return 0.0
    gap: float = min(
        length(max(abs(x0) - across, 0.0), max(abs(y0) - down, 0.0)),
        length(max(abs(x1) - across, 0.0), max(abs(y1) - down, 0.0)),
    )
    for corner in range(4):
        x, y = across if corner & 1 else -across, down if corner & 2 else -down
        gap = min(gap, distance_to_segment(x, y, x0, y0, x1, y1))
    return gap


@inner
def bulk_of(one: Row, other: Row, space: float) -> float:
    """How much two bodies' sizes take off a distance."""
    return float(max(one.radius - space / 2, 0.0) + max(other.radius - space / 2, 0.0))


@inner
def in_cone(thing: Row, spread: float, x: float, y: float) -> bool:
    """A cone includes its edges, and the whole circle of its owner's radius."""
    dx, dy = x - thing.x, y - thing.y
    distance = length(dx, dy)
    ahead: bool = dx * thing.facing_x + dy * thing.facing_y >= spread * distance - TOLERANCE
    return ahead or distance <= thing.radius + TOLERANCE
