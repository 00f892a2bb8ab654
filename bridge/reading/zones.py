"""Regions and tiles."""

from dataclasses import replace
from math import isfinite
from typing import Annotated, Literal

from pydantic import Field

from bridge.reading.fields import Coordinate, Document, FieldError, FromForm, Model, Path, dig, parse, salvage, text
from bridge.reading.flags import ZoneFlags, our_flags
from bridge.reading.header import Elevation, Header
from bridge.reading.shapes import Anchor, Shape, read_shapes, rectangle
from rules.geometry.parts import Area, Shade, Surface
from rules.model.scene import Zone


class _Darkness(Model):
    mode: Annotated[int, Field(ge=0, le=2)] = 0
    modifier: Annotated[float, Field(ge=0, le=1)] = 0.0

    def shade(self) -> Shade:
        override, brighten, darken = (0.0, self.modifier), (1 - self.modifier, 0.0), (1 - self.modifier, self.modifier)
        return Shade(*(override, brighten, darken)[self.mode])


class _Surface(Model):
    placement: Literal["bottom", "top", "both"] = "bottom"
    sight: bool = True
    light: bool = True
    sound: bool = True

    def surfaces(self, bottom: float, top: float) -> list[Surface]:
        heights = {"bottom": {bottom}, "top": {top}, "both": {bottom, top}}[self.placement]
        return [Surface(z, self.sight, self.light, self.sound) for z in sorted(heights) if isfinite(z)]


class _Behavior(Model):
    type: str | None = None
    disabled: bool | None = None
    system: object = None


class _Region(Model):
    shapes: list[Shape] | None = None
    elevation: Elevation | None = None
    levels: frozenset[str] | None = None
    behaviors: list[_Behavior] | None = None
    hidden: bool | None = None


class _Texture(Model):
    anchor_x: Anchor = 0.5
    anchor_y: Anchor = 0.5


class _Tile(Model):
    x: Coordinate
    y: Coordinate
    width: Coordinate  # negative in old tiles that are mirrored
    height: Coordinate
    rotation: float | None = None
    elevation: float | None = None
    texture: _Texture = _Texture()
    levels: frozenset[str] | None = None  # only v14 stores it
    hidden: bool | None = None


class _LevelsModule(Model):
    no_collision: bool | None = None
    range_bottom: Annotated[Annotated[float, Field(allow_inf_nan=True)] | None, FromForm] = None  # before v12


def read_region(id: str, document: Document, header: Header, dropped: list[Path]) -> Zone | None:
    """Reads a region as a zone. None for one that has no bearing on stealth."""
    region = parse(_Region, document)
    elevation = region.elevation or Elevation()
    bottom, top = header.grid.span(elevation.bottom, elevation.top)
    shades: list[Shade] = []
    surfaces: list[Surface] = []
    for index, behavior in enumerate(region.behaviors or ()):
        if behavior.disabled or region.hidden:
            continue
        try:
            if behavior.type == "adjustDarknessLevel":
                shades.append(parse(_Darkness, behavior.system or {}).shade())
            elif behavior.type == "defineSurface":
                surfaces += parse(_Surface, behavior.system or {}).surfaces(bottom, top)
        except FieldError as error:
            raise FieldError(("behaviors", index, "system", *error.path), error.cause) from None
    shapes = read_shapes(region.shapes or (), header)
    levels = region.levels or frozenset()
    area = Area(id, shapes, bottom, top, elevation.top_inclusive, levels, tuple(shades), tuple(surfaces))
    return _zone(area, document, bool(region.hidden), dropped) if shapes else None


def read_tile(id: str, document: Document, header: Header, dropped: list[Path]) -> Zone | None:
    """Reads a tile as a zone. None for one that has no bearing on stealth."""
    is_marked, levels_flags = our_flags(document) is not None, dig(document, "flags", "levels")
    if not is_marked and levels_flags is None:  # mere decoration, of which a map can have thousands
        return None
    tile = parse(_Tile, document)
    has_origin = header.has_origins or tile.levels is not None
    floors = () if has_origin or levels_flags is None else _floors(tile, levels_flags, header, dropped)
    if not is_marked and not floors:
        return None
    anchor = (tile.texture.anchor_x, tile.texture.anchor_y) if has_origin else None
    outline = rectangle(tile.x, tile.y, abs(tile.width), abs(tile.height), tile.rotation or 0.0, anchor)
    # It holds tokens at any elevation: a treetop covers whoever stands under it.
    area = Area(id, (outline,), levels=tile.levels or frozenset(), surfaces=floors)
    zone = _zone(area, document, bool(tile.hidden), dropped)
    return replace(zone, lies_at=header.grid.pixels(tile.elevation or 0.0)) if zone and zone.clue else zone


def _floors(tile: _Tile, flags: object, header: Header, dropped: list[Path]) -> tuple[Surface, ...]:
    """The Levels module stops lines at a tile's elevation, hidden or not. One that lies on the ground adds nothing."""
    stored = salvage(_LevelsModule, flags, dropped, "flags", "levels")
    elevation = stored.range_bottom if tile.elevation is None else tile.elevation
    if stored.no_collision or elevation is None or not isfinite(elevation):
        return ()
    z = header.grid.pixels(elevation)
    return (Surface(z),) if z != header.settings.environment.ground else ()


def _zone(area: Area, document: Document, is_hidden: bool, dropped: list[Path]) -> Zone | None:
    flags = salvage(ZoneFlags, our_flags(document), dropped, "flags")
    name, clue = text(document.get("name")), flags.read_clue()
    if is_hidden:
        return Zone(area, name, clue=clue) if clue or area.surfaces else None
    terrain = flags.read_terrain()
    if area.shades or area.surfaces or flags.cover or flags.noisy or flags.obscured or clue or terrain:
        return Zone(area, name, flags.cover, bool(flags.noisy), flags.obscured, clue, terrain)
    return None
