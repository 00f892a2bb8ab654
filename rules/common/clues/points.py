"""The points of a wall, an area or a trap's token at which a character looks, and the one that its map marks."""

from dataclasses import replace
from math import dist

from rules.engine.queries import Queries
from rules.geometry.parts import Area, Body, Wall
from rules.geometry.shapes import Box, box_of, proper_shapes
from rules.model.memory import Spot
from rules.model.scene import Token, Zone

Point = tuple[float, float]

# A wall is looked at just in front of it. An area is looked at just inside, so one behind a wall is out of sight.
STAND_OFF_PIXELS = 3
_END_SHARE = 0.1  # of a wall, at each end: a joint can be seen from the next room


def points_of(scene: Queries, looker: Body, thing: Token | Zone | Wall) -> list[Point]:
    """The nearest, and a few more in case that one is behind something or in the dark."""
    eye = looker.x, looker.y
    if isinstance(thing, Token):
        return [(thing.body.x, thing.body.y)]
    if isinstance(thing, Wall):
        shares = {_share_nearest(thing, eye), _END_SHARE, 0.5, 1 - _END_SHARE}
        return [_towards(_along(thing, share), eye, STAND_OFF_PIXELS) for share in sorted(shares)]
    if (box := _nearest_box(thing.area, eye)) is None:
        return []
    left, top, right, bottom = box
    xs, ys = (((3 * low + high) / 4, (low + 3 * high) / 4) for low, high in ((left, right), (top, bottom)))
    nearest = _towards(scene.space.nearest_point(thing.area.id, looker), eye, -STAND_OFF_PIXELS)
    return [nearest, _middle(box), *((x, y) for x in xs for y in ys)]


def is_part_of(scene: Queries, thing: Token | Zone | Wall, point: Body) -> bool:
    """One of an area's points may lie in a hole, or in the crook of an L."""
    if not isinstance(thing, Zone):
        return True
    return dist(scene.space.nearest_point(thing.area.id, point), (point.x, point.y)) <= STAND_OFF_PIXELS


def height_and_level(looker: Body, thing: Token | Zone | Wall) -> tuple[float, str | None]:
    """As near to the looker's own as the thing comes."""
    if isinstance(thing, Token):
        return thing.body.z, thing.body.level
    extent = thing if isinstance(thing, Wall) else thing.area
    level = looker.level if is_on_level(looker, extent.levels) else min(extent.levels)
    if isinstance(thing, Zone) and thing.lies_at is not None:
        return thing.lies_at, level
    # What is at a storey's very top belongs to the one above.
    return max(min(looker.z, extent.top - 1), extent.bottom), level


def is_on_level(body: Body, levels: frozenset[str]) -> bool:
    return not levels or body.level is None or body.level in levels


def middle_of(scene: Queries, looker: Body, thing: Token | Zone | Wall) -> Spot:
    """Of an area with several shapes, the middle of the nearest."""
    if isinstance(thing, Token):
        return Spot.of(thing.body)
    if isinstance(thing, Wall):
        x, y = _along(thing, 0.5)
    else:
        box = _nearest_box(thing.area, (looker.x, looker.y))
        x, y = _middle(box) if box else (looker.x, looker.y)
        x, y = scene.space.nearest_point(thing.area.id, replace(looker, x=x, y=y))
    return Spot(x, y, *height_and_level(looker, thing))


def _nearest_box(area: Area, point: Point) -> Box | None:
    def gap(box: Box) -> float:
        return dist(point, (min(max(point[0], box[0]), box[2]), min(max(point[1], box[1]), box[3])))

    return min((box_of(shape) for shape in proper_shapes(area) if not shape.is_hole), key=gap, default=None)


def _middle(box: Box) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def _along(wall: Wall, share: float) -> Point:
    return wall.x0 + (wall.x1 - wall.x0) * share, wall.y0 + (wall.y1 - wall.y0) * share


def _share_nearest(wall: Wall, point: Point) -> float:
    dx, dy = wall.x1 - wall.x0, wall.y1 - wall.y0
    share = ((point[0] - wall.x0) * dx + (point[1] - wall.y0) * dy) / (dx * dx + dy * dy or 1)
    return min(max(share, _END_SHARE), 1 - _END_SHARE)


def _towards(start: Point, end: Point, pixels: float) -> Point:
    share = pixels / max(dist(start, end), abs(pixels))
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
