"""Distances and directions between bodies, which need no map."""

from math import atan2, degrees, hypot, inf

from rules.geometry.kernel.layouts import TOLERANCE
from rules.geometry.parts import Body


def radius_of(body: Body) -> float:
    return min(body.width, body.height) / 2


def distance(a: Body, b: Body, space: float) -> float:
    """From centre to centre, height included, less what either radius exceeds half a grid space by."""
    bulk = max(radius_of(a) - space / 2, 0.0) + max(radius_of(b) - space / 2, 0.0)
    return max(hypot(a.x - b.x, a.y - b.y, a.z - b.z) - bulk, 0.0)


def gap_between(a: Body, b: Body) -> float:
    """From edge to edge, height included. Bodies on different levels are infinitely far apart."""
    if not _share_level(a, b):
        return inf
    dx, dy = _clearances(a, b)
    return hypot(max(dx, 0.0), max(dy, 0.0), max(a.z - b.z - b.stature, b.z - a.z - a.stature, 0.0))


def overlap(a: Body, b: Body) -> bool:
    """Whether two bodies are in each other's space. Touching, from the side or from above, is not enough."""
    return heights_meet(a, b) and _share_level(a, b) and max(_clearances(a, b)) < -TOLERANCE


def is_on_centre_line(blocker: Body, a: Body, b: Body) -> bool:
    """Whether the segment between two centres meets a third body, height included, without lying all in its space."""
    across, down = blocker.width / 2, blocker.height / 2
    x0, y0, x1, y1 = a.x - blocker.x, a.y - blocker.y, b.x - blocker.x, b.y - blocker.y
    dx, dy = x1 - x0, y1 - y0
    if abs(dx * y0 - dy * x0) > (across + TOLERANCE) * abs(dy) + (down + TOLERANCE) * abs(dx):
        return False
    if max(abs(x0), abs(x1)) < across - TOLERANCE and max(abs(y0), abs(y1)) < down - TOLERANCE:
        return False
    up = blocker.stature / 2
    z0, z1 = a.z + a.stature / 2 - blocker.z - up, b.z + b.stature / 2 - blocker.z - up
    first, last = 0.0, 1.0  # the shares of the segment between which it is inside
    for start, run, half in ((x0, dx, across), (y0, dy, down), (z0, z1 - z0, up)):
        if run:
            middle, reach = -start / run, (half + TOLERANCE) / abs(run)
            first, last = max(first, middle - reach), min(last, middle + reach)
        elif abs(start) > half + TOLERANCE:
            return False
    return first <= last


def heights_meet(a: Body, b: Body) -> bool:
    """Whether two bodies have some height in common. Touching from above is not enough."""
    lower, upper = (a, b) if a.z <= b.z else (b, a)
    return upper.z - lower.z < max(lower.stature - TOLERANCE, TOLERANCE)


def bearing(origin: Body, other: Body) -> float:
    """In degrees from -180 to 180, like a facing: 0 is east and 90 is south."""
    return degrees(atan2(other.y - origin.y, other.x - origin.x))


def _share_level(a: Body, b: Body) -> bool:
    return a.level == b.level or a.level is None or b.level is None


def _clearances(a: Body, b: Body) -> tuple[float, float]:
    return abs(a.x - b.x) - (a.width + b.width) / 2, abs(a.y - b.y) - (a.height + b.height) / 2
