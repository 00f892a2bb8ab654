"""The nine lines, and sound, between bodies."""

from math import sqrt

import numpy as np
from numpy.typing import NDArray

from rules.geometry.kernel.areas import find_floor
from rules.geometry.kernel.beam import ALL_LINES, aim, count_of, covered_lines, stopped_lines
from rules.geometry.kernel.compiling import entry, inner
from rules.geometry.kernel.layouts import (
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
from rules.geometry.kernel.walls import ANY, PAST_ONE_DOOR, find_wall
from rules.geometry.parts import Sound

BLOCKED, MUFFLED, CLEAR = int(Sound.BLOCKED), int(Sound.MUFFLED), int(Sound.CLEAR)


@inner
def _pierce(walls: Walls, areas: Areas, start: Point, centre: Point, target: Row) -> int:
    """The lines that pass walls and floors."""
    if not walls.levels.includes[walls.levels.rows[start.level].sees, centre.level]:
        return 0
    passed = ALL_LINES & ~stopped_lines(walls, start, centre, target)
    if passed and len(areas.floors) and start.eye != centre.eye:
        for line in range(9):
            if passed >> line & 1 and find_floor(areas, walls.levels, start, aim(centre, target, line), SIGHT)[1] >= 0:
                passed ^= 1 << line
    return passed


@inner
def _hear(walls: Walls, areas: Areas, listener: Row, maker: Row) -> int:
    start, end = centre_of(maker), centre_of(listener)
    if find_floor(areas, walls.levels, start, end, SOUND)[1] != NOTHING:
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
def _past_darkness(
    walls: Walls, areas: Areas, lights: Lights, start: Point, centre: Point, target: Row, lines: int
) -> int:
    """Those of some lines that no darkness source stops."""
    if find_darkness(walls, areas, lights, centre, centre, YIELDING)[1] != NOTHING:
        return 0
    for line in range(9):
        if (
            lines >> line & 1
            and find_darkness(walls, areas, lights, start, aim(centre, target, line), YIELDING)[1] >= 0
        ):
            lines ^= 1 << line
    return lines


@entry
def count_lines(walls: Walls, areas: Areas, observers: Rows, targets: Rows, counts: NDArray[np.int8]) -> None:
    for observer in range(len(observers)):
        for target in range(len(targets)):
            start, centre = centre_of(observers[observer]), centre_of(targets[target])
            counts[observer, target] = count_of(_pierce(walls, areas, start, centre, targets[target]))


@inner
def look(walls: Walls, areas: Areas, lights: Lights, observer: Row, target: Row, space: float, view: Row) -> bool:
    """Write one pair's view, if the observer has a line to the target or has it in reach, and say whether it has."""
    dx, dy, dz = target.x - observer.x, target.y - observer.y, target.z - observer.z
    bulk = max(observer.radius - space / 2, 0.0) + max(target.radius - space / 2, 0.0)
    distance = max(sqrt(dx * dx + dy * dy + dz * dz) - bulk, 0.0)
    in_reach = distance <= observer.reach + TOLERANCE
    start, centre = centre_of(observer), centre_of(target)
    passed = _pierce(walls, areas, start, centre, target)
    if not passed and not in_reach:
        return False
    view.distance, view.piercing_lines = distance, count_of(passed)
    view.covered_lines = 0 if passed == ALL_LINES else count_of(covered_lines(walls, start, centre, target, space))
    view.sound = _hear(walls, areas, observer, target) if in_reach else BLOCKED
    view.in_angle = _is_in_angle(observer, centre, target)
    if passed and len(lights.darkness):
        passed = _past_darkness(walls, areas, lights, start, centre, target, passed)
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
        if look(walls, areas, lights, observer, target, space, views[count]):
            views[count].other = other
            count += 1
    return count
