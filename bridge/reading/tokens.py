"""Tokens: where they stand, what they sense, and what our flags say of them."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import Annotated

from pydantic import Field

from bridge.limits import MAX_COORDINATE, MAX_TOKENS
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
    text,
    too_far,
)
from bridge.reading.flags import TokenFlags, our_flags
from bridge.reading.grid import Point
from bridge.reading.header import Header
from bridge.reading.lights import LightConfig, facing, opening
from bridge.reading.stats import OnToken, StatsReader
from rules.geometry.parts import Body, Glow
from rules.model.bounds import MAX_PATROL_POINTS
from rules.model.memory import Spot
from rules.model.scene import Alertness, Initiative, Side, Sneak, Token, Vigilance

_SIDES = {None: Side.HOSTILE, -2: Side.HOSTILE, -1: Side.HOSTILE, 0: Side.NEUTRAL, 1: Side.FRIENDLY}
_DETECTION_MODES = {
    "basicSight": "darkvision",
    "blindsight": "blindsight",
    "devilsSight": "devils-sight",
    "etherealSight": "ethereal-sight",
    "feelTremor": "tremorsense",
    "seeAll": "truesight",
    "seeInvisibility": "see-invisibility",
    "senseAll": "blindsight",
    "senseInvisibility": "see-invisibility",
}
# No sheet has a field for these, so the token's count beside the sheet's senses, and with its vision off.
_BESIDE_THE_SHEET = frozenset({"see-invisibility", "ethereal-sight"})
_NEED_LIGHT = frozenset({"lightPerception", "seeInvisibility", "etherealSight"})
_NO_FLAGS = TokenFlags()

Spaces = Annotated[float, Field(gt=0, le=1000)]


class _Sight(Model):
    enabled: bool | None = None
    range: float | None = 0
    angle: float | None = None


class _DetectionMode(Model):
    enabled: bool | None = None
    range: float | None = None


class _Waypoint(Model):
    x: Coordinate
    y: Coordinate
    elevation: float | None = None
    level: str | None = None


class _Token(_Waypoint):
    width: Spaces | None = None
    height: Spaces | None = None
    depth: Annotated[float, Field(ge=0, le=1000)] | None = None
    los_height: float | None = None  # the elevation of its eyes, which the module adds while Wall Height is on
    shape: int | None = None
    hexagonal_shape: int | None = None  # v12's name for it
    footprint: tuple[Extent, Extent, Coordinate, Coordinate] | None = None  # Foundry's own, from the module
    rotation: float | None = None
    hidden: bool | None = None
    disposition: Annotated[int, Field(ge=-2, le=1)] | None = None
    sight: _Sight | None = None
    light: LightConfig | None = None


class _WallHeight(Model):
    token_height: Annotated[Annotated[float, Field(ge=0, le=MAX_COORDINATE)] | None, FromForm] = None  # 0 is unset


class _EarlyToken(Model):
    """Sight before v10, and light before v9."""

    vision: bool | None = None
    dim_sight: float | None = None
    bright_sight: float | None = None
    sight_angle: float | None = None
    dim_light: float | None = None
    bright_light: float | None = None
    light_angle: float | None = None

    def sight(self) -> _Sight:
        reach = max(self.dim_sight or 0, self.bright_sight or 0)
        return _Sight(enabled=self.vision, range=reach, angle=self.sight_angle)

    def light(self) -> LightConfig:
        return LightConfig(bright=self.bright_light, dim=self.dim_light, angle=self.light_angle)


class TokenReader:
    def __init__(self, header: Header) -> None:
        self._header = header
        self._grid = header.grid
        self._stats = StatsReader()
        # A body has no shape, so the centres of hex tokens that lie off the middle of their box are kept here.
        self._leaning: dict[str, Point] = {}

    def token(self, id: str, document: Document, dropped: list[Path]) -> Token:
        stored = parse(_Token, document)
        sight, light = stored.sight, stored.light
        if sight is None:
            early = parse(_EarlyToken, document)
            sight, light = early.sight(), light or early.light()
        has_vision = sight.range != 0 if sight.enabled is None else sight.enabled
        glow = light.glow(self._grid) if light and (light.bright or light.dim) and not stored.hidden else None
        tallness = self._tallness(stored, dig(document, "flags", "wall-height"), dropped)
        body = self._body(id, stored, tallness, opening(sight.angle) if has_vision else 360.0, glow)

        raw_flags = our_flags(document)
        flags = _NO_FLAGS if raw_flags is None else salvage(TokenFlags, raw_flags, dropped, "flags")
        given = self._stats.given(document.get("sheet"), dig(raw_flags, "stats"), dropped)
        modes = self._mode_ranges(document.get("detectionModes"), dropped)
        senses = self._senses(sight if has_vision else None, modes, given.lists_senses)
        sight_range = max(modes.get("lightPerception", inf), senses.get("darkvision", 0.0)) if has_vision else inf
        give, take = (flags.features.give, flags.features.take) if flags.features else (None, None)
        side = _SIDES[stored.disposition]
        vigilance = flags.vigilance
        return Token(
            id,
            text(document.get("name")),
            body,
            side,
            side is Side.FRIENDLY if given.is_player_character is None else given.is_player_character,
            off_stage=bool(stored.hidden),
            stats=given.completed(OnToken(stored.width or 1, senses, sight_range, give or (), take or ())),
            has_numbers=given.has_numbers,
            sneak=_sneak(flags, dig(raw_flags, "sneak")),
            initiative=_initiative(flags),
            alertness=flags.alertness or Alertness.LOW,
            busy=bool(flags.busy),
            dashing=bool(flags.dashing),
            vigilance=Vigilance(vigilance.focus, bool(vigilance.distracted)) if vigilance else None,
            pins={observer: state for observer, state in flags.pins.items() if state} if flags.pins else {},
            cover=flags.cover,
            noisy=bool(flags.noisy),
            clue=flags.read_clue(),
            is_vision_off=sight.enabled is False and self._header.has_token_vision,
            drawn_in_the_dark=self._drawn_in_the_dark(sight, modes),
            patrol=self._patrol(body, dig(raw_flags, "patrol"), dropped),
        )

    def place(self, body: Body, point: Document) -> Body:
        waypoint = parse(_Waypoint, point)
        right, down = self._centre(body)
        return replace(
            body,
            x=waypoint.x + right,
            y=waypoint.y + down,
            z=body.z if waypoint.elevation is None else self._height(waypoint.elevation),
            level=self._level(waypoint.level, body.level),
        )

    def corner(self, body: Body) -> dict[str, float | str]:
        right, down = self._centre(body)
        point: dict[str, float | str] = {
            "x": _tidy(body.x - right),
            "y": _tidy(body.y - down),
            "elevation": _tidy(self._grid.units(body.z)),
        }
        if body.level is not None:
            point["level"] = body.level
        return point

    def _patrol(self, body: Body, flag: object, dropped: list[Path]) -> tuple[Spot, ...] | None:
        """One bad point spoils it whole, since the rest would make a route that nobody meant."""
        if flag is None or flag is False:
            return None
        points = dig(flag, "points")
        if isinstance(points, list) and 2 <= len(points) <= MAX_PATROL_POINTS:
            with suppress(FieldError):
                return tuple(Spot.of(self.place(body, point)) for point in points)
        dropped.append(("flags", "patrol"))
        return ()

    def _tallness(self, stored: _Token, flags: object, dropped: list[Path]) -> float:
        if flags and (given := salvage(_WallHeight, flags, dropped, "flags", "wall-height").token_height):
            return self._grid.pixels(given)
        return (min(stored.width or 1, stored.height or 1) if stored.depth is None else stored.depth) * self._grid.space

    def _body(self, id: str, stored: _Token, tallness: float, vision_angle: float, glow: Glow | None) -> Body:
        shape = stored.shape or stored.hexagonal_shape or 0
        footprint = stored.footprint or self._grid.footprint(stored.width or 1, stored.height or 1, shape)
        width, height, right, down = footprint
        if width > MAX_COORDINATE or height > MAX_COORDINATE:
            raise too_far("width" if width > height else "height")
        self._leaning.pop(id, None)
        if right != width / 2 or down != height / 2:
            self._leaning[id] = right, down
            if len(self._leaning) > 2 * MAX_TOKENS:  # nobody tells us of deleted tokens
                del self._leaning[next(iter(self._leaning))]
        return Body(
            id,
            stored.x + right,
            stored.y + down,
            width,
            height,
            self._height(stored.elevation) if stored.elevation else 0.0,
            facing(stored.rotation),
            vision_angle,
            self._level(stored.level, self._header.first_level),
            tallness,
            glow,
            None if stored.los_height is None else self._eye_height(stored.los_height - (stored.elevation or 0.0)),
        )

    def _centre(self, body: Body) -> Point:
        return self._leaning.get(body.id) or (body.width / 2, body.height / 2)

    def _height(self, elevation: float) -> float:
        z = self._grid.pixels(elevation)
        if abs(z) > MAX_COORDINATE:
            raise too_far("elevation")
        return z

    def _eye_height(self, units: float) -> float:
        # Rounded, or a token's eyes would seem to change whenever it climbs.
        return min(max(self._grid.pixels(round(units, 6)), 0.0), MAX_COORDINATE)

    def _level(self, named: str | None, otherwise: str | None) -> str | None:
        # On a level that the scene lacks, a token would meet none of the levels' walls.
        known = self._header.level_ids
        return named if named and (named in known or not known) else otherwise

    def _mode_ranges(self, modes: object, dropped: list[Path]) -> dict[str, float]:
        """In feet, by the ids of the detection modes that we know."""
        if isinstance(modes, list):  # before v14
            modes = {text(dig(mode, "id")): mode for mode in modes}
        if not modes or not isinstance(modes, Mapping):
            return {}
        ranges = {}
        for name in (*_DETECTION_MODES, "lightPerception"):
            if name in modes:
                mode = salvage(_DetectionMode, modes[name], dropped, "detectionModes", name)
                ranges[name] = 0.0 if mode.enabled is False else self._reach(mode.range)
        return ranges

    def _senses(self, sight: _Sight | None, modes: Mapping[str, float], has_sheet: bool) -> dict[str, float]:
        """What the token's own vision adds to its sheet, in feet. `sight` is None where that is switched off."""
        senses = {"darkvision": self._reach(sight.range)} if sight else {}
        for name, feet in modes.items():
            sense = _DETECTION_MODES.get(name)
            if sense and (sense in _BESIDE_THE_SHEET or (sight and not has_sheet)):
                senses[sense] = feet if name == "basicSight" else max(feet, senses.get(sense, 0.0))
        return {sense: feet for sense, feet in senses.items() if feet > 0}

    def _drawn_in_the_dark(self, sight: _Sight, modes: Mapping[str, float]) -> float:
        """Foundry goes by the token, whatever senses its sheet has."""
        if not (sight.enabled and self._header.has_token_vision):
            return inf
        ranges = {"basicSight": self._reach(sight.range), **modes}
        return max(feet for name, feet in ranges.items() if name not in _NEED_LIGHT)

    def _reach(self, units: float | None) -> float:
        if units is None:  # unlimited since v12, and unset before
            return 0.0 if self._header.generation in (10, 11) else inf
        return self._grid.feet(units) if units else 0.0


def _sneak(flags: TokenFlags, raw: object) -> Sneak | None:
    if raw is None or raw is False:
        return None
    sneak = flags.sneak
    if sneak is None:  # nonsense, which must not show the token
        return Sneak()
    left_out = sneak.left_out or frozenset()
    holding_breath, still, is_blind = bool(sneak.holding_breath), bool(sneak.still), bool(sneak.blind)
    return Sneak(sneak.id, sneak.result, holding_breath, sneak.cover, left_out, still, is_blind)


def _initiative(flags: TokenFlags) -> Initiative | None:
    rolled = flags.initiative
    return Initiative(rolled.statistic, rolled.total, rolled.die, rolled.circumstance or 0) if rolled else None


def _tidy(value: float) -> float:
    """Takes off what the way to pixels and back has added."""
    rounded = round(value, 6)
    return int(rounded) if rounded % 1 == 0 else rounded
