"""Packs lamps and bodies, which the kernel reads as one kind of row."""

from math import cos, inf, radians, sin

from rules.geometry.kernel.layouts import EVERY_LEVEL, THING
from rules.geometry.level_store import LevelStore
from rules.geometry.measures import radius_of
from rules.geometry.parts import EYE_SHARE, LYING_SHARE, Body, Environment, Glow, Lamp

_NO_RADIUS = -1.0
_ALL_AROUND = -2.0  # below any cosine
_ONE_SPACE = 1.16  # a hex is 2/√3 spaces from corner to corner
_UNLIT = (_NO_RADIUS, _NO_RADIUS, _ALL_AROUND, 0.0, False, False, EVERY_LEVEL)


def burns(glow: Glow, darkness: float) -> bool:
    return max(glow.bright, glow.dim) > 0 and glow.burns_between[0] <= darkness <= glow.burns_between[1]


def pack_lamp(lamp: Lamp, levels: LevelStore) -> bytes:
    facing = radians(lamp.facing)
    return THING.pack(
        *(lamp.x, lamp.y, lamp.z, lamp.z, lamp.z, levels.home_of(lamp), 0, 0, 0, 0, 0),
        *(0, inf, -inf, 0, 0, 1, cos(facing), sin(facing), _ALL_AROUND),
        *(*_glow_fields(lamp.glow, 0.0), lamp.stopped_by_walls, levels.number_set(lamp.levels)),
    )


def pack_body(body: Body, reach: float, earshot: float, levels: LevelStore, environment: Environment) -> bytes:
    radius, facing, glow, space = radius_of(body), radians(body.facing), body.glow, environment.space
    light = _UNLIT
    if glow and burns(glow, environment.darkness):
        light = (*_glow_fields(glow, radius), True, levels.lit_from(body.level))
    z, stature, (bottom, room) = body.z, body.stature, levels.room_for(body)
    eye = EYE_SHARE * stature if body.eye_height is None else body.eye_height * (LYING_SHARE if body.is_lying else 1)
    ground = environment.ground or 0.0
    base = max(bottom if bottom <= z else -inf, ground if ground <= z else -inf)
    lit_points = 9 if max(body.width, body.height) > _ONE_SPACE * space else 1
    return THING.pack(
        *(body.x, body.y, z, z + min(eye, EYE_SHARE * room), z + min(stature, room) / 2, levels.number(body.level)),
        *(radius, body.width / 2, body.height / 2, stature, reach, earshot, z + space, base),
        *(_aim(body.width, space), _aim(body.height, space), lit_points),
        *(cos(facing), sin(facing), _spread(body.vision_angle)),
        *light,
    )


def _aim(side: float, space: float) -> float:
    """A quarter of a side from the centre, or the centre of the outermost space if that is farther."""
    return max(side / 4, (side - space) / 2)


def _glow_fields(glow: Glow, edge: float) -> tuple[float, float, float, float, bool]:
    bright = glow.bright + edge if glow.bright > 0 else _NO_RADIUS
    return bright, max(glow.bright, glow.dim) + edge, _spread(glow.angle), glow.priority, glow.is_darkness


def _spread(angle: float) -> float:
    return cos(radians(angle / 2)) if 0 < angle < 360 else _ALL_AROUND
