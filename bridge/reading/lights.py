"""Placed lights, and the light that a token carries."""

from typing import Annotated

from pydantic import Field

from bridge.reading.fields import Coordinate, Document, Model, parse
from bridge.reading.grid import Grid
from rules.geometry.parts import Glow, Lamp

_HIGHEST_PRIORITY = 1_000_000


def facing(rotation: float | None) -> float:
    """Foundry's rotation 0 looks south."""
    return ((rotation or 0.0) + 90.0) % 360.0


def rotation(facing: float) -> float:
    return (facing - 90.0) % 360.0


def opening(angle: float | None) -> float:
    """Before v10, a full circle was stored as 0."""
    return angle if angle and 0 < angle < 360 else 360.0


class DarknessRange(Model):
    min: float | None = None
    max: float | None = None

    @property
    def ends(self) -> tuple[float, float]:
        return self.min or 0.0, 1.0 if self.max is None else self.max


class LightConfig(Model):
    bright: float | None = None
    dim: float | None = None
    angle: float | None = None
    negative: bool | None = None
    luminosity: float | None = None
    priority: Annotated[int, Field(ge=-_HIGHEST_PRIORITY)] | None = None
    darkness: DarknessRange | None = None

    def glow(self, grid: Grid) -> Glow:
        bright, dim = self.bright or 0.0, self.dim or 0.0
        # Darkness was first a negative radius, and then, until v12, a negative luminosity.
        was_darkness = min(bright, dim, self.luminosity or 0.0) < 0
        return Glow(
            bright=grid.pixels(abs(bright)),
            dim=grid.pixels(abs(dim)),
            angle=opening(self.angle),
            is_darkness=was_darkness if self.negative is None else self.negative,
            priority=min(self.priority or 0, _HIGHEST_PRIORITY),
            burns_between=self.darkness.ends if self.darkness else (0.0, 1.0),
        )


class _Light(LightConfig):
    """Before v9 the light's own fields held what `config` holds now, and half-migrated lights have both."""

    x: Coordinate
    y: Coordinate
    elevation: float | None = None
    rotation: float | None = None
    walls: bool | None = None
    hidden: bool | None = None
    levels: frozenset[str] | None = None
    config: LightConfig | None = None
    t: str | None = None  # "u", for universal, ignores walls
    darkness_threshold: float | None = None


def read_lamp(id: str, document: Document, grid: Grid) -> Lamp | None:
    """Reads an ambient light. None for one that is switched off."""
    light = parse(_Light, document)
    if light.hidden:
        return None
    if light.darkness is None and light.darkness_threshold:
        light.darkness = DarknessRange(min=light.darkness_threshold)
    for name, value in light.config or ():
        if value is not None:
            setattr(light, name, value)
    return Lamp(
        id,
        light.x,
        light.y,
        light.glow(grid),
        z=grid.pixels(light.elevation or 0.0),
        facing=facing(light.rotation),
        stopped_by_walls=light.t != "u" if light.walls is None else light.walls,
        levels=light.levels or frozenset(),
    )
