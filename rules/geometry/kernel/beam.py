"""The nine lines to a body, tried against the walls together.

They run close to each other, so one walk through the index finds the walls for all of them. That matters on real maps,
whose curves are chains of short walls, of which none hides a whole body.
"""

import numpy as np

from rules.geometry.kernel.compiling import inner
from rules.geometry.kernel.layouts import EVERY_LEVEL, NOTHING, SIGHT, TOLERANCE, Levels, Point, Row, Walls
from rules.geometry.kernel.plane import OFFSETS, aim, gap_to_segment, locate
from rules.geometry.kernel.walls import ANY, NEAR_BODY, NONE, NORMAL, crosses, find_wall

# A set of lines has a bit for each of `OFFSETS`.
ALL_LINES = 0b111_111_111

_COUNTS = np.array([lines.bit_count() for lines in range(ALL_LINES + 1)], np.int8)
_ACROSS, _DOWN = OFFSETS[1:, 0].copy(), OFFSETS[1:, 1].copy()  # eight in a row, which the processor takes at once
_SPARE = 1e-4  # pixels, for rounding


@inner
def count_of(lines: int) -> int:
    return int(_COUNTS[lines])


@inner
def _lines_across(wall: Row, start: Point, target: Row) -> int:
    """The lines that meet a wall, seen from above."""
    x0, y0, x1, y1 = wall.x0 - start.x, wall.y0 - start.y, wall.x1 - start.x, wall.y1 - start.y
    x, y, across, down = target.x - start.x, target.y - start.y, target.aim_x + _SPARE, target.aim_y + _SPARE
    # Most walls stop all lines or none. Each figure is how far the target's centre lies inside one edge of the shadow.
    turn = 1.0 if x0 * y1 > y0 * x1 else -1.0
    past_one_end, one_slack = turn * (x0 * y - y0 * x), down * abs(x0) + across * abs(y0)
    past_other_end, other_slack = turn * (x * y1 - y * x1), down * abs(x1) + across * abs(y1)
    behind, slack = turn * ((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)), across * abs(y1 - y0) + down * abs(x1 - x0)
    if abs(x0 * y1 - y0 * x1) > _SPARE * (abs(x1 - x0) + abs(y1 - y0)):
        if (past_one_end < -one_slack) | (past_other_end < -other_slack) | (behind < -slack):
            return 0
        if (past_one_end > one_slack) & (past_other_end > other_slack) & (behind > slack):
            return 0 if turn * wall.stopped_side < 0 else ALL_LINES
    lines = int(crosses(wall, start.x, start.y, target.x, target.y))
    for line in range(8):
        end_x, end_y = target.x + _ACROSS[line] * target.aim_x, target.y + _DOWN[line] * target.aim_y
        lines |= int(crosses(wall, start.x, start.y, end_x, end_y)) << line + 1
    return lines


@inner
def _is_solid(levels: Levels, wall: Row, start: Point, end: Point) -> bool:
    """Whether a wall stops every line between two heights that meets it."""
    lowest, highest = min(start.eye, end.eye), max(start.eye, end.eye)
    if wall.restriction[SIGHT] != NORMAL or lowest < wall.bottom or highest > wall.top:
        return False
    return bool(wall.levels == EVERY_LEVEL or (start.level == end.level and levels.includes[wall.levels, end.level]))


@inner
def _is_absent(levels: Levels, wall: Row, start: Point, end: Point) -> bool:
    """Whether a wall stops no line between two heights."""
    if max(start.eye, end.eye) < wall.bottom - _SPARE or min(start.eye, end.eye) > wall.top + _SPARE:
        return True
    return bool(start.level == end.level and not levels.includes[wall.levels, end.level])


@inner
def _settle(walls: Walls, start: Point, centre: Point, target: Row, doubtful: int, goal: int, gap: float) -> int:
    """Which of some lines the walls stop, cast one by one."""
    stopped = 0
    if doubtful:
        for line in range(9):
            if doubtful >> line & 1:
                index = find_wall(walls, start, aim(centre, target, line), SIGHT, goal, target, gap)[1]
                stopped |= int(index != NOTHING) << line
    return stopped


@inner
def stopped_lines(walls: Walls, start: Point, centre: Point, target: Row) -> int:
    """The lines that walls stop."""
    xs, ys, cells = walls.grid
    columns = len(xs) - 1
    dx, dy = target.x - start.x, target.y - start.y
    across, down = target.aim_x + _SPARE, target.aim_y + _SPARE
    width = across * abs(dy) + down * abs(dx)
    eastwards, southwards = int(dx >= 0), int(dy >= 0)
    east, south = 2 * eastwards - 1, 2 * southwards - 1
    # Row by row from the observer outwards, each from the `near` column to the `far` one. Lengths count that way too.
    row = locate(ys, start.y if abs(dy) > down else start.y - south * down)
    near = far = locate(xs, start.x if abs(dx) > across else start.x - east * across)
    last_row, last_column = southwards * (len(ys) - 2), eastwards * (columns - 1)
    run, rise = abs(dx) + across, abs(dy) + down
    least_slope, most_slope = (abs(dx) - across) / rise, run / max(abs(dy) - down, 0.0)
    stopped = doubtful = 0
    while True:
        depth = south * (ys[row + southwards] - start.y)
        reach = min(run, depth * most_slope + _SPARE) if abs(dy) > down else run
        while far != last_column and east * (xs[far + eastwards] - start.x) <= reach:
            far += east
        first, end = cells[row * columns + min(near, far)], cells[row * columns + max(near, far) + 1]
        slot = first if eastwards else end - 1
        for _ in range(end - first):
            wall = walls.rows[cells[slot]]
            slot += east
            one_end = dx * (wall.y0 - start.y) - dy * (wall.x0 - start.x)
            other_end = dx * (wall.y1 - start.y) - dy * (wall.x1 - start.x)
            if (min(one_end, other_end) > width) | (max(one_end, other_end) < -width):
                continue
            if wall.restriction[SIGHT] == NONE or _is_absent(walls.levels, wall, start, centre):
                continue
            lines = _lines_across(wall, start, target)
            if not _is_solid(walls.levels, wall, start, centre):
                doubtful |= lines
                continue
            stopped |= lines
            if stopped == ALL_LINES:
                return stopped
        if row == last_row or not depth <= rise:
            return stopped | _settle(walls, start, centre, target, doubtful & ~stopped, ANY, 0.0)
        row += south
        if least_slope > 0:
            while near != far and east * (xs[near + eastwards] - start.x) < depth * least_slope - _SPARE:
                near += east


@inner
def covered_lines(walls: Walls, start: Point, centre: Point, target: Row, gap: float) -> int:
    """The lines that the walls less than `gap` from the target stop."""
    xs, ys, cells = walls.grid
    across, down = target.half_width + gap, target.half_height + gap
    first, last = locate(xs, target.x - across), locate(xs, target.x + across)
    stopped = doubtful = 0
    for row in range(locate(ys, target.y - down), locate(ys, target.y + down) + 1):
        for slot in range(cells[row * (len(xs) - 1) + first], cells[row * (len(xs) - 1) + last + 1]):
            wall = walls.rows[cells[slot]]
            if wall.restriction[SIGHT] == NONE or _is_absent(walls.levels, wall, start, centre):
                continue
            lines = _lines_across(wall, start, target)
            if not lines or gap_to_segment(target, wall.x0, wall.y0, wall.x1, wall.y1) >= gap - TOLERANCE:
                continue
            if _is_solid(walls.levels, wall, start, centre):
                stopped |= lines
            else:
                doubtful |= lines
    return stopped | _settle(walls, start, centre, target, doubtful & ~stopped, NEAR_BODY, gap)
