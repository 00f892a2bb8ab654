"""Where sound can bend round walls, and the cracks between them that it does not pass.

Neither rests on which doors are open. A wall's heights, levels and state are looked at only when a way comes to it.
"""

from rules.geometry.kernel.compiling import entry, inner
from rules.geometry.kernel.layouts import EVERY_LEVEL, SOUND, TOLERANCE, Floats, Indices, Levels, Row, Rows, Walls
from rules.geometry.kernel.nearby import gather
from rules.geometry.kernel.plane import length
from rules.geometry.kernel.walls import LIMITED, NONE, NORMAL

MOST_CRACKS = 16  # from one end of one wall

_IN_LINE = 1e-9  # the sine of an angle


@inner
def _may_stop(wall: Row) -> bool:
    return bool((wall.restriction[SOUND] != NONE) | (wall.is_door != 0))


@inner
def _backs(other: Row, wall: Row) -> bool:
    """Whether another wall is there whenever this one is, and stops at least as much."""
    own, others = wall.restriction[SOUND], other.restriction[SOUND]
    is_as_tight = (others == NORMAL) | ((others == LIMITED) & (own == LIMITED) & (wall.is_door == 0))
    is_there = (other.bottom <= wall.bottom) & (other.top >= wall.top)
    is_there &= (other.levels == EVERY_LEVEL) | (other.levels == wall.levels)
    return bool(is_as_tight & is_there & (other.is_door == 0) & (other.stopped_side == 0))


@inner
def _stand_together(levels: Levels, wall: Row, other: Row) -> bool:
    is_shared = (wall.levels == other.levels) | (wall.levels == EVERY_LEVEL) | (other.levels == EVERY_LEVEL)
    for level in range(1, len(levels.rows)):
        is_shared |= levels.includes[wall.levels, level] & levels.includes[other.levels, level]
    return bool(is_shared & (wall.bottom < other.top) & (other.bottom < wall.top))


@inner
def _towards(wall: Row, x: float, y: float) -> tuple[float, float]:
    """From a point to the nearest of a wall."""
    dx, dy = wall.x1 - wall.x0, wall.y1 - wall.y0
    share = min(max(((x - wall.x0) * dx + (y - wall.y0) * dy) / (dx * dx + dy * dy), 0.0), 1.0)
    return wall.x0 + share * dx - x, wall.y0 + share * dy - y


@entry
def find_corners(
    walls: Walls, gap: float, found: Indices, arms: Floats, corners: Rows, cracks: Floats, flanks: Indices
) -> tuple[int, int]:
    """Write the walls' ends that jut out, and the gaps narrower than `gap` with the two walls of each. Count both.

    `found` and `arms` are scratch. The arms of an end are the ways in which its wall, and those that back it, leave it.
    """
    corner_count = crack_count = 0
    for end in range(2 * len(walls.rows)):
        wall = walls.rows[end >> 1]
        if not _may_stop(wall):
            continue
        x, y = (wall.x1, wall.y1) if end & 1 else (wall.x0, wall.y0)
        dx, dy = wall.x0 + wall.x1 - 2 * x, wall.y0 + wall.y1 - 2 * y
        dx, dy = dx / length(dx, dy), dy / length(dx, dy)
        near = gather(walls.grid, x, y, gap, gap, found)
        arms[0, 0], arms[0, 1], far_x, far_y = dx, dy, dx, dy
        arm_count, juts = 1, True
        for number in range(2 * near):
            other = walls.rows[found[number >> 1]]
            to_x, to_y = _towards(other, x, y)
            if length(to_x, to_y) > TOLERANCE or not _backs(other, wall):
                continue
            arm_x, arm_y = (other.x1 - x, other.y1 - y) if number & 1 else (other.x0 - x, other.y0 - y)
            whole = length(arm_x, arm_y)
            if whole <= TOLERANCE:
                continue
            arm_x, arm_y = arm_x / whole, arm_y / whole
            turn, ahead = dx * arm_y - dy * arm_x, dx * arm_x + dy * arm_y
            # Of the walls that meet in a corner, the outermost on one side stands for all.
            juts &= (turn < -_IN_LINE) | ((turn <= _IN_LINE) & (ahead > 0))
            if ahead < dx * far_x + dy * far_y:
                far_x, far_y = arm_x, arm_y
            if arm_count < len(arms):
                arms[arm_count, 0], arms[arm_count, 1] = arm_x, arm_y
                arm_count += 1
        if juts:
            corner = corners[corner_count]
            corner.x, corner.y, corner.arm_x, corner.arm_y, corner.far_x, corner.far_y = x, y, dx, dy, far_x, far_y
            corner.wall = end >> 1
            corner_count += 1

        first_crack = crack_count
        for number in range(near):
            other = walls.rows[found[number]]
            to_x, to_y = _towards(other, x, y)
            width = length(to_x, to_y)
            if not (width > TOLERANCE) & (width < gap - TOLERANCE) & _may_stop(other):
                continue
            is_new = _stand_together(walls.levels, wall, other) & (crack_count - first_crack < MOST_CRACKS)
            for arm in range(arm_count):  # along an arm that leads towards the other wall, the gap is narrower still
                is_new &= arms[arm, 0] * to_x + arms[arm, 1] * to_y <= TOLERANCE
            for crack in range(first_crack, crack_count):
                is_new &= flanks[crack, 1] != found[number]
            if is_new:
                cracks[crack_count, 0], cracks[crack_count, 1] = x, y
                cracks[crack_count, 2], cracks[crack_count, 3] = x + to_x, y + to_y
                flanks[crack_count, 0], flanks[crack_count, 1] = end >> 1, found[number]
                crack_count += 1
    return corner_count, crack_count
