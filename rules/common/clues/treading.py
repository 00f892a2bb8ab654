"""Whether one step takes a token into a trap: on the ground, at the trap's elevation and on its level."""

from collections.abc import Iterator
from dataclasses import replace
from math import hypot, isfinite

from rules.common.clues.points import is_on_level, middle_of
from rules.common.collisions import enters
from rules.common.ground import OFF_THE_GROUND
from rules.engine.queries import Queries
from rules.geometry.parts import Area, Body, Wall
from rules.geometry.shapes import box_of, proper_shapes
from rules.model.creatures import Condition, has
from rules.model.scene import Token, Zone

# Brushing an outline is not entering: a diagonal step passes through the very corner of two spaces.
_MARGIN_PIXELS = 2
_MOST_FEET_A_SIDE = 4


def treads(token: Token) -> bool:
    return token.stats.conditions.isdisjoint(OFF_THE_GROUND) and not has(token, Condition.BURROWING)


def steps_into(scene: Queries, thing: Token | Zone | Wall, start: Body, end: Body, *, is_walked: bool) -> bool:
    """One who stands in it already does not. A teleport touches only where it lands."""
    if isinstance(thing, Wall):
        return is_walked and _crosses(thing, start, end) and _is_at_its_height(scene, thing, end)
    if isinstance(thing, Zone) and not _may_touch(thing.area, start, end):
        return False
    is_met = _stands_in(scene, thing, end) or (
        is_walked and isinstance(thing, Zone) and _passes_over(scene, thing.area, start, end)
    )
    if not is_met or not _is_at_its_height(scene, thing, end):
        return False
    return not (_stands_in(scene, thing, start) and _is_at_its_height(scene, thing, start))


def _may_touch(area: Area, start: Body, end: Body) -> bool:
    across, down = (abs(end.x - start.x) + end.width) / 2, (abs(end.y - start.y) + end.height) / 2
    x, y = (start.x + end.x) / 2, (start.y + end.y) / 2
    return any(
        left - across <= x <= right + across and top - down <= y <= bottom + down
        for left, top, right, bottom in map(box_of, proper_shapes(area))
    )


def _stands_in(scene: Queries, thing: Token | Zone, body: Body) -> bool:
    """It has the middle of one of its spaces in the trap, or the whole of a small trap's middle in its own."""
    if isinstance(thing, Token):
        return enters(body, replace(thing.body, z=body.z, level=body.level), scene.grid_space)
    around = [(dx, dy) for dx in (-_MARGIN_PIXELS, _MARGIN_PIXELS) for dy in (-_MARGIN_PIXELS, _MARGIN_PIXELS)]
    for foot in _feet_of(scene, body):
        if all(_holds(scene, thing.area, _shifted(foot, dx, dy)) for dx, dy in around):
            return True
    middle, inset = middle_of(scene, body, thing), _MARGIN_PIXELS + min(body.width, body.height, scene.grid_space) / 10
    return abs(middle.x - body.x) < body.width / 2 - inset and abs(middle.y - body.y) < body.height / 2 - inset


def _passes_over(scene: Queries, area: Area, start: Body, end: Body) -> bool:
    """A tripwire may lie between two of the points at which a move is judged."""
    length = hypot(end.x - start.x, end.y - start.y)
    if length <= _MARGIN_PIXELS:
        return False
    dx, dy = (_MARGIN_PIXELS * (to - at) / length for at, to in ((start.x, end.x), (start.y, end.y)))
    return any(
        all(
            scene.space.area_is_crossed(
                area.id, _shifted(one, dx + side * dy, dy - side * dx), _shifted(other, side * dy, -side * dx)
            )
            for side in (-1, 1)
        )
        for one, other in zip(_feet_of(scene, start), _feet_of(scene, end), strict=False)
    )


def _crosses(wall: Wall, start: Body, end: Body) -> bool:
    """Reaching its line counts, and leaving it does not."""
    dx, dy = wall.x1 - wall.x0, wall.y1 - wall.y0
    before, after = (dx * (body.y - wall.y0) - dy * (body.x - wall.x0) for body in (start, end))
    if before == 0 or before * after > 0:
        return False
    share = before / (before - after)
    x, y = start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share
    return 0 <= (x - wall.x0) * dx + (y - wall.y0) * dy <= dx * dx + dy * dy


def _is_at_its_height(scene: Queries, thing: Token | Zone | Wall, body: Body) -> bool:
    space = scene.grid_space
    if isinstance(thing, Token):
        trap = thing.body
        return abs(body.z - trap.z) < space and (None in (body.level, trap.level) or body.level == trap.level)
    extent = thing if isinstance(thing, Wall) else thing.area
    if not is_on_level(body, extent.levels):
        return False
    if isinstance(thing, Zone) and thing.lies_at is not None:
        return abs(body.z - thing.lies_at) < space
    if not (extent.bottom <= body.z < extent.top or body.z == extent.bottom or body.z == extent.top == 0):
        return False
    below = [z for z in (extent.bottom, *_floors_under(scene, body)) if isfinite(z) and z <= body.z + 1]
    return not below or body.z - max(below) < space


def _floors_under(scene: Queries, body: Body) -> Iterator[float]:
    environment = scene.scene.settings.environment
    yield environment.ground or 0.0
    yield from (level.bottom for level in environment.levels if level.id == body.level)
    for zone in scene.scene.zones.values():
        if zone.area.surfaces and is_on_level(body, zone.area.levels) and _holds(scene, zone.area, body):
            yield from (surface.z for surface in zone.area.surfaces)


def _feet_of(scene: Queries, body: Body) -> list[Body]:
    """The middles of the spaces that it takes up."""

    def offsets(side: float) -> list[float]:
        count = min(max(round(side / scene.grid_space), 1), _MOST_FEET_A_SIDE)
        return [side * ((number + 0.5) / count - 0.5) for number in range(count)]

    return [_shifted(body, dx, dy) for dx in offsets(body.width) for dy in offsets(body.height)]


def _holds(scene: Queries, area: Area, point: Body) -> bool:
    return scene.space.nearest_point(area.id, point) == (point.x, point.y)


def _shifted(body: Body, dx: float, dy: float) -> Body:
    return replace(body, x=body.x + dx, y=body.y + dy)
