"""Packs the shapes of areas for the kernel."""

from collections.abc import Callable, Iterable, Sequence
from math import cos, hypot, inf, isfinite, radians, sin

import numpy as np

from rules.geometry.kernel.layouts import AREA, FLOOR, RUN, SHAPE, SMOKE, TOLERANCE, Areas, Floats
from rules.geometry.level_store import LevelStore
from rules.geometry.parts import GROUND_WITHIN_FEET, Area, Ellipse, Environment, Outline

Box = tuple[float, float, float, float]


def pack_areas(
    areas: Sequence[Area], outline_of: Callable[[str], Floats], levels: LevelStore, environment: Environment
) -> Areas:
    rows: list[bytes] = []
    shapes: list[bytes] = []
    corners: list[tuple[float, float]] = []
    floors: list[bytes] = []
    smoke: list[bytes] = []
    rims, rim_rows = [np.empty((0, 4))], 0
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
        if area.is_opaque:
            rims.append(_in_runs(outline_of(area.id)))
            smoke.append(SMOKE.pack(index, rim_rows, rim_rows + len(rims[-1])))
            rim_rows += len(rims[-1])
    return Areas(
        AREA.rows(rows),
        SHAPE.rows(shapes),
        np.array(corners, float).reshape(-1, 2),
        FLOOR.rows(floors),
        SMOKE.rows(smoke),
        np.concatenate(rims),
        ground=-inf if environment.ground is None else float(environment.ground),
        foothold=float(GROUND_WITHIN_FEET * environment.foot),
    )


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


def _in_runs(outline: Floats) -> Floats:
    """An outline as `Areas.rims` holds it. Its last piece fills up the last run."""
    spare = -len(outline) % (RUN - 1)
    runs = np.vstack((outline, outline[-1:].repeat(spare, axis=0))).reshape(-1, RUN - 1, 4)
    ends = runs.reshape(-1, 2 * (RUN - 1), 2)
    boxes = np.hstack((ends.min(axis=1), ends.max(axis=1)))
    return np.concatenate((boxes[:, None], runs), axis=1).reshape(-1, 4)


def _is_proper(shape: Outline | Ellipse) -> bool:
    if isinstance(shape, Outline):
        return len(shape.points) >= 3 and isfinite(sum(map(sum, shape.points)))
    return 0 < shape.radius_x < inf and 0 < shape.radius_y < inf and isfinite(shape.x + shape.y + shape.rotation)


def _around(boxes: Iterable[Box]) -> Box:
    lefts, uppers, rights, lowers = zip(*(boxes or [(0.0, 0.0, 0.0, 0.0)]), strict=True)
    return min(lefts), min(uppers), max(rights), max(lowers)
