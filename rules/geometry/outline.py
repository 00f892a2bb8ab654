"""The true outline of an area: the pieces of its shapes' edges that have the area on one side only."""

from math import ceil, cos, pi, radians, sin, sqrt

import numpy as np

from rules.geometry.kernel.areas import holds
from rules.geometry.kernel.layouts import TOLERANCE, Floats
from rules.geometry.level_store import LevelStore
from rules.geometry.parts import Area, Ellipse, Outline
from rules.geometry.shapes import box_of, pack_areas, proper_shapes

_CURVE_ERROR = 0.01  # pixels by which a side may fall short of its ellipse
_MOST_SIDES = 2048
_BESIDE = 1e-4  # pixels


def trace_outline(area: Area) -> Floats:
    """Rows of (x0, y0, x1, y1)."""
    polygons = [_flatten(shape) if isinstance(shape, Ellipse) else shape for shape in proper_shapes(area)]
    if not polygons:
        return np.empty((0, 4))
    edges = [_edges(polygon) for polygon in polygons]
    boxes = np.array([box_of(polygon) for polygon in polygons])
    pieces = []
    for index, box in enumerate(boxes):
        touching = ((boxes[:, :2] <= box[2:] + TOLERANCE) & (boxes[:, 2:] >= box[:2] - TOLERANCE)).all(axis=1)
        neighbours = [edges[other] for other in np.flatnonzero(touching) if other != index]
        pieces.append(_split(edges[index], np.concatenate(neighbours)) if neighbours else edges[index])
    segments = np.concatenate(pieces)
    packed = pack_areas([Area(area.id, tuple(polygons))], LevelStore())
    middles, runs = (segments[:, :2] + segments[:, 2:]) / 2, segments[:, 2:] - segments[:, :2]
    steps = runs * (_BESIDE / np.hypot(*runs.T))[:, None]
    divides = [
        holds(packed, 0, x - dy, y + dx) != holds(packed, 0, x + dy, y - dx)
        for x, y, dx, dy in np.hstack((middles, steps)).tolist()
    ]
    return segments[np.array(divides, np.bool_)]


def touches(outline: Floats, x0: float, y0: float, x1: float, y1: float) -> bool:
    """Whether a segment crosses or touches an outline."""
    starts, ends = outline[:, :2] - (x0, y0), outline[:, 2:] - (x0, y0)
    run, sides = np.array((x1 - x0, y1 - y0), float), ends - starts
    boxes_meet = (np.abs(starts + ends - run) <= np.abs(sides) + np.abs(run) + TOLERANCE).all(axis=1)
    across_segment = _cross(run, starts) * _cross(run, ends) <= 0
    across_side = _cross(sides, -starts) * _cross(sides, run - starts) <= 0
    return bool((boxes_meet & across_segment & across_side).any())


def nearest_on(outline: Floats, x: float, y: float) -> tuple[float, float]:
    starts, runs = outline[:, :2], outline[:, 2:] - outline[:, :2]
    shares = np.clip((((x, y) - starts) * runs).sum(axis=1) / (runs * runs).sum(axis=1), 0, 1)
    points = starts + shares[:, None] * runs
    nearest = points[np.argmin(np.hypot(*(points - (x, y)).T))]
    return float(nearest[0]), float(nearest[1])


def _cross(one: Floats, other: Floats) -> Floats:
    return one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0]


def _flatten(ellipse: Ellipse) -> Outline:
    """A polygon with a corner at each end of both axes."""
    needed = pi * sqrt(max(ellipse.radius_x, ellipse.radius_y) / (2 * _CURVE_ERROR))
    angles = np.linspace(0, 2 * pi, min(4 * ceil(needed / 4), _MOST_SIDES), endpoint=False)
    along, across, turn = (
        ellipse.radius_x * np.cos(angles),
        ellipse.radius_y * np.sin(angles),
        radians(ellipse.rotation),
    )
    xs, ys = ellipse.x + along * cos(turn) - across * sin(turn), ellipse.y + along * sin(turn) + across * cos(turn)
    return Outline(tuple(zip(xs.tolist(), ys.tolist(), strict=True)), ellipse.is_hole)


def _edges(polygon: Outline) -> Floats:
    corners = np.array(polygon.points, float)
    return _joins(np.vstack((corners, corners[:1])))


def _joins(points: Floats) -> Floats:
    segments = np.hstack((points[:-1], points[1:]))
    return segments.compress(np.hypot(*(points[1:] - points[:-1]).T) > TOLERANCE, axis=0)


def _split(edges: Floats, knives: Floats) -> Floats:
    """Cut edges wherever one of `knives` meets them."""
    pieces = [np.empty((0, 4))]
    knife_runs = knives[:, 2:] - knives[:, :2]
    for edge in edges:
        run, offsets = edge[2:] - edge[:2], knives[:, :2] - edge[:2]
        with np.errstate(divide="ignore", invalid="ignore"):  # parallel knives give inf or NaN, and are dropped
            turns = _cross(run, knife_runs)
            shares, knife_shares = _cross(offsets, knife_runs) / turns, _cross(offsets, run) / turns
        cuts = np.sort(shares[(shares > 0) & (shares < 1) & (np.abs(knife_shares - 0.5) <= 0.5 + 1e-9)])
        pieces.append(
            _joins(np.vstack((edge[:2], edge[:2] + cuts[:, None] * run, edge[2:]))) if len(cuts) else edge[None]
        )
    return np.concatenate(pieces)
