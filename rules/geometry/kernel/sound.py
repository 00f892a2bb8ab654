"""Sound round corners: the shortest ways from a source, over the walls' ends and the rims of floors.

A shortest way is taut, so from a corner it goes on only into the shadow of that corner's wall. Rays cut the shadow
into triangles that each end at a wall, and only the corners inside those are tried. The work therefore grows with
what the sound reaches, and not with the map.
"""

from math import atan2, cos, inf, pi, sin

from rules.geometry.kernel.compiling import entry, inner, shared, typed
from rules.geometry.kernel.floors import find_floor, may_meet_floor, stance_of
from rules.geometry.kernel.layouts import (
    ANY_LEVEL,
    NOTHING,
    RIM,
    SOUND,
    SPACE,
    TOLERANCE,
    Acoustics,
    Areas,
    Levels,
    Point,
    Row,
    Rows,
    Search,
    Walls,
)
from rules.geometry.kernel.legs import CRACKS, PAST_DOOR, SOLID_WALLS, WALLS, follow, is_known
from rules.geometry.kernel.plane import length, locate
from rules.geometry.kernel.search import LABELS, begin, draft, is_beaten, offer, take
from rules.geometry.kernel.walls import NONE

NARROWEST_GAP = 0.2  # of a space

# A way is measured from corner to corner, but tried a hair beyond each, and to one side of its wall. In spaces.
_BEYOND, _ASIDE, _MARGIN = 2e-3, 1e-6, 1e-2
_SLACK = 0.02  # radians by which a way may seem not to be taut, because of that
_WIDEST_TRIANGLE, _PAST_THE_END = pi / 4, 1e-5  # radians
_TRAIL = 2  # in `Search.counts`
_NO_LABEL = typed(NOTHING)


@inner
def _at(echo: Row, x: float, y: float) -> Point:
    return Point(x, y, echo.z, echo.eye, echo.middle, echo.level, 0.0)


@inner
def _stand(echo: Row, point: Point) -> None:
    echo.z, echo.eye, echo.middle, echo.level = point.z, point.eye, point.middle, point.level


@inner
def _continue(search: Search, number: int, label: Row, before: Row, echo: Row) -> None:
    """Have a draft and its echo go on from a label."""
    here = search.labels[number]
    label.parent, label.spent, label.limit = number, here.spent, here.limit
    echo.doors, echo.trail, echo.trail_end = before.doors, before.trail, search.counts[_TRAIL]


@inner
def _toll(doors: int, door_length: float) -> float:
    return (doors - 1) * door_length if doors > 1 else 0.0


@inner
def _past_floor(areas: Areas, levels: Levels, source: Point, start: Point, z: float, space: float) -> Point:
    """Where sound goes on once it is through an opening at that height. Its level is NOTHING if there is none."""
    way = 1.0 if start.middle < z - TOLERANCE else -1.0
    eye, level, bottom = z + way * space / 2, NOTHING, -inf
    for index in range(1, len(levels.rows)):
        other = levels.rows[index]
        if (other.bottom <= eye) & (eye < other.top) & (other.bottom >= bottom):
            level, bottom = index, other.bottom
    level = ANY_LEVEL if source.level == ANY_LEVEL else level
    past = Point(start.x, start.y, z if way > 0 else -inf, eye, z + way * _MARGIN * space, level, 0.0)
    return past if may_meet_floor(areas, source, past) else source


@shared
def _try_corner(
    walls: Walls, areas: Areas, acoustics: Acoustics, source: Point, number: int, node: int, most: float, toll: float
) -> None:
    """Offer the way from a label to a node, if it is no longer than `most`. A corner has a node for each turn."""
    search, space, corner = acoustics.search, acoustics.space, acoustics.corners[node >> 1]
    before, label, echo = acoustics.echoes[number], draft(search), acoustics.echoes[search.counts[LABELS]]
    dx, dy = corner.x - before.x, corner.y - before.y
    stride = length(dx, dy)
    start = past = _at(before, before.from_x, before.from_y)
    base, run, anchor = before.base, before.run + stride, before.anchor
    turn, beyond = 0.0, 0.0
    if corner.wall == RIM:
        past, beyond = _past_floor(areas, walls.levels, source, start, corner.z, space), NARROWEST_GAP - _BEYOND
        base, run, anchor = base + length(run, corner.z - anchor), 0.0, corner.z
    elif corner.wall == SPACE:
        past = source
    else:
        turn, beyond = 2.0 * (node & 1) - 1, _BEYOND
    label.node, label.layer, label.cost = node, past.eye, base + run + _toll(before.doors, toll)
    _continue(search, number, label, before, echo)
    if label.cost > min(most, label.limit) or past.level == NOTHING or is_beaten(search, label, _NO_LABEL):
        return

    x, y = corner.x - beyond * space * corner.arm_x, corner.y - beyond * space * corner.arm_y
    aside_x, aside_y = -turn * _ASIDE * space * corner.arm_y, turn * _ASIDE * space * corner.arm_x
    end = _at(before, x + aside_x, y + aside_y)
    if not is_known(acoustics, start, end):
        return
    minds = WALLS if (number == 0) & (corner.wall == SPACE) else CRACKS
    label.cost -= stride
    for _ in range(2 if turn else 1):  # the second leg is the hair's breadth round the wall's end
        if follow(walls, acoustics, source, start, end, minds, label, echo) != NOTHING:
            return
        start, end = end, _at(before, x - aside_x, y - aside_y)
        label.cost += stride
    beyond_floor = Point(x, y, past.z, past.eye, past.middle, past.level, 0.0)
    if end.middle != past.middle and find_floor(areas, walls.levels, end, beyond_floor, SOUND)[1] != NOTHING:
        return
    label.cost = label.rank = base + run + _toll(echo.doors, toll)
    label.tie = node
    if label.cost > min(most, label.limit):
        return
    _stand(echo, past)
    echo.x, echo.y, echo.from_x, echo.from_y, echo.turn = corner.x, corner.y, end.x, end.y, turn
    echo.base, echo.run, echo.anchor, echo.is_taken = base, run, anchor, 0
    echo.heading_x, echo.heading_y = dx / stride, dy / stride
    if offer(search):
        search.counts[_TRAIL] = echo.trail_end


@inner
def _shadow(acoustics: Acoustics, label: Row, echo: Row) -> tuple[float, float]:
    """The bearing at which the ways on from a label begin, and how far they turn from it."""
    if not echo.turn:
        return 0.0, 2 * pi
    corner, x, y = acoustics.corners[label.node >> 1], echo.heading_x, echo.heading_y
    # Both arms are on the side that it turns to. The nearer one ends the shadow.
    ahead = max(x * corner.arm_x + y * corner.arm_y, x * corner.far_x + y * corner.far_y)
    return atan2(y, x) - echo.turn * _SLACK, atan2(max(1 - ahead * ahead, 0.0) ** 0.5, ahead) + _SLACK


@inner
def _extent(x0: float, y0: float, x1: float, y1: float, upper: float, lower: float) -> tuple[float, float]:
    """The least and the greatest x of a segment between two values of y."""
    if (max(y0, y1) < upper) | (min(y0, y1) > lower):
        return inf, -inf
    one, other = x0, x1
    if y0 != y1:
        one = x0 + (x1 - x0) * min(max((upper - y0) / (y1 - y0), 0.0), 1.0)
        other = x0 + (x1 - x0) * min(max((lower - y0) / (y1 - y0), 0.0), 1.0)
    return min(one, other), max(one, other)


@inner
def _is_round(walls: Walls, areas: Areas, corner: Row, echo: Row) -> bool:
    """Whether a corner's wall may be in the way of sound at an echo's height."""
    wall = walls.rows[corner.wall]
    is_there = (wall.bottom <= echo.eye) & ((wall.top > echo.z) | (len(areas.floors) == 0))
    return bool(is_there & (wall.restriction[SOUND] != NONE) & walls.levels.includes[wall.levels, echo.level])


@inner
def _go_on(
    walls: Walls, areas: Areas, acoustics: Acoustics, source: Point, number: int, ear: Row, reach: float, toll: float
) -> None:
    """Offer the ways on from one label. If `ear` is the only one, leave out those that cannot come to it."""
    search, (xs, ys, cells), margin = acoustics.search, acoustics.grid, _MARGIN * acoustics.space
    here, echo = search.labels[number], acoustics.echoes[number]
    radius, turn = min(reach, here.limit) - here.cost + margin, echo.turn if echo.turn else 1.0
    start = _at(echo, echo.from_x, echo.from_y)
    bearing, left = _shadow(acoustics, here, echo)
    ux, uy = cos(bearing), sin(bearing)
    while left > 0:
        ray_x, ray_y = ux - turn * _PAST_THE_END * uy, uy + turn * _PAST_THE_END * ux
        end = _at(echo, start.x + radius * ray_x, start.y + radius * ray_y)
        stopper = follow(walls, acoustics, source, start, end, SOLID_WALLS, here, echo)
        angle = min(left, _WIDEST_TRIANGLE)
        x0 = y0 = x1 = y1 = 0.0
        if stopper != NOTHING:
            wall = walls.rows[stopper]
            x0, y0, x1, y1 = wall.x0 - start.x, wall.y0 - start.y, wall.x1 - start.x, wall.y1 - start.y
            if turn * (x0 * y1 - y0 * x1) < 0:
                x0, y0, x1, y1 = x1, y1, x0, y0
            angle = min(angle, max(atan2(turn * (ux * y1 - uy * x1), ux * x1 + uy * y1), _PAST_THE_END))
        bearing, left = bearing + turn * angle, left - angle
        vx, vy = cos(bearing), sin(bearing)
        near = far = radius / cos(angle / 2)
        if stopper != NOTHING:
            area = x0 * y1 - y0 * x1
            to_wall = area / (ray_x * (y1 - y0) - ray_y * (x1 - x0)), area / (vx * (y1 - y0) - vy * (x1 - x0))
            if (to_wall[1] > 0) & (to_wall[1] < 4 * far):  # or it runs nearly along the wall
                near, far = to_wall
        ax, ay, bx, by = near * ux, near * uy, far * vx, far * vy
        depth = margin * length(bx - ax, by - ay)
        highest, lowest = max(min(0.0, min(ay, by)), -radius), min(max(0.0, max(ay, by)), radius)
        for row in range(locate(ys, start.y + highest - margin), locate(ys, start.y + lowest + margin) + 1):
            upper, lower = ys[row] - start.y - margin, ys[row + 1] - start.y + margin
            west, east = inf, -inf
            for side in range(3):
                from_x, from_y = (bx, by) if side == 2 else (0.0, 0.0)
                to_x, to_y = (bx, by) if side == 1 else (ax, ay)
                least, greatest = _extent(from_x, from_y, to_x, to_y, upper, lower)
                west, east = min(west, least), max(east, greatest)
            first, last = locate(xs, start.x + west - margin), locate(xs, start.x + east + margin)
            for slot in range(cells[row * (len(xs) - 1) + first], cells[row * (len(xs) - 1) + last + 1]):
                corner = acoustics.corners[cells[slot]]
                x, y = corner.x - start.x, corner.y - start.y
                is_inside = (turn * (ux * y - uy * x) >= -margin) & (turn * (x * vy - y * vx) >= -margin)
                is_inside &= turn * ((bx - ax) * (y - ay) - (by - ay) * (x - ax)) >= -depth
                if not is_inside & (x * x + y * y <= radius * radius):
                    continue
                x, y = corner.x - echo.x, corner.y - echo.y
                most = reach - length(ear.to_x - corner.x, ear.to_y - corner.y) if ear.is_alone else reach
                slack = _SLACK * length(x, y)
                own, other = x * corner.arm_y - y * corner.arm_x, x * corner.far_y - y * corner.far_x
                lefts, rights = max(own, other) <= slack, min(own, other) >= -slack
                if corner.wall < 0:
                    lefts, rights = True, False
                elif slack < TOLERANCE or not _is_round(walls, areas, corner, echo):
                    continue
                for way in range(1 - lefts, 1 + rights):
                    _try_corner(walls, areas, acoustics, source, number, 2 * cells[slot] + way, most, toll)
        ux, uy = vx, vy


@inner
def _arrive(walls: Walls, areas: Areas, acoustics: Acoustics, source: Point, end: Point, ear: Row, toll: float) -> None:
    """Write the shortest of the ways that go on to one listener."""
    search, margin = acoustics.search, _MARGIN * acoustics.space
    label, echo = draft(search), acoustics.echoes[search.counts[LABELS]]
    ear.open_way = ear.way = inf
    ear.trail = NOTHING
    for number in range(search.counts[LABELS]):
        before = acoustics.echoes[number]
        dx, dy = end.x - before.x, end.y - before.y
        stride = length(dx, dy)
        if not before.is_taken or before.base + before.run + stride > ear.reach:
            continue
        if before.turn and before.turn * (before.heading_x * dy - before.heading_y * dx) < -_SLACK * stride - margin:
            continue
        rise = end.z - source.z if before.anchor == source.middle else end.middle - before.anchor
        way = before.base + length(before.run + stride, rise)
        # An open way is of interest beside a shorter one only where a second door stops the sound.
        best = ear.way if before.doors or toll < inf else ear.open_way
        if way + _toll(before.doors, toll) > min(ear.reach, best - TOLERANCE):
            continue
        start = _at(before, before.from_x, before.from_y)
        _continue(search, number, label, before, echo)
        label.cost = search.labels[number].cost
        if follow(walls, acoustics, source, start, end, CRACKS if number else WALLS, label, echo) != NOTHING:
            continue
        way += _toll(echo.doors, toll)
        if way > min(ear.reach, label.limit + TOLERANCE) or not is_known(acoustics, start, end):
            continue
        if find_floor(areas, walls.levels, start, end, SOUND)[1] != NOTHING:
            continue
        if not label.spent & PAST_DOOR:
            ear.open_way = min(ear.open_way, way)
        if way < ear.way:
            ear.way, ear.trail, search.counts[_TRAIL] = way, echo.trail, echo.trail_end


@entry
def listen(walls: Walls, areas: Areas, acoustics: Acoustics, bodies: Rows, ears: Rows, toll: float) -> None:
    """Write the ways to some ears. Those in a row that have one source share a search, whose labels stay to be read.

    Each closed door after the first adds `toll` to a way's length.
    """
    search, first = acoustics.search, 0
    while first < len(ears):
        ear, end, reach = ears[first], first, 0.0
        while end < len(ears) and (ears[end].maker == ear.maker) & (ears[end].x == ear.x) & (ears[end].y == ear.y):
            reach, end = max(reach, ears[end].reach), end + 1
        end = max(end, first + 1)
        maker = bodies[ear.maker]
        home = maker.x, maker.y
        maker.x, maker.y = ear.x, ear.y
        source = stance_of(areas, walls.levels, maker)
        maker.x, maker.y = home
        ear.is_alone = (end == first + 1) & (ear.listener != NOTHING)
        ear.to_x, ear.to_y = bodies[max(ear.listener, 0)].x, bodies[max(ear.listener, 0)].y

        begin(search, 2 * len(acoustics.corners), 0.0)
        echo, search.counts[_TRAIL] = acoustics.echoes[0], 0
        _stand(echo, source)
        echo.x, echo.y, echo.from_x, echo.from_y, echo.turn = source.x, source.y, source.x, source.y, 0.0
        echo.base, echo.run, echo.anchor, echo.doors, echo.trail = 0.0, 0.0, source.middle, 0, NOTHING
        while True:
            number = take(search)
            if number == NOTHING:
                break
            if number == 0 or acoustics.corners[search.labels[number].node >> 1].wall != SPACE:
                acoustics.echoes[number].is_taken = 1
                _go_on(walls, areas, acoustics, source, number, ear, reach, toll)
        for index in range(first, end):
            if ears[index].listener != NOTHING:
                listener = stance_of(areas, walls.levels, bodies[ears[index].listener])
                _arrive(walls, areas, acoustics, source, listener, ears[index], toll)
        first = end
