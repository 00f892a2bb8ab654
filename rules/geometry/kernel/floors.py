"""Which floor stops a line, and how a body stands between floors."""

from math import inf

from rules.geometry.kernel.areas import holds
from rules.geometry.kernel.compiling import entry, inner
from rules.geometry.kernel.layouts import NOTHING, SIGHT, TOLERANCE, Areas, Levels, Point, Row
from rules.geometry.kernel.plane import centre_of
from rules.geometry.parts import EYE_SHARE


@inner
def _share_before(z: float, start: Point, end: Point) -> float:
    """The share of a line that lies before a height, or inf. What is at that height is above it."""
    if (start.middle >= z - TOLERANCE) == (end.middle >= z - TOLERANCE):
        return inf
    return min(max((z - start.middle) / (end.middle - start.middle), 0.0), 1.0)


@inner
def may_meet_floor(areas: Areas, start: Point, end: Point) -> bool:
    """Whether a line passes the height of any floor."""
    if start.middle == end.middle:
        return False
    for index in range(len(areas.floors)):
        if _share_before(areas.floors[index].z, start, end) < inf:
            return True
    return _share_before(areas.ground, start, end) < inf


@entry
def find_floor(areas: Areas, levels: Levels, start: Point, end: Point, sense: int) -> tuple[float, int]:
    """The share of a line that lies before the first surface that stops it, and its area; or inf and NOTHING."""
    if start.middle == end.middle:
        return inf, NOTHING
    stop = _share_before(areas.ground, start, end)
    stopper = len(areas.rows) if stop < inf else NOTHING
    for index in range(len(areas.floors)):
        floor = areas.floors[index]
        share = _share_before(floor.z, start, end)
        if not share < stop or not floor.stops[sense]:
            continue
        if start.level == end.level and not levels.includes[areas.rows[floor.area].levels, start.level]:
            continue
        if holds(areas, floor.area, start.x + share * (end.x - start.x), start.y + share * (end.y - start.y)):
            stop, stopper = share, floor.area
    return stop, stopper


@inner
def _spans(areas: Areas, levels: Levels, floor: Row, body: Row) -> bool:
    """Whether a surface is straight above or below a body's centre, on its level."""
    return bool(levels.includes[areas.rows[floor.area].levels, body.level]) and holds(areas, floor.area, body.x, body.y)


@entry
def stoop(areas: Areas, levels: Levels, body: Row) -> Point:
    """A body's centre. Only as much of it counts as fits under the ceiling, so a giant's head is never upstairs."""
    lowest, highest = body.lowest_ceiling - TOLERANCE, max(body.eye, body.middle) + TOLERANCE
    ceiling = areas.ground if lowest <= areas.ground and areas.ground <= highest else inf
    for index in range(len(areas.floors)):
        floor = areas.floors[index]
        if lowest <= floor.z and floor.z <= highest and floor.stops[SIGHT] and _spans(areas, levels, floor, body):
            ceiling = min(ceiling, floor.z)
    room = ceiling - body.z
    eye, middle = min(body.eye, body.z + EYE_SHARE * room), min(body.middle, body.z + room / 2)
    return Point(body.x, body.y, body.z, eye, middle, body.level, body.radius)


@inner
def stance_of(areas: Areas, levels: Levels, body: Row) -> Point:
    """Like `stoop`, which few bodies are tall enough to need."""
    if max(body.eye, body.middle) < body.lowest_ceiling - 2 * TOLERANCE:
        return centre_of(body)
    return stoop(areas, levels, body)


@inner
def is_grounded(areas: Areas, levels: Levels, body: Row) -> bool:
    """Whether a body is near the highest floor under it, or under them all."""
    lowest = body.z - areas.foothold - TOLERANCE
    if body.base >= lowest:
        return True
    is_aloft = body.base > -inf
    for index in range(len(areas.floors)):
        floor = areas.floors[index]
        if floor.z <= body.z + TOLERANCE and _spans(areas, levels, floor, body):
            if floor.z >= lowest:
                return True
            is_aloft = True
    return not is_aloft
