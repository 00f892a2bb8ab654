"""The nine lines, and sound, between bodies."""

from math import inf, sqrt

import numpy as np
from numpy.typing import NDArray

from rules.geometry.kernel.beam import ALL_LINES, count_of, covered_lines, stopped_lines
from rules.geometry.kernel.compiling import entry, inner
from rules.geometry.kernel.floors import find_floor, is_grounded, may_meet_floor, stance_of
from rules.geometry.kernel.layouts import (
    NOTHING,
    SIGHT,
    SOUND,
    TOLERANCE,
    Areas,
    Indices,
    Levels,
    Lights,
    Point,
    Row,
    Rows,
    Walls,
)
from rules.geometry.kernel.light import DEEPEST, find_darkness
from rules.geometry.kernel.plane import aim, bulk_of, in_cone, with_eye
from rules.geometry.kernel.smoke import find_smoke
from rules.geometry.kernel.walls import ANY, PAST_ONE_DOOR, find_wall
from rules.geometry.parts import LowWall, Sound

BLOCKED, MUFFLED, CLEAR = int(Sound.BLOCKED), int(Sound.MUFFLED), int(Sound.CLEAR)
NO_WALL, HALF, THREE_QUARTERS = int(LowWall.NONE), int(LowWall.HALF), int(LowWall.THREE_QUARTERS)


@inner
def _pierce(walls: Walls, areas: Areas, start: Point, centre: Point, target: Row) -> int:
    """The lines that pass walls and floors."""
    if not walls.levels.includes[walls.levels.rows[start.level].sees, centre.level]:
        return 0
    passed = ALL_LINES & ~stopped_lines(walls, start, centre, target)
    if passed and may_meet_floor(areas, start, centre):
        for line in range(9):
            if passed >> line & 1 and find_floor(areas, walls.levels, start, aim(centre, target, line), SIGHT)[1] >= 0:
                passed ^= 1 << line
    return passed


@inner
def _hear(walls: Walls, areas: Areas, maker: Row, start: Point, end: Point) -> int:
    if start.middle != end.middle and find_floor(areas, walls.levels, start, end, SOUND)[1] != NOTHING:
        return BLOCKED
    if find_wall(walls, start, end, SOUND, ANY, maker, 0.0)[1] == NOTHING:
        return CLEAR
    return MUFFLED if find_wall(walls, start, end, SOUND, PAST_ONE_DOOR, maker, 0.0)[1] == NOTHING else BLOCKED


@inner
def _is_in_angle(observer: Row, centre: Point, target: Row) -> bool:
    if observer.vision_spread < -1:
        return True
    for line in range(9):
        end = aim(centre, target, line)
        if in_cone(observer, observer.vision_spread, end.x, end.y):
            return True
    return False


@inner
def _cover(walls: Walls, start: Point, centre: Point, target: Row, passed: int, gap: float) -> tuple[int, int]:
    """How many lines the walls beside a target stop, and how much of it is behind those that the rest pass over."""
    covered = at_half = at_three_quarters = 0
    # The lines of sight, and then level lines at two heights of the target. A loop has the search compiled only once.
    for search in range(int(passed == ALL_LINES), 3 if walls.has_tops and target.tallness > 0 else 1):
        height = target.z + target.tallness * (search + 1) / 4
        near, far = with_eye(start, height if search else start.eye), with_eye(centre, height if search else centre.eye)
        lines = covered_lines(walls, near, far, target, gap)
        if search == 0:
            covered = lines
        elif search == 1:
            at_half = lines
        else:
            at_three_quarters = lines
    if not (at_half | at_three_quarters) & ~covered:
        return count_of(covered), NO_WALL
    # The end of a low wall is worth no more than that of a tall one.
    return count_of(covered), THREE_QUARTERS if count_of(at_three_quarters | covered) > 4 else HALF


@inner
def _past_smoke(areas: Areas, levels: Levels, start: Point, centre: Point, target: Row, lines: int) -> int:
    """Those of some lines that no smoke stops."""
    if find_smoke(areas, levels, centre, centre)[1] != NOTHING:
        return 0
    for line in range(9):
        if lines >> line & 1 and find_smoke(areas, levels, start, aim(centre, target, line))[1] != NOTHING:
            lines ^= 1 << line
    return lines


@inner
def _past_darkness(
    walls: Walls, areas: Areas, lights: Lights, start: Point, centre: Point, target: Row, lines: int
) -> tuple[int, int]:
    """Those of some lines that no darkness source stops, and the rank of the darkness on the best of them."""
    rank = inf
    for line in range(9):
        if lines >> line & 1:
            source = find_darkness(walls, areas, lights, start, aim(centre, target, line), DEEPEST)[1]
            rank = min(rank, 0.0 if source == NOTHING else lights.darkness[source].priority)
            lines ^= int(source != NOTHING) << line
    # Where the light at its centre is all that counts, so is the darkness there.
    source = find_darkness(walls, areas, lights, centre, centre, DEEPEST)[1] if target.lit_points == 1 else NOTHING
    if source != NOTHING:
        lines, rank = 0, max(rank, lights.darkness[source].priority)
    return lines, int(max(rank, 0.0))


@entry
def count_lines(walls: Walls, areas: Areas, observers: Rows, targets: Rows, counts: NDArray[np.int8]) -> None:
    for observer in range(len(observers)):
        start = stance_of(areas, walls.levels, observers[observer])
        for target in range(len(targets)):
            centre = stance_of(areas, walls.levels, targets[target])
            counts[observer, target] = count_of(_pierce(walls, areas, start, centre, targets[target]))


@inner
def look(
    walls: Walls, areas: Areas, lights: Lights, observer: Row, target: Row, space: float, view: Row, always: bool
) -> bool:
    """Write one pair's view, `always` or if the observer has a line or is in reach, and say whether it is written."""
    dx, dy, dz = target.x - observer.x, target.y - observer.y, target.z - observer.z
    distance = max(sqrt(dx * dx + dy * dy + dz * dz) - bulk_of(observer, target, space), 0.0)
    in_reach = distance <= observer.reach + TOLERANCE
    start, centre = stance_of(areas, walls.levels, observer), stance_of(areas, walls.levels, target)
    passed = _pierce(walls, areas, start, centre, target)
    if not (passed or in_reach or always):
        return False
    view.distance, view.piercing_lines = distance, count_of(passed)
    view.covered_lines, view.low_wall = _cover(walls, start, centre, target, passed, space)
    view.sound = _hear(walls, areas, target, centre, start) if in_reach else BLOCKED
    view.may_bend = (view.sound != CLEAR) & in_reach & (distance <= observer.earshot) & (observer.earshot > 0)
    view.shares_ground = in_reach and (
        abs(dz) <= TOLERANCE
        or (is_grounded(areas, walls.levels, observer) and is_grounded(areas, walls.levels, target))
    )
    view.in_angle = _is_in_angle(observer, centre, target)
    if passed and len(areas.smoke):
        passed = _past_smoke(areas, walls.levels, start, centre, target, passed)
    view.smokeless_lines, view.darkness_rank = count_of(passed), 0
    if passed and len(lights.darkness):
        passed, view.darkness_rank = _past_darkness(walls, areas, lights, start, centre, target, passed)
    view.lines = count_of(passed)
    return True


@entry
def survey(
    walls: Walls, areas: Areas, lights: Lights, others: Indices, is_observer: bool, space: float, views: Rows
) -> int:
    """Write the views between the first body and those of `others` that it is in contact with, and count them."""
    count = 0
    for number in range(len(others)):
        other = others[number]
        observer, target = lights.bodies[0 if is_observer else other], lights.bodies[other if is_observer else 0]
        if look(walls, areas, lights, observer, target, space, views[count], False):
            views[count].other = other
            count += 1
    return count
