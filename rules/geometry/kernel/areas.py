"""What lies inside an area."""

from math import cos, sin

from rules.geometry.kernel.compiling import entry, inner
from rules.geometry.kernel.layouts import TOLERANCE, Areas, Floats, Row
from rules.geometry.kernel.plane import distance_to_segment, length

_OUTSIDE, _ON_EDGE, _INSIDE = -1, 0, 1
_NUDGE = 1e-3  # pixels


@inner
def _place_in_shape(shape: Row, corners: Floats, x: float, y: float) -> int:
    dx, dy = x - shape.x, y - shape.y
    along, across = dx * shape.cos + dy * shape.sin, dy * shape.cos - dx * shape.sin
    if abs(along) > shape.radius_x + TOLERANCE or abs(across) > shape.radius_y + TOLERANCE:
        return _OUTSIDE
    if shape.first_corner == shape.end_corner:
        beyond = (length(along / shape.radius_x, across / shape.radius_y) - 1) * min(shape.radius_x, shape.radius_y)
        return _OUTSIDE if beyond > TOLERANCE else _INSIDE if beyond < -TOLERANCE else _ON_EDGE
    place = _OUTSIDE
    x0, y0 = corners[shape.end_corner - 1, 0], corners[shape.end_corner - 1, 1]
    for corner in range(shape.first_corner, shape.end_corner):
        x1, y1 = corners[corner, 0], corners[corner, 1]
        if abs(y0 + y1 - 2 * y) <= abs(y1 - y0) + 2 * TOLERANCE:
            if distance_to_segment(x, y, x0, y0, x1, y1) <= TOLERANCE:
                return _ON_EDGE
            if (y0 > y) != (y1 > y) and x < x0 + (y - y0) / (y1 - y0) * (x1 - x0):
                place = -place
        x0, y0 = x1, y1
    return place


@entry
def holds(areas: Areas, index: int, x: float, y: float) -> bool:
    """Whether a point is in an area or on its outline, seen from above."""
    area = areas.rows[index]
    # The rim of a hole belongs to the area only where some of the area is beside it, so look around such a point.
    for attempt in range(9):
        nudge = _NUDGE if attempt else 0.0
        near_x, near_y = x + nudge * cos(0.785 * attempt + 0.4), y + nudge * sin(0.785 * attempt + 0.4)
        inside = on_rim = False
        for number in range(area.first_shape, area.end_shape):
            shape = areas.shapes[number]
            place = _place_in_shape(shape, areas.corners, near_x, near_y)
            if place == _ON_EDGE and shape.is_hole:
                on_rim = True
            elif place != _OUTSIDE:
                inside, on_rim = not shape.is_hole, False
        if inside and not on_rim:
            return True
        if not inside and not attempt:
            return False
    return False
