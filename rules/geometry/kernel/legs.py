"""One straight leg of a sound's way: what stops it, and what it spends on the doors and limited walls it passes."""

from math import inf

from rules.geometry.kernel.compiling import inner, shared, typed
from rules.geometry.kernel.layouts import NOTHING, SOUND, Acoustics, Point, Row, Walls
from rules.geometry.kernel.plane import length, locate
from rules.geometry.kernel.walls import (
    LIMITED,
    NONE,
    NORMAL,
    SAME_SPOT,
    crosses,
    next_cell,
    range_through,
    share_before,
    sides_reached,
    stands_at,
)

# What `follow` minds: only walls that no sound passes; all walls; those and the cracks between them.
SOLID_WALLS, WALLS, CRACKS = map(typed, range(3))
PAST_DOOR, PAST_LIMITED = 1, 2  # what a label has spent

_FREE, _THIN, _DOOR, _SOLID = range(4)


@inner
def is_known(acoustics: Acoustics, start: Point, end: Point) -> bool:
    """Whether a leg keeps to the part of the map that sound is confined to, if there is one."""
    squares, left, upper, side = acoustics.known
    if not side:
        return True
    count = int(min(2 * length(end.x - start.x, end.y - start.y) / side, 1e6)) + 1
    for number in range(count):
        share = (number + 0.5) / count
        column = (start.x + share * (end.x - start.x) - left) / side
        row = (start.y + share * (end.y - start.y) - upper) / side
        is_inside = (row >= 0) & (row < squares.shape[0]) & (column >= 0) & (column < squares.shape[1])
        if not is_inside or not squares[int(row), int(column)]:
            return False
    return True


@inner
def _effect(walls: Walls, wall: Row, source: Point, start: Point, end: Point, share: float) -> tuple[int, float]:
    """What a wall does to a sound that comes to it, and how far from its source one that it lets pass can get."""
    restriction = wall.restriction[SOUND]
    side = (wall.x1 - wall.x0) * (start.y - wall.y0) - (wall.y1 - wall.y0) * (start.x - wall.x0)
    if restriction == NONE or side * wall.stopped_side < 0 or not stands_at(walls.levels, wall, start, end, share):
        return _FREE, inf
    reach = range_through(wall, SOUND, source) if restriction > NORMAL else 0.0
    if reach > 0:
        return _FREE, reach
    return _THIN if restriction == LIMITED else _DOOR if wall.is_door else _SOLID, inf


@inner
def _pass_door(acoustics: Acoustics, label: Row, echo: Row, door: int, at: float) -> bool:
    """Note a door, and say whether there was room. Two that meet where the way passes are one."""
    trail, number = acoustics.trail, echo.trail
    while number != NOTHING:
        if trail[number].door == door or abs(trail[number].at - at) <= SAME_SPOT:
            return True
        number = trail[number].before
    if echo.trail_end == len(trail):
        return False
    passed = trail[echo.trail_end]
    passed.door, passed.at, passed.before = door, at, echo.trail
    echo.trail, echo.trail_end, echo.doors = echo.trail_end, echo.trail_end + 1, echo.doors + 1
    label.spent |= PAST_DOOR
    return True


@shared
def follow(
    walls: Walls, acoustics: Acoustics, source: Point, start: Point, end: Point, minds: int, label: Row, echo: Row
) -> int:
    """A wall that stops a leg, or NOTHING. What the leg spends is added to a label and its echo.

    A crack does what the weaker of its two walls does, unless the leg has already passed one of that kind.
    """
    whole = length(end.x - start.x, end.y - start.y)
    left_at = right_at = inf  # limited walls count on each side by itself, as in `find_wall`
    doors = echo.doors
    for is_crack in range(1 + (minds == CRACKS and len(acoustics.cracks) > 0)):
        rows, grid = (acoustics.cracks, acoustics.crack_grid) if is_crack else (walls.rows, walls.grid)
        xs, ys, cells = grid
        column, row = locate(xs, start.x), locate(ys, start.y)
        last_column, last_row = locate(xs, end.x), locate(ys, end.y)
        while True:
            cell = row * (len(xs) - 1) + column
            for slot in range(cells[cell], cells[cell + 1]):
                met = rows[cells[slot]]
                if not crosses(met, start.x, start.y, end.x, end.y):
                    continue
                share = share_before(met, start, end)
                effect, limit, index = _SOLID + 1, inf, NOTHING
                for flank in range(1 + is_crack):
                    number = acoustics.flanks[cells[slot], flank] if is_crack else cells[slot]
                    its_effect, its_limit = _effect(walls, walls.rows[number], source, start, end, share)
                    if its_effect < effect:
                        effect, limit, index = its_effect, its_limit, number
                if effect == _SOLID:
                    return index
                if minds == SOLID_WALLS:
                    continue
                label.limit = min(label.limit, limit)
                if effect == _DOOR and not (is_crack and echo.doors > doors):
                    if not _pass_door(acoustics, label, echo, index, label.cost + share * whole):
                        return index
                elif effect == _THIN and not (is_crack and min(left_at, right_at) < inf):
                    _, on_left, on_right = sides_reached(met, start.x, start.y, end.x, end.y)
                    at = share * whole
                    left_at = at if on_left & (left_at == inf) else left_at
                    right_at = at if on_right & (right_at == inf) else right_at
                    is_second = (on_left & (abs(left_at - at) > SAME_SPOT)) | (
                        on_right & (abs(right_at - at) > SAME_SPOT)
                    )
                    if is_second or label.spent & PAST_LIMITED:
                        return index
            if (column == last_column) & (row == last_row):
                break
            column, row = next_cell(grid, start, end, column, row, last_column, last_row)
    if min(left_at, right_at) < inf:
        label.spent |= PAST_LIMITED
    return NOTHING
