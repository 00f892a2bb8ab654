"""Walls and doors."""

from enum import IntEnum
from math import inf, isnan
from typing import Annotated

from pydantic import AfterValidator, Field

from bridge.reading.fields import Coordinate, Document, FromForm, Model, Path, dig, parse, salvage
from bridge.reading.flags import ClueFlags, our_flags
from bridge.reading.grid import Grid
from rules.geometry.parts import Barrier, Door, Restriction, Wall
from rules.model.scene import MarkedWall


class _Sense(IntEnum):
    NONE = 0
    NORMAL_BEFORE_V9 = 1
    LIMITED_BEFORE_V9 = 2
    LIMITED = 10
    NORMAL = 20
    PROXIMITY = 30
    REVERSE_PROXIMITY = 40


_OPEN, _LOCKED = 1, 2
_STOPPED_SIDE = {None: 0, 0: 0, 1: -1, 2: 1}
_EVERY_LEVEL: frozenset[str] = frozenset()
# Shared, since a map has thousands of walls and few kinds.
_BARRIERS = {
    None: Barrier(Restriction.NORMAL),
    _Sense.NONE: Barrier(Restriction.NONE),
    _Sense.NORMAL_BEFORE_V9: Barrier(Restriction.NORMAL),
    _Sense.LIMITED_BEFORE_V9: Barrier(Restriction.LIMITED),
    _Sense.LIMITED: Barrier(Restriction.LIMITED),
    _Sense.NORMAL: Barrier(Restriction.NORMAL),
}
_WINDOWS = {_Sense.PROXIMITY: Restriction.PROXIMITY, _Sense.REVERSE_PROXIMITY: Restriction.REVERSE_PROXIMITY}


class _Threshold(Model):
    sight: float | None = None
    light: float | None = None
    sound: float | None = None
    attenuation: bool | None = None


class _Wall(Model):
    c: tuple[Coordinate, Coordinate, Coordinate, Coordinate]
    sight: _Sense | None = None
    light: _Sense | None = None
    sound: _Sense | None = None
    sense: _Sense | None = None  # sight and light in one, before v9
    move: _Sense | None = None
    dir: Annotated[int, Field(ge=0, le=2)] | None = None
    door: Door | None = None
    ds: Annotated[int, Field(ge=0, le=2)] | None = None
    threshold: _Threshold | None = None
    levels: frozenset[str] | None = None


def _bounded(height: float) -> float | None:
    if isnan(height):
        raise ValueError("not a number")
    return None if abs(height) == inf else height


# Wall Height's form stores "no bound" as null, as "" or as the text "Infinity".
_Height = Annotated[Annotated[float, Field(allow_inf_nan=True), AfterValidator(_bounded)] | None, FromForm]


class _Heights(Model):
    bottom: _Height = None
    top: _Height = None
    wall_height_bottom: _Height = None
    wall_height_top: _Height = None


_NO_THRESHOLD = _Threshold()


def read_wall(id: str, document: Document, grid: Grid, dropped: list[Path]) -> MarkedWall:
    """Reads a wall or a door, with the clue that it may hide."""
    stored = parse(_Wall, document)
    threshold = stored.threshold or _NO_THRESHOLD
    door = stored.door or Door.NONE
    bottom, top = _heights(document.get("flags"), grid, dropped)
    wall = Wall(
        id,
        *stored.c,
        sight=_barrier(stored.sense if stored.sight is None else stored.sight, threshold.sight, grid),
        light=_barrier(stored.sense if stored.light is None else stored.light, threshold.light, grid),
        sound=_barrier(stored.sound, threshold.sound, grid),
        stops_movement=stored.move is not _Sense.NONE,
        attenuates=bool(threshold.attenuation),
        stopped_side=_STOPPED_SIDE[stored.dir],
        door=door,
        is_open=door is not Door.NONE and stored.ds == _OPEN,
        is_locked=door is not Door.NONE and stored.ds == _LOCKED,
        bottom=bottom,
        top=top,
        levels=stored.levels or _EVERY_LEVEL,
    )
    flags = our_flags(document)
    return MarkedWall(wall, None if flags is None else salvage(ClueFlags, flags, dropped, "flags").read_clue())


def _barrier(value: _Sense | None, threshold: float | None, grid: Grid) -> Barrier:
    if value is None or value not in _WINDOWS:
        return _BARRIERS[value]
    if threshold is None or threshold <= 0:
        return _BARRIERS[None]
    return Barrier(_WINDOWS[value], grid.pixels(threshold))


def _heights(flags: object, grid: Grid, dropped: list[Path]) -> tuple[float, float]:
    for scope in ("wall-height", "wallHeight") if flags else ():
        if stored := dig(flags, scope):
            heights = salvage(_Heights, stored, dropped, "flags", scope)
            return grid.span(
                heights.wall_height_bottom if heights.bottom is None else heights.bottom,
                heights.wall_height_top if heights.top is None else heights.top,
            )
    return -inf, inf
