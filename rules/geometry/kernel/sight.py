"""The nine lines, and sound, between bodies."""

from math import sqrt

import numpy as np
from numpy.typing import NDArray

from rules.geometry.kernel.areas import find_floor
from rules.geometry.kernel.compiling import entry, inner
from rules.geometry.kernel.layouts import (
    EVERY_LEVEL,
    NOTHING,
    SIGHT,
    SOUND,
    TOLERANCE,
    Areas,
    Indices,
    Lights,
    Point,
    Row,
    Rows,
    Walls,
)
from rules.geometry.kernel.light import YIELDING, find_darkness
from rules.geometry.kernel.plane import centre_of, in_cone
from rules.geometry.kernel.walls import ANY, NEAR_BODY, NORMAL, PAST_ONE_DOOR, find_wall, hides_square, meet
from rules.geometry.parts import Sound

BLOCKED, MUFFLED, CLEAR = int(Sound.BLOCKED), int(Sound.MUFFLED), int(Sound.CLEAR)

# The nine points, in steps of a quarter of the target's smaller side.
OFFSETS = np.array([(0, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)], dtype=np.float64)


@inner
def _aim(target: Row, line: int) -> Point:
    x, y = target.x + OFFSETS[line, 0] * target.radius / 2, target.y + OFFSETS[line, 1] * target.radius / 2
    return Point(x, y, target.z, target.eye, target.level, target.radius)


@inner
def _pierce(walls: Walls, areas: Areas, observer: Row, target: Row) -> tuple[int, int]:
    """How many lines pass walls and floors, and which, as bits."""
    count = passed = 0
    if not walls.levels.includes[walls.levels.rows[observer.level].sees, target.level]:
        return count, passed
    start = centre_of(observer)
    has_floors = len(areas.floors) > 0 and observer.eye != target.eye
    shield = NOTHING  # the lines run close together, so a wall that has stopped one mostly stops the next
    for line in range(9):
        end = _aim(target, line)
        if shield != NOTHING and meet(walls.rows[shield], start.x, start.y, end.x, end.y)[0] <= 1:
            continue
        index = find_wall(walls, start, end, SIGHT, ANY, target, 0.0)[1]
        if index != NOTHING:
            wall = walls.rows[index]
            is_tall = wall.bottom <= min(start.z, end.z) and max(start.z, end.z) <= wall.top
            if (
                wall.restriction[SIGHT] == NORMAL
                and is_tall
                and (wall.levels == EVERY_LEVEL or start.level == end.level)
            ):
                if hides_square(wall, start, target.x, target.y, target.radius / 2):
                    break
                shield = index
        elif not has_floors or find_floor(areas, walls.levels, start, end, SIGHT)[1] == NOTHING:
            count += 1
            passed |= 1 << line
    return count, passed


@inner
def _hear(walls: Walls, areas: Areas, listener: Row, maker: Row) -> int:
    start, end = centre_of(maker), centre_of(listener)
    if find_floor(areas, walls.levels, start, end, SOUND)[1] != NOTHING:
        return BLOCKED
    if find_wall(walls, start, end, SOUND, ANY, maker, 0.0)[1] == NOTHING:
        return CLEAR
    return MUFFLED if find_wall(walls, start, end, SOUND, PAST_ONE_DOOR, maker, 0.0)[1] == NOTHING else BLOCKED


@entry
def count_lines(walls: Walls, areas: Areas, observers: Rows, targets: Rows, counts: NDArray[np.int8]) -> None:
    for observer in range(len(observers)):
        for target in range(len(targets)):
            counts[observer, target] = _pierce(walls, areas, observers[observer], targets[target])[0]


@inner
def look(walls: Walls, areas: Areas, lights: Lights, observer: Row, target: Row, space: float, view: Row) -> bool:
    """Write one pair's view, if the observer has a line to the target or has it in reach, and say whether it has."""
    dx, dy, dz = target.x - observer.x, target.y - observer.y, target.z - observer.z
    bulk = max(observer.radius - space / 2, 0.0) + max(target.radius - space / 2, 0.0)
    distance = max(sqrt(dx * dx + dy * dy + dz * dz) - bulk, 0.0)
    in_reach = distance <= observer.reach + TOLERANCE
    piercing_lines, passed = _pierce(walls, areas, observer, target)
    if not passed and not in_reach:
        return False
    view.distance, view.piercing_lines = distance, piercing_lines
    view.lines = view.covered_lines = view.in_angle = 0
    view.sound = _hear(walls, areas, observer, target) if in_reach else BLOCKED
    start, centre = centre_of(observer), centre_of(target)
    has_darkness = passed != 0 and len(lights.darkness) > 0
    is_engulfed = has_darkness and find_darkness(walls, areas, lights, centre, centre, YIELDING)[1] != NOTHING
    for line in range(9):
        end = _aim(target, line)
        if not view.in_angle:
            view.in_angle = in_cone(observer, observer.vision_spread, end.x, end.y)
        if not passed >> line & 1:
            view.covered_lines += find_wall(walls, start, end, SIGHT, NEAR_BODY, target, space)[1] != NOTHING
        elif not has_darkness:
            view.lines += 1
        elif not is_engulfed:
            view.lines += find_darkness(walls, areas, lights, start, end, YIELDING)[1] == NOTHING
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
        if look(walls, areas, lights, observer, target, space, views[count]):
            views[count].other = other
            count += 1
    return count
