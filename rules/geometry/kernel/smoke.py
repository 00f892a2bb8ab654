"""Which opaque area stops a line of sight."""

from math import inf

from rules.geometry.kernel.areas import holds
from rules.geometry.kernel.compiling import entry, inner
from rules.geometry.kernel.layouts import NOTHING, RUN, TOLERANCE, Areas, Floats, Levels, Point, Row
from rules.geometry.kernel.outlines import meet_outline


@inner
def _misses_box(left: float, upper: float, right: float, lower: float, start: Point, end: Point) -> bool:
    across, down = (right - left) / 2 + TOLERANCE, (lower - upper) / 2 + TOLERANCE
    x, y, dx, dy = start.x - (left + right) / 2, start.y - (upper + lower) / 2, end.x - start.x, end.y - start.y
    if abs(2 * x + dx) > 2 * across + abs(dx) or abs(2 * y + dy) > 2 * down + abs(dy):
        return True
    return abs(dx * y - dy * x) > across * abs(dy) + down * abs(dx)


@inner
def _within_heights(area: Row, start: Point, end: Point) -> tuple[float, float]:
    """The shares of a line between which it is at an area's height. The first is the greater if it never is."""
    rise = end.eye - start.eye
    if rise == 0:
        return (0.0, 1.0) if area.bottom <= start.eye and start.eye <= area.top else (1.0, 0.0)
    at_bottom, at_top = (area.bottom - start.eye) / rise, (area.top - start.eye) / rise
    return max(min(at_bottom, at_top), 0.0), min(max(at_bottom, at_top), 1.0)


@inner
def _meet_rim(rim: Floats, start: Point, end: Point, first: float, last: float) -> float:
    """The share of a line, between two of them, at which it first meets a rim; or inf."""
    dx, dy = end.x - start.x, end.y - start.y
    x0, y0, x1, y1 = start.x + first * dx, start.y + first * dy, start.x + last * dx, start.y + last * dy
    share = inf
    for row in range(0, len(rim), RUN):
        if not _misses_box(rim[row, 0], rim[row, 1], rim[row, 2], rim[row, 3], start, end):
            share = min(share, meet_outline(rim[row + 1 : row + RUN], x0, y0, x1, y1))
    return first + share * (last - first) if share < inf else inf


@entry
def find_smoke(areas: Areas, levels: Levels, start: Point, end: Point) -> tuple[float, int]:
    """The share of a line that lies before smoke begins, and its area; or inf and NOTHING.

    Whoever has feet in the smoke is in it, however low it lies. `start` may equal `end`.
    """
    stop, stopper = inf, NOTHING
    for index in range(len(areas.smoke)):
        smoke = areas.smoke[index]
        area = areas.rows[smoke.area]
        is_on_level = levels.includes[area.levels, start.level]
        if _misses_box(area.left, area.upper, area.right, area.lower, start, end):
            continue
        if not is_on_level and not levels.includes[area.levels, end.level]:
            continue
        at_height = area.bottom <= start.z and start.z <= area.top
        if is_on_level and at_height and holds(areas, smoke.area, start.x, start.y):
            return 0.0, smoke.area
        first, last = _within_heights(area, start, end)
        if not first <= last:
            continue
        share = first
        if not holds(areas, smoke.area, start.x + first * (end.x - start.x), start.y + first * (end.y - start.y)):
            share = _meet_rim(areas.rims[smoke.first_rim : smoke.end_rim], start, end, first, last)
        if share < stop:
            stop, stopper = share, smoke.area
    return stop, stopper
