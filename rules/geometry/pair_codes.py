"""Reads the kernel's codes. A pair's code keeps of its view only what rules tell apart; 0 means out of contact."""

from collections.abc import Sequence
from math import inf
from sys import float_info
from typing import NamedTuple

import numpy as np

from rules.geometry.body_store import BodyStore
from rules.geometry.daylight import daylight
from rules.geometry.kernel.bends import OPEN_WAY, WAY
from rules.geometry.kernel.layouts import Areas, Codes, Floats, Lights, Walls
from rules.geometry.kernel.pairs import HAS_COMPANY, IS_DARKENED, IS_NEAR_AREA, MAY_BEND
from rules.geometry.parts import DEEP_DARKNESS, Brightness, Environment, LowWall, Sound, View
from rules.geometry.sound_store import SoundStore

_MOST_LINES = (0, 4, 8, 9)  # by share
_BRIGHTNESSES = tuple(Brightness)
_MOST_BANDS = 0xFFF
_COVER, _LINES = 3 << 4 | 3 << 11, 3 << 6  # the bits of the covered lines and the low wall; of the piercing lines


class Arrays(NamedTuple):
    walls: Walls
    areas: Areas
    lights: Lights
    bodies: BodyStore
    environment: Environment
    has_shades: bool
    sound: SoundStore
    tells_few_lines: bool


class Lie(NamedTuple):
    """What the kernel has seen of the place where a body stands."""

    brightness: Brightness | None  # None where an area may change the daylight
    is_near_area: bool  # within a grid space
    has_company: bool  # in a sweep: one of the named bodies is within a grid space


def view_from_code(code: int, limits: Sequence[float]) -> View:
    """The view that stands for all with this code: the greatest distance, and the most lines, that give it."""
    sound, in_angle, covered, piercing = code >> 1 & 3, code >> 3 & 1, code >> 4 & 3, code >> 6 & 3
    has_line, is_smokeless, is_deep, low_wall = code >> 8 & 1, code >> 9 & 1, code >> 10 & 1, code >> 11 & 3
    shares_ground, band = code >> 13 & 1, code >> 15 & _MOST_BANDS
    open_way, way = (_way_in(code >> shift & _MOST_BANDS, limits) for shift in (OPEN_WAY, WAY))
    lines = _MOST_LINES[piercing]
    return View(
        observer="",
        target="",
        distance=limits[band] if band < len(limits) else inf,
        lines=lines * has_line,
        piercing_lines=lines,
        covered_lines=_MOST_LINES[covered],
        in_angle=in_angle == 1,
        sound=Sound(sound),
        smokeless_lines=lines * is_smokeless,
        darkness_rank=DEEP_DARKNESS * is_deep,
        low_wall=LowWall(low_wall),
        shares_ground=shares_ground == 1,
        open_way=open_way,
        way=way,
    )


def without_cover(code: int) -> int:
    """The code of the same view, but with nothing in the way of some lines that is not in the way of all."""
    return code & ~_COVER | (_LINES if code & _LINES else 0)


def cover_alone(code: int) -> int:
    """The code of a view that has the same walls in the way, and nothing else in common."""
    return code & (_COVER | _LINES | 1)


def with_ways(codes: Codes, open_ways: Floats, ways: Floats, limits: Floats) -> Codes:
    """Finish codes that MAY_BEND. Each way gets its band, counted from 1."""
    lengths = np.array((open_ways, ways))
    bands = (limits.searchsorted(lengths) + 1) * (lengths < inf)
    finished: Codes = codes ^ MAY_BEND | bands[0] << OPEN_WAY | bands[1] << WAY
    return finished


def _way_in(band: int, limits: Sequence[float]) -> float:
    return inf if not band else limits[band - 1] if band <= len(limits) else float_info.max


def lie_from_code(code: int, arrays: Arrays) -> Lie:
    lamplight, is_near_area = _BRIGHTNESSES[code & 3], code & IS_NEAR_AREA > 0
    brightness = lamplight if code & IS_DARKENED else max(lamplight, daylight(arrays.environment, ()))
    return Lie(None if is_near_area and arrays.has_shades else brightness, is_near_area, code & HAS_COMPANY > 0)
