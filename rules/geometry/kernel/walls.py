"""Which wall stops a line."""

from math import inf

from rules.geometry.kernel.compiling import entry, inner, typed
from rules.geometry.kernel.layouts import EVERY_LEVEL, NOTHING, TOLERANCE, Grid, Levels, Point, Row, Walls
from rules.geometry.kernel.plane import distance_to_segment, gap_to_segment, length, locate
from rules.geometry.parts import Restriction

NONE, LIMITED, NORMAL = int(Restriction.NONE), int(Restriction.LIMITED), int(Restriction.NORMAL)
PROXIMITY = int(Restriction.PROXIMITY)

# What `find_wall` looks for: any wall that stops the line; the first; any, with one door let pass; any near a body.
ANY, FIRST, PAST_ONE_DOOR, NEAR_BODY = map(typed, range(4))

SAME_SPOT = 1e-4  # pixels along a line

# The two nearest spots at which a line has met some kind of wall, each with its wall.
Tally = tuple[float, int, float, int]
_NONE_MET = (inf, typed(NOTHING), inf, typed(NOTHING))


@inner
def sides_reached(wall: Row, x0: float, y0: float, x1: float, y1: float) -> tuple[bool, bool, bool]:
    """Whether a wall reaches an endless line, its left, and its right.

    The side of a wall's end depends on that point and the line alone, so two walls always agree about their joint,
    whatever the rounding.
    """
    dx, dy = x1 - x0, y1 - y0
    one_end = dx * (wall.y0 - y0) - dy * (wall.x0 - x0)
    other_end = dx * (wall.y1 - y0) - dy * (wall.x1 - x0)
    slack = TOLERANCE * (abs(dx) + abs(dy))
    on_left, on_right = (one_end < -slack) | (other_end < -slack), (one_end > slack) | (other_end > slack)
    reaches = ((one_end <= slack) | (other_end <= slack)) & ((one_end >= -slack) | (other_end >= -slack))
    return reaches, on_left, on_right


@inner
def _side_of(wall: Row, x: float, y: float) -> float:
    return float((wall.x1 - wall.x0) * (y - wall.y0) - (wall.y1 - wall.y0) * (x - wall.x0))


@inner
def crosses(wall: Row, x0: float, y0: float, x1: float, y1: float) -> bool:
    """Whether a line meets a wall, seen from above. A wall that runs along it, or through its start, is not met."""
    reaches, on_left, on_right = sides_reached(wall, x0, y0, x1, y1)
    start, end = _side_of(wall, x0, y0), _side_of(wall, x1, y1)
    return bool(reaches & (on_left | on_right) & (start != 0) & (start * end <= 0) & (start * wall.stopped_side >= 0))


@inner
def share_before(wall: Row, start: Point, end: Point) -> float:
    """The share of a line that lies before a wall that it crosses."""
    before = _side_of(wall, start.x, start.y)
    return before / (before - _side_of(wall, end.x, end.y))


@inner
def stands_at(levels: Levels, wall: Row, start: Point, end: Point, share: float) -> bool:
    """Whether a wall is there at the height, and on the level, at which a line passes it."""
    z = start.eye + share * (end.eye - start.eye)
    if z < wall.bottom - TOLERANCE or z > wall.top + TOLERANCE:
        return False
    if wall.levels == EVERY_LEVEL or start.level == end.level:
        return bool(levels.includes[wall.levels, start.level])
    middle = start.middle + share * (end.middle - start.middle)
    in_own = on_own = in_other = on_other = False
    for index in range(len(levels.rows)):
        level = levels.rows[index]
        if level.bottom - TOLERANCE <= middle and middle <= level.top + TOLERANCE:
            if index == start.level or index == end.level:
                in_own = True
                on_own |= levels.includes[wall.levels, index]
            elif index > 0:
                in_other = True
                on_other |= levels.includes[wall.levels, index]
    if in_own:
        return on_own
    if in_other:
        return on_other
    return bool(levels.includes[wall.levels, start.level] or levels.includes[wall.levels, end.level])


@inner
def range_through(wall: Row, sense: int, start: Point) -> float:
    """How far from its start a line gets through a wall with a threshold: 0 if the wall acts as a normal one."""
    threshold: float = wall.threshold[sense]
    distance = distance_to_segment(start.x, start.y, wall.x0, wall.y0, wall.x1, wall.y1)
    if wall.restriction[sense] == PROXIMITY:
        gap = max(distance - start.radius, 0.0)
        margin, slack = threshold - gap, gap
    else:
        gap = distance + start.radius
        margin, slack = gap - threshold, 2 * threshold - gap
    if margin <= TOLERANCE:
        return 0.0
    if not wall.attenuates or slack <= 0:
        return inf
    return distance + threshold * margin / (2 * slack)


@inner
def _count(tally: Tally, share: float, index: int, same: float) -> Tally:
    first, first_wall, second, _ = tally
    if share < first - same:
        return share, index, first, first_wall
    if first + same < share and share < second:
        return first, first_wall, share, index
    return tally


@inner
def next_cell(
    grid: Grid, start: Point, end: Point, column: int, row: int, last_column: int, last_row: int
) -> tuple[int, int]:
    """Each step goes towards the last cell, so a walk ends and stays on the grid whatever the numbers are."""
    eastwards, southwards = int(last_column > column), int(last_row > row)
    to_column = abs((grid.xs[column + eastwards] - start.x) * (end.y - start.y))
    to_row = abs((grid.ys[row + southwards] - start.y) * (end.x - start.x))
    if row == last_row or (column != last_column and to_column < to_row):
        return column + 2 * eastwards - 1, row
    return column, row + 2 * southwards - 1


@entry
def find_wall(
    walls: Walls, start: Point, end: Point, sense: int, goal: int, body: Row, gap: float
) -> tuple[float, int]:
    """The share of a line that lies before a wall stops it, and that wall; or inf and NOTHING.

    `body` and `gap` matter only to NEAR_BODY. Limited walls are counted on each side of the line by itself, so a
    chain counts once even where a piece of it runs along the line.
    """
    xs, ys, cells = walls.grid
    column, row = locate(xs, start.x), locate(ys, start.y)
    last_column, last_row = locate(xs, end.x), locate(ys, end.y)
    dx, dy = end.x - start.x, end.y - start.y
    stop, stopper = inf, NOTHING
    left = right = doors = _NONE_MET
    while True:
        cell = row * (len(xs) - 1) + column
        for slot in range(cells[cell], cells[cell + 1]):
            index = cells[slot]
            wall = walls.rows[index]
            restriction = wall.restriction[sense]
            if not crosses(wall, start.x, start.y, end.x, end.y) or restriction == NONE:
                continue
            share = share_before(wall, start, end)
            if not share < inf or not stands_at(walls.levels, wall, start, end, share):
                continue
            if goal == NEAR_BODY and gap_to_segment(body, wall.x0, wall.y0, wall.x1, wall.y1) >= gap - TOLERANCE:
                continue
            if restriction > NORMAL:
                reach, whole = range_through(wall, sense, start), length(dx, dy)
                if whole <= reach + TOLERANCE:
                    continue
                share = max(share, reach / whole)
            if goal == PAST_ONE_DOOR and wall.is_door:
                doors = _count(doors, share, index, SAME_SPOT / length(dx, dy))
                _, _, share, index = doors
            elif restriction == LIMITED:
                _, on_left, on_right = sides_reached(wall, start.x, start.y, end.x, end.y)
                if on_left:
                    left = _count(left, share, index, SAME_SPOT / length(dx, dy))
                if on_right:
                    right = _count(right, share, index, SAME_SPOT / length(dx, dy))
                _, _, share, index = left if left[2] < right[2] else right
            if not share < inf:
                continue
            if goal != FIRST:
                return share, index
            # At a doorpost the wall comes first: it would stop the line with the door open too.
            same = SAME_SPOT / length(dx, dy)
            if share < stop - same or (share <= stop + same and walls.rows[stopper].is_door and not wall.is_door):
                stop, stopper = share, index
        if (column == last_column) & (row == last_row):
            return stop, stopper
        column, row = next_cell(walls.grid, start, end, column, row, last_column, last_row)
