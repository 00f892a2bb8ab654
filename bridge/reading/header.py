"""What a scene says of itself, in the spellings of every Foundry from 0.7 on."""

import re
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import Annotated

from pydantic import Field

from bridge.limits import MAX_COORDINATE, MAX_LEVELS
from bridge.reading.fields import (
    Coordinate,
    Document,
    Extent,
    FieldError,
    FromForm,
    Model,
    Path,
    dig,
    parse,
    salvage,
    shortened,
    text,
)
from bridge.reading.flags import SceneFlags, our_flags
from bridge.reading.grid import HEX_LENGTH, Grid, GridType
from bridge.reading.lights import DarknessRange
from bridge.reading.units import FEET_PER_SPACE, feet_in
from rules.geometry.parts import Brightness, Environment, GlobalLight, Level
from rules.model.global_light import RULES_BASED_LIGHT
from rules.model.lines import Line, say
from rules.model.scene import GridKind, Settings

_Size = Annotated[float, Field(ge=1, le=100_000)]
_Distance = Annotated[float, Field(ge=1e-6, le=1e9)]


class Elevation(Model):
    bottom: float | None = None
    top: float | None = None
    top_inclusive: bool = True  # only v14 stores it


class _Visibility(Model):
    levels: list[str] = Field(default_factory=list)


class _Level(Model):
    id: str = Field(alias="_id")
    elevation: Elevation = Elevation()
    visibility: _Visibility = _Visibility()


class _Grid(Model):
    type: GridType = GridType.SQUARE
    size: _Size = 100
    distance: _Distance | None = None
    units: str | None = None


class _GlobalLight(Model):
    enabled: bool = False
    bright: bool = False
    darkness: DarknessRange = DarknessRange()


class _Environment(Model):
    darkness_level: float | None = None
    global_light: _GlobalLight | None = None


class _Background(Model):
    offset_x: Coordinate | None = None
    offset_y: Coordinate | None = None


class _Measures(Model):
    """Foundry's own, which the module sends. An exported scene has only our formulas."""

    space: Annotated[float, Field(ge=1, le=MAX_COORDINATE)]
    map: tuple[Coordinate, Coordinate, Extent, Extent]
    origin: tuple[Coordinate, Coordinate]


class _Scene(Model):
    measures: _Measures | None = None
    width: Extent | None = None
    height: Extent | None = None
    padding: Annotated[float, Field(ge=0, le=1)] | None = None
    shift_x: Coordinate | None = None
    shift_y: Coordinate | None = None
    background: _Background | None = None
    grid: _Grid | None = None
    token_vision: bool | None = None
    environment: _Environment | None = None
    levels: list[_Level] | None = None
    initial_level: str | None = None
    # Before v12.
    darkness: float | None = None
    global_light: bool | None = None
    global_light_threshold: float | None = None


class _SystemVision(Model):
    hearing_range: Annotated[Annotated[float, Field(ge=0)] | None, FromForm] = None
    rules_based_vision: bool | None = None


class _LevelsModule(Model):
    background_elevation: Annotated[float | None, FromForm] = None


@dataclass(frozen=True, slots=True)
class Header:
    """What every other document of a scene is read by."""

    settings: Settings
    grid: Grid
    generation: int | None  # of the Foundry that saved the scene, where it says
    level_ids: frozenset[str]
    first_level: str | None
    has_token_vision: bool

    @property
    def has_origins(self) -> bool:
        """From v14 on, the x and y of a rectangle or a tile are an origin, and not the top-left corner."""
        return bool(self.level_ids) or (self.generation or 0) >= 14


def read_header(document: Document, warnings: list[Line], dropped: list[Path]) -> Header:
    """Reads a scene's own fields. What is passed over goes into `warnings` and `dropped`."""
    is_before_v10 = isinstance(dig(document, "grid"), int | float | str)
    scene = parse(_Scene, _with_nested_grid(document) if is_before_v10 else document)
    measures = scene.measures
    is_legacy = is_before_v10 or dig(document, "flags", "core", "legacyHex") is True
    stored_grid = scene.grid or _Grid()
    grid = _grid(stored_grid, measures.space if measures else _space(stored_grid, is_legacy), warnings)
    flags = salvage(SceneFlags, our_flags(document), dropped, "flags")
    live = salvage(_SystemVision, document, dropped)
    pf2e = salvage(_SystemVision, dig(document, "flags", "pf2e"), dropped, "flags", "pf2e")
    hearing = pf2e.hearing_range if live.hearing_range is None else live.hearing_range
    is_rules_based = pf2e.rules_based_vision if live.rules_based_vision is None else live.rules_based_vision
    levels = _levels(scene.levels or [], grid)
    level_ids = frozenset(level.id for level in levels)
    generation = _generation(document)
    darkness = scene.environment.darkness_level if scene.environment else None
    settings = Settings(
        id=text(document.get("_id")),
        name=text(document.get("name")),
        environment=Environment(
            space=grid.space,
            foot=grid.foot,
            darkness=min(max((scene.darkness or 0.0) if darkness is None else darkness, 0.0), 1.0),
            global_light=_global_light(scene, bool(is_rules_based)),
            ambient=Brightness[flags.ambient.upper()] if flags.ambient else None,
            levels=levels,
            ground=None if levels or (generation or 0) >= 14 else _ground(document, grid, dropped),
        ),
        grid=_kind(grid),
        unit=grid.pixels(1),
        grid_origin=measures.origin if measures else grid.centre(0, 0),
        bounds=measures.map if measures else _bounds(scene, grid),
        noisy=bool(flags.noisy),
        hearing_range=None if hearing is None else grid.feet(hearing),
        terrain=flags.read_terrain(),
    )
    first_level = scene.initial_level if scene.initial_level in level_ids else levels[0].id if levels else None
    return Header(settings, grid, generation, level_ids, first_level, scene.token_vision is not False)


def _with_nested_grid(document: Document) -> Document:
    names = {"size": "grid", "type": "gridType", "distance": "gridDistance", "units": "gridUnits"}
    return {**document, "grid": {new: document[old] for new, old in names.items() if document.get(old) is not None}}


def _space(stored: _Grid, measures_corners: bool) -> float:
    return stored.size / HEX_LENGTH if measures_corners and stored.type >= GridType.HEX_ODD_ROWS else stored.size


def _grid(stored: _Grid, space: float, warnings: list[Line]) -> Grid:
    distance = stored.distance or FEET_PER_SPACE
    unit = "ft" if stored.units is None else stored.units
    feet = feet_in(unit)
    if feet is None:
        warnings.append(say("reading.unknownUnit", unit=shortened(unit), feet=FEET_PER_SPACE))
    feet_per_space = FEET_PER_SPACE if feet is None else Fraction(str(distance)) * feet
    return Grid(stored.type, space, distance, space / float(feet_per_space))


def _kind(grid: Grid) -> GridKind:
    if grid.is_hex:
        return "hex-columns" if grid.has_columns else "hex-rows"
    return "square" if grid.type is GridType.SQUARE else "gridless"


def _levels(stored: list[_Level], grid: Grid) -> tuple[Level, ...]:
    if len(stored) > MAX_LEVELS:
        raise FieldError(("levels",), say("reading.cause.tooLong", limit=MAX_LEVELS), past_limit=True)
    return tuple(
        Level(each.id, *grid.span(each.elevation.bottom, each.elevation.top), frozenset(each.visibility.levels))
        for each in stored
    )


def _ground(document: Document, grid: Grid, dropped: list[Path]) -> float | None:
    """To the Levels module, the background is a floor."""
    flags = dig(document, "flags", "levels")
    if flags is None:
        return None
    return grid.pixels(salvage(_LevelsModule, flags, dropped, "flags", "levels").background_elevation or 0.0)


def _global_light(scene: _Scene, is_rules_based: bool) -> GlobalLight | None:
    stored = scene.environment.global_light if scene.environment else None
    if stored is None:
        stored = _GlobalLight(
            enabled=bool(scene.global_light), darkness=DarknessRange(max=scene.global_light_threshold)
        )
    always_bright = stored.bright and not is_rules_based
    if scene.token_vision is False:
        return GlobalLight(always_bright)
    if is_rules_based:
        return RULES_BASED_LIGHT
    return GlobalLight(always_bright, stored.darkness.ends) if stored.enabled else None


def _bounds(scene: _Scene, grid: Grid) -> tuple[float, float, float, float]:
    width, height = scene.width or 4000, scene.height or 3000
    padding = 0.25 if scene.padding is None else scene.padding
    step_x = step_y = grid.space
    if grid.has_columns:
        step_x *= 0.75 * HEX_LENGTH
    elif grid.is_hex:
        step_y *= 0.75 * HEX_LENGTH
    background = scene.background or _Background()
    x = ceil(padding * width / step_x) * step_x - (scene.shift_x or background.offset_x or 0)
    y = ceil(padding * height / step_y) * step_y - (scene.shift_y or background.offset_y or 0)
    return x, y, width, height


def _generation(document: Document) -> int | None:
    version = dig(document, "_stats", "coreVersion") or dig(document, "flags", "exportSource", "coreVersion")
    digits = re.match(r"[0-9]{1,3}", text(version))
    return int(digits[0]) if digits else None
