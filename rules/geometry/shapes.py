"""Packs the shapes of areas for the kernel."""

from collections.abc import Iterable, Sequence
from math import cos, hypot, inf, isfinite, radians, sin

import numpy as np

from rules.geometry.kernel.layouts import AREA, FLOOR, SHAPE, TOLERANCE, Areas
from rules.geometry.level_store import LevelStore
from rules.geometry.parts import Area, Ellipse, Outline

Box = tuple[float, float, float, float]


def pack_areas(areas: Sequence[Area], levels: LevelStore) -> Areas:
    rows: list[bytes] = []
    shapes: list[bytes] = []
    corners: list[tuple[float, float]] = []
    floors: list[bytes] = []
    for index, area in enumerate(areas):
        first_shape, boxes = len(shapes), []
        for shape in proper_shapes(area):
            first_corner = len(corners)
            left, upper, right, lower = box = box_of(shape)
            if isinstance(shape, Outline):
                corners += shape.points
                frame = ((left + right) / 2, (upper + lower) / 2, (right - left) / 2, (lower - upper) / 2, 1.0, 0.0)
            else:
                turn = radians(shape.rotation)
                frame = (shape.x, shape.y, shape.radius_x, shape.radius_y, cos(turn), sin(turn))
            shapes.append(SHAPE.pack(shape.is_hole, first_corner, len(corners), *frame))
            if not shape.is_hole:
                boxes.append(box)
        top = area.top + (TOLERANCE if area.includes_top or area.top == area.bottom else -TOLERANCE)
        heights = (area.bottom - TOLERANCE, top)
        rows.append(AREA.pack(*_around(boxes), *heights, levels.number_set(area.levels), first_shape, len(shapes)))
        floors += (FLOOR.pack(it.z, index, it.stops_sight, it.stops_light, it.stops_sound) for it in area.surfaces)
    return Areas(AREA.rows(rows), SHAPE.rows(shapes), np.array(corners, float).reshape(-1, 2), FLOOR.rows(floors))


def proper_shapes(area: Area) -> list[Outline | Ellipse]:
    """Those that can enclose something."""
    return [shape for shape in area.shapes if _is_proper(shape)]


def box_of(shape: Outline | Ellipse) -> Box:
    if isinstance(shape, Outline):
        xs, ys = zip(*shape.points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)
    turn = radians(shape.rotation)
    across = hypot(shape.radius_x * cos(turn), shape.radius_y * sin(turn))
    down = hypot(shape.radius_x * sin(turn), shape.radius_y * cos(turn))
    return shape.x - across, shape.y - down, shape.x + across, shape.y + down


def _is_proper(shape: Outline | Ellipse) -> bool:
    if isinstance(shape, Outline):
        return len(shape.points) >= 3 and isfinite(sum(map(sum, shape.points)))
    return 0 < shape.radius_x < inf and 0 < shape.radius_y < inf and isfinite(shape.x + shape.y + shape.rotation)


def _around(boxes: Iterable[Box]) -> Box:
    lefts, uppers, rights, lowers = zip(*(boxes or [(0.0, 0.0, 0.0, 0.0)]), strict=True)
    return min(lefts), min(uppers), max(rights), max(lowers)
