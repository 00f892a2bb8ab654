"""Packs lamps and bodies, which the kernel reads as one kind of row."""

from math import cos, radians, sin

from rules.geometry.kernel.layouts import EVERY_LEVEL, THING
from rules.geometry.level_store import LevelStore
from rules.geometry.measures import radius_of
from rules.geometry.parts import Body, Glow, Lamp

_NO_RADIUS = -1.0
_ALL_AROUND = -2.0  # below any cosine
_UNLIT = (_NO_RADIUS, _NO_RADIUS, _ALL_AROUND, 0.0, False, False, EVERY_LEVEL)


def burns(glow: Glow, darkness: float) -> bool:
    return max(glow.bright, glow.dim) > 0 and glow.burns_between[0] <= darkness <= glow.burns_between[1]


def pack_lamp(lamp: Lamp, levels: LevelStore) -> bytes:
    facing = radians(lamp.facing)
    return THING.pack(
        *(lamp.x, lamp.y, lamp.z, lamp.z, levels.home_of(lamp), 0, 0, 0, 0, 0),
        *(0, 0, cos(facing), sin(facing), _ALL_AROUND),
        *(*_glow_fields(lamp.glow, 0.0), lamp.stopped_by_walls, levels.number_set(lamp.levels)),
    )


def pack_body(body: Body, reach: float, levels: LevelStore, darkness: float) -> bytes:
    radius, facing, glow = radius_of(body), radians(body.facing), body.glow
    light = (
        (*_glow_fields(glow, radius), True, levels.lit_from(body.level)) if glow and burns(glow, darkness) else _UNLIT
    )
    return THING.pack(
        *(body.x, body.y, body.z, levels.eye_of(body), levels.number(body.level), radius),
        *(body.width / 2, body.height / 2, body.tallness, reach),
        *(radius / 2, radius / 2, cos(facing), sin(facing), _spread(body.vision_angle)),
        *light,
    )


def _glow_fields(glow: Glow, edge: float) -> tuple[float, float, float, float, bool]:
    bright = glow.bright + edge if glow.bright > 0 else _NO_RADIUS
    return bright, max(glow.bright, glow.dim) + edge, _spread(glow.angle), glow.priority, glow.is_darkness


def _spread(angle: float) -> float:
    return cos(radians(angle / 2)) if 0 < angle < 360 else _ALL_AROUND
