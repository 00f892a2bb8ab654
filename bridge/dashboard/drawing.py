"""A scene's parts as they are drawn, on the dashboard and in a picture."""

from collections.abc import Iterable
from enum import StrEnum
from math import ceil, cos, floor, radians, sin
from typing import NamedTuple

from bridge.protocol.outgoing import Outgoing
from rules.geometry.parts import Door, Ellipse, Lamp, Outline, Restriction, Wall
from rules.model.scene import Alertness, MarkedWall, Scene, Side, State, Token, Zone

Point = tuple[float, float]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def around(points: Iterable[Point], margin: float = 0) -> "Box":
        xs, ys = zip(*points, strict=True)
        return Box(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)

    def meets(self, other: "Box") -> bool:
        across = self.left <= other.right and other.left <= self.right
        return across and self.top <= other.bottom and other.top <= self.bottom


class WallKind(StrEnum):
    WALL = "wall"
    CURTAIN = "curtain"
    TERRAIN = "terrain"
    WINDOW = "window"
    DOOR = "door"
    OPEN = "open"
    LOCKED = "locked"
    SECRET = "secret"


class DrawnWall(Outgoing):
    c: tuple[float, float, float, float]
    kind: WallKind
    levels: list[str]


class DrawnLamp(Outgoing):
    x: float
    y: float
    darkness: bool
    levels: list[str]


class DrawnZone(Outgoing):
    cover: int | None
    noisy: bool
    obscured: str | None
    path: str  # as SVG spells it
    centre: Point | None
    levels: list[str]


class SneakRoll(Outgoing):
    result: int | None
    initiative: int | None  # if it has rolled Stealth for that


class DrawnToken(Outgoing):
    name: str
    x: float
    y: float
    z: float
    width: float
    height: float
    levels: list[str]
    facing: float
    vision_angle: float
    side: Side
    alertness: Alertness | None
    busy: bool
    off_stage: bool
    sneak: SneakRoll | None
    pins: dict[str, State]


DrawnPart = DrawnWall | DrawnLamp | DrawnZone | DrawnToken


def extent(scene: Scene, *, whole_map: bool) -> Box:
    """All that is on the scene, in whole grid spaces. Things may stand in the padding around the map."""
    space, (x, y, width, height) = scene.settings.environment.space, scene.settings.bounds
    points = [end for marked in scene.walls.values() for end in ends(marked.wall)]
    for token in scene.tokens.values():
        body = token.body
        points += [(body.x + side * body.width / 2, body.y + side * body.height / 2) for side in (-1, 1)]
    if whole_map or not points:
        points += [(x, y), (x + width, y + height)]
    box = Box.around(points, 0 if whole_map else space)
    left, top = floor(box.left / space) * space, floor(box.top / space) * space
    return Box(
        left,
        top,
        max(ceil(box.right / space) * space, left + space),
        max(ceil(box.bottom / space) * space, top + space),
    )


def ends(wall: Wall) -> tuple[Point, Point]:
    return (wall.x0, wall.y0), (wall.x1, wall.y1)


def wall_kind(wall: Wall) -> WallKind:
    if wall.is_open:
        return WallKind.OPEN
    if wall.door is not Door.NONE:
        return WallKind.SECRET if wall.door is Door.SECRET else WallKind.LOCKED if wall.is_locked else WallKind.DOOR
    if wall.sight.restriction is Restriction.NORMAL:
        return WallKind.WALL if wall.stops_movement else WallKind.CURTAIN
    return WallKind.TERRAIN if wall.sight.restriction is Restriction.LIMITED else WallKind.WINDOW


def wall_shape(marked: MarkedWall) -> DrawnWall:
    wall = marked.wall
    return DrawnWall(c=(wall.x0, wall.y0, wall.x1, wall.y1), kind=wall_kind(wall), levels=sorted(wall.levels))


def lamp_shape(lamp: Lamp) -> DrawnLamp:
    return DrawnLamp(x=lamp.x, y=lamp.y, darkness=lamp.glow.is_darkness, levels=sorted(lamp.levels))


def zone_shape(zone: Zone) -> DrawnZone:
    return DrawnZone(
        cover=zone.cover,
        noisy=zone.noisy,
        obscured=zone.obscured,
        path="".join(map(_svg_path, zone.area.shapes)),
        centre=_centre(zone.area.shapes),
        levels=sorted(zone.area.levels),
    )


def token_shape(token: Token) -> DrawnToken:
    body, rolled = token.body, token.initiative
    initiative = rolled.total if rolled and rolled.statistic == "stealth" else None
    return DrawnToken(
        name=token.name or token.id,
        x=body.x,
        y=body.y,
        z=body.z,
        width=body.width,
        height=body.height,
        levels=[body.level] if body.level else [],
        facing=body.facing,
        vision_angle=body.vision_angle,
        side=token.side,
        alertness=None if token.is_player_character else token.alertness,
        busy=token.busy,
        off_stage=token.off_stage,
        sneak=SneakRoll(result=token.sneak.result, initiative=initiative) if token.sneak else None,
        pins=dict(token.pins),
    )


def _svg_path(shape: Outline | Ellipse) -> str:
    if isinstance(shape, Outline):
        return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in shape.points) + "Z" if shape.points else ""
    turn = radians(shape.rotation)
    dx, dy = shape.radius_x * cos(turn), shape.radius_x * sin(turn)
    arc = f"A{shape.radius_x:.1f} {shape.radius_y:.1f} {shape.rotation:.1f} 0 0 "
    start, opposite = f"{shape.x + dx:.1f} {shape.y + dy:.1f}", f"{shape.x - dx:.1f} {shape.y - dy:.1f}"
    return f"M{start}{arc}{opposite}{arc}{start}Z"


def _centre(shapes: Iterable[Outline | Ellipse]) -> Point | None:
    for shape in shapes:
        if isinstance(shape, Ellipse):
            return shape.x, shape.y
        if shape.points:
            box = Box.around(shape.points)
            return (box.left + box.right) / 2, (box.top + box.bottom) / 2
    return None
