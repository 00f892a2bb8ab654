"""How far lights and darkness sources reach."""

from math import inf, sqrt

from rules.geometry.kernel.compiling import entry, inner, shared, typed
from rules.geometry.kernel.floors import find_floor, stance_of
from rules.geometry.kernel.layouts import ANY_LEVEL, LIGHT, NOTHING, TOLERANCE, Areas, Levels, Lights, Point, Row, Walls
from rules.geometry.kernel.plane import aim, centre_of, in_cone, length, locate
from rules.geometry.kernel.walls import ANY, find_wall
from rules.geometry.parts import Brightness

DARK, DIM, BRIGHT = int(Brightness.DARK), int(Brightness.DIM), int(Brightness.BRIGHT)

# What `find_darkness` looks for: the first darkness; the first in which no light of higher priority shines; and of
# all that is like the second, that of the highest priority.
STUBBORN, YIELDING, DEEPEST = map(typed, range(3))

_MOST_STEPS = 1000  # along one line through one darkness source


@inner
def _origin(levels: Levels, source: Row, centre: Point, point: Point) -> Point:
    """Where a source shines from: on the point's own level, unless its height puts it on another.

    Most lamps are left at the elevation of their floor, so one below the point's eyes shines level with them.
    """
    level = levels.rows[point.level]
    shares_level = source.level == ANY_LEVEL or (level.bottom <= centre.middle and centre.middle < level.top)
    eye = max(centre.eye, point.eye) if source.tallness == 0 and source.z >= point.z - TOLERANCE else centre.eye
    on_level = point.level if shares_level else source.level
    return Point(centre.x, centre.y, centre.z, eye, centre.middle, on_level, centre.radius)


@inner
def _along(levels: Levels, start: Point, end: Point, share: float) -> Point:
    z, eye = start.z + share * (end.z - start.z), start.eye + share * (end.eye - start.eye)
    middle = start.middle + share * (end.middle - start.middle)
    far_level = levels.rows[end.level]
    level = end.level if share >= 1 or (far_level.bottom <= middle and middle < far_level.top) else start.level
    return Point(start.x + share * (end.x - start.x), start.y + share * (end.y - start.y), z, eye, middle, level, 0.0)


@inner
def _next_dark(walls: Walls, source: Row, start: Point, end: Point, after: float, step: float) -> float:
    """The first share of a line, past `after`, that a darkness source fills; or inf.

    Walls give the source any shape, so the stretch of the line within its radius is tried in steps.
    """
    dx, dy = end.x - start.x, end.y - start.y
    whole = max(length(dx, dy), TOLERANCE)
    middle = ((source.x - start.x) * dx + (source.y - start.y) * dy) / (whole * whole)
    aside = length(start.x + middle * dx - source.x, start.y + middle * dy - source.y)
    radius = source.dim + TOLERANCE
    if not aside <= radius:
        return inf
    half = sqrt(radius * radius - aside * aside) / whole
    first, last = max(middle - half, 0.0), min(middle + half, 1.0)
    if not first <= last:
        return inf
    steps = int(min(_MOST_STEPS, (last - first) * whole / step)) + 1
    for number in range(steps + 1):
        share: float = first + (last - first) * number / steps
        if share <= after:
            continue
        point = _along(walls.levels, start, end, share)
        if walls.levels.includes[source.lit_levels, point.level] and in_cone(
            source, source.glow_spread, point.x, point.y
        ):
            origin = _origin(walls.levels, source, centre_of(source), point)
            if not source.stopped_by_walls or find_wall(walls, origin, point, LIGHT, ANY, source, 0.0)[1] == NOTHING:
                return share
    return inf


@shared
def find_light(walls: Walls, areas: Areas, lights: Lights, point: Point, above: float) -> int:
    """The brightest light at a point from the lamps and bodies whose priority is higher than `above`."""
    xs, ys, cells = lights.grid
    cell = locate(ys, point.y) * (len(xs) - 1) + locate(xs, point.x)
    placed = cells[cell + 1] - cells[cell]
    best = DARK
    for number in range(placed + len(lights.bodies)):
        body = number - placed
        source = lights.lamps[cells[cells[cell] + number]] if body < 0 else lights.bodies[body]
        if source.dim < 0 or source.is_darkness or source.priority <= above:
            continue
        if body >= 0 and (body == lights.replaced[0] or body == lights.replaced[1]):
            continue
        distance = length(point.x - source.x, point.y - source.y)
        if lights.has_height and source.priority <= 0:
            distance = max(distance, abs(point.middle - source.middle))
        given = BRIGHT if distance <= source.bright + TOLERANCE else DIM if distance <= source.dim + TOLERANCE else DARK
        if given <= best or not walls.levels.includes[source.lit_levels, point.level]:
            continue
        if not in_cone(source, source.glow_spread, point.x, point.y):
            continue
        origin = _origin(walls.levels, source, stance_of(areas, walls.levels, source), point)
        if source.stopped_by_walls:
            if find_wall(walls, origin, point, LIGHT, ANY, source, 0.0)[1] != NOTHING:
                continue
            if source.priority <= 0 and find_floor(areas, walls.levels, origin, point, LIGHT)[1] != NOTHING:
                continue
        for index in range(len(lights.darkness)):
            darkness = lights.darkness[index]
            if (
                darkness.priority >= source.priority
                and _next_dark(walls, darkness, origin, point, -1.0, lights.step) < inf
            ):
                break
        else:
            if given == BRIGHT:
                return BRIGHT
            best = given
    return best


@entry
def find_darkness(
    walls: Walls, areas: Areas, lights: Lights, start: Point, end: Point, manner: int
) -> tuple[float, int]:
    """The share of a line that lies before darkness begins, and its source; or inf and NOTHING.

    `start` may equal `end`.
    """
    stop, stopper = inf, NOTHING
    for index in range(len(lights.darkness)):
        source = lights.darkness[index]
        if abs(start.x + end.x - 2 * source.x) > abs(end.x - start.x) + 2 * (source.dim + TOLERANCE):
            continue
        if manner == DEEPEST and stopper != NOTHING and source.priority <= lights.darkness[stopper].priority:
            continue
        share, limit = -1.0, inf if manner == DEEPEST else stop
        while share < limit:
            share = _next_dark(walls, source, start, end, share, lights.step)
            if share < limit and (
                manner == STUBBORN
                or find_light(walls, areas, lights, _along(walls.levels, start, end, share), source.priority) == DARK
            ):
                stop, stopper = share, index
                break
    return stop, stopper


@entry
def light_on(walls: Walls, areas: Areas, lights: Lights, body: Row) -> tuple[int, int]:
    """The brightest lamplight on a body, and as bits those of its points that no darkness source fills."""
    centre = stance_of(areas, walls.levels, body)
    best, open_points = DARK, 0
    for line in range(body.lit_points):
        point = aim(centre, body, line)
        if best != BRIGHT:
            best = max(best, find_light(walls, areas, lights, point, -inf))
        if not len(lights.darkness) or find_darkness(walls, areas, lights, point, point, STUBBORN)[1] == NOTHING:
            open_points |= 1 << line
    return best, open_points
