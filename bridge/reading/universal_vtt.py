"""Turns a Universal VTT map (`.dd2vtt`, `.uvtt`, `.df2vtt`) into a scene as Foundry stores it."""

import re
from itertools import pairwise
from math import isfinite, nan
from typing import Annotated

from pydantic import Field

from bridge.reading.fields import Coordinate, Document, FieldError, Model, dig, parse, text
from bridge.reading.scene_reader import check_count
from bridge.reading.units import FEET_PER_SPACE
from rules.model.lines import say

_NIGHT = 0.75  # the darkness beyond which the map's ambient light shows nothing


class _Pair(Model):
    x: Coordinate = 0
    y: Coordinate = 0


class _Resolution(Model):
    origin: _Pair = Field(_Pair(), alias="map_origin")
    size: _Pair = Field(_Pair(), alias="map_size")
    space: Annotated[float, Field(ge=1, le=100_000)] = Field(100, alias="pixels_per_grid")


class _Map(Model):
    """The parts stay unread here, so that the scene reader can name and skip a malformed one."""

    resolution: _Resolution
    lines: list[object] | None = Field(None, alias="line_of_sight")
    objects: list[object] | None = Field(None, alias="objects_line_of_sight")
    portals: list[object] | None = None
    lights: list[object] | None = None


def is_universal_vtt(document: Document) -> bool:
    return "resolution" in document and ("format" in document or "line_of_sight" in document)


def as_scene(document: Document) -> dict[str, object]:
    """Puts a Universal VTT map in Foundry's shape. Its parts stay unread, so that a malformed one can be skipped."""
    try:
        stored = parse(_Map, document)
    except FieldError as error:
        raise error.about(say("reading.kind.map")) from None
    resolution, portals, lights = stored.resolution, stored.portals or [], stored.lights or []
    lines = [line if isinstance(line, list) else [None, None] for line in (stored.lines or []) + (stored.objects or [])]
    check_count("wall", sum(max(len(line) - 1, 0) for line in lines) + len(portals))
    check_count("light", len(lights))
    walls = [
        {"_id": f"line-{number}-{segment}", "c": _pixels(start, resolution) + _pixels(end, resolution)}
        for number, line in enumerate(lines, start=1)
        for segment, (start, end) in enumerate(pairwise(line), start=1)
    ]
    return {
        "name": text(document.get("name")),
        "width": resolution.size.x * resolution.space,
        "height": resolution.size.y * resolution.space,
        "padding": 0,
        "grid": {"type": 1, "size": resolution.space, "distance": FEET_PER_SPACE, "units": "ft"},
        "tokenVision": True,
        "environment": _environment(dig(document, "environment", "ambient_light")),
        "walls": walls + [_door(number, portal, resolution) for number, portal in enumerate(portals, start=1)],
        "lights": [_light(number, light, resolution) for number, light in enumerate(lights, start=1)],
        "tokens": [],
        **_picture(document.get("image")),
    }


def _picture(image: object) -> dict[str, object]:
    """It stays in base64, where a saved rehearsal has its own. It covers the map, which begins at the origin."""
    return {"rehearsal": {"version": 1, "pictures": {"": image}}} if image else {}


def _scaled(value: object, factor: float, origin: float = 0) -> object:
    """What is no number is passed on as it is."""
    try:
        # Editors print six decimals of a square. Rounding joins a door to the wall that it was drawn in.
        scaled = round((float(value) - origin) * factor, 2) if isinstance(value, int | float | str) else nan
    except (ValueError, OverflowError):
        return value
    return scaled if isfinite(scaled) else value


def _pixels(point: object, resolution: _Resolution) -> list[object]:
    return [
        _scaled(dig(point, "x"), resolution.space, resolution.origin.x),
        _scaled(dig(point, "y"), resolution.space, resolution.origin.y),
    ]


def _door(number: int, portal: object, resolution: _Resolution) -> dict[str, object]:
    bounds = dig(portal, "bounds")
    ends = bounds[:1] + bounds[1:][-1:] if isinstance(bounds, list) else []
    corners = [value for end in ends for value in _pixels(end, resolution)]
    return {"_id": f"portal-{number}", "c": corners, "door": 1, "ds": 1 if dig(portal, "closed") is False else 0}


def _light(number: int, light: object, resolution: _Resolution) -> dict[str, object]:
    x, y = _pixels(dig(light, "position"), resolution)
    reach = dig(light, "range")
    return {
        "_id": f"light-{number}",
        "x": x,
        "y": y,
        "walls": dig(light, "shadows") is not False,
        "hidden": dig(light, "intensity") == 0,
        "config": {"bright": _scaled(reach, FEET_PER_SPACE / 2), "dim": _scaled(reach, FEET_PER_SPACE)},
    }


def _environment(colour: object) -> dict[str, object]:
    """The ambient colour, in ARGB, sets the darkness. A map that gives none is in daylight."""
    channels = re.fullmatch(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", text(colour).lower())
    red, green, blue = bytes.fromhex(channels[1] if channels else "ffffff")
    darkness = round(1 - (0.299 * red + 0.587 * green + 0.114 * blue) / 255, 2)
    return {"darknessLevel": abs(darkness), "globalLight": {"enabled": True, "darkness": {"min": 0, "max": _NIGHT}}}
