"""The shapes of regions, as outlines and ellipses."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import atan2, cos, degrees, dist, radians, sin, tan
from typing import Annotated, Literal

from pydantic import Field, field_validator

from bridge.limits import MAX_REGION_POINTS
from bridge.reading.fields import Coordinate, Extent, FieldError, Model
from bridge.reading.grid import GridType, Point, TokenShape
from bridge.reading.header import Header
from bridge.reading.tokens import Spaces
from rules.geometry.parts import Ellipse, Outline
from rules.model.lines import say

Piece = Outline | Ellipse
Anchor = Annotated[float, Field(ge=-1000, le=1000)]

_ARC_STEP = 3  # degrees; a chord then strays by 0.03% of the radius
_Index = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]


def _turned(points: Iterable[Point], x: float, y: float, rotation: float) -> Outline:
    """Turns points about (0, 0), and then moves that to (x, y)."""
    angle = radians(rotation % 360)
    c, s = round(cos(angle), 15), round(sin(angle), 15)  # exact at right angles
    return Outline(tuple((x + u * c - v * s, y + u * s + v * c) for u, v in points))


def _arc(radius: float, start: float, end: float) -> list[Point]:
    steps = int(abs(end - start) / _ARC_STEP) + 1
    angles = (radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return [(radius * cos(angle), radius * sin(angle)) for angle in angles]


def _box(origin: Point, width: float, height: float, anchor: Point, rotation: float) -> Outline:
    left, top = -anchor[0] * width, -anchor[1] * height
    right, bottom = left + width, top + height
    return _turned(((left, top), (right, top), (right, bottom), (left, bottom)), *origin, rotation)


def rectangle(x: float, y: float, width: float, height: float, rotation: float, anchor: Point | None) -> Outline:
    """With an anchor (v14), it turns about (x, y). Without, (x, y) is its corner and it turns about its centre."""
    if anchor is None:
        return _box((x + width / 2, y + height / 2), width, height, (0.5, 0.5), rotation)
    return _box((x, y), width, height, anchor, rotation)


class _Shape(Model):
    hole: bool | None = None


class _Placed(_Shape):
    x: Coordinate
    y: Coordinate
    rotation: float = 0.0


class _Rectangle(_Placed):
    type: Literal["rectangle"]
    width: Extent
    height: Extent
    anchor_x: Anchor | None = None
    anchor_y: Anchor | None = None

    def pieces(self, header: Header) -> Iterator[Piece]:
        has_origin = header.has_origins or self.anchor_x is not None or self.anchor_y is not None
        anchor = (self.anchor_x or 0.0, self.anchor_y or 0.0) if has_origin else None
        yield rectangle(self.x, self.y, self.width, self.height, self.rotation, anchor)


class _Circle(_Placed):
    type: Literal["circle"]
    radius: Extent

    def pieces(self, header: Header) -> Iterator[Piece]:
        yield Ellipse(self.x, self.y, self.radius, self.radius)


class _Ellipse(_Placed):
    type: Literal["ellipse"]
    radius_x: Extent
    radius_y: Extent

    def pieces(self, header: Header) -> Iterator[Piece]:
        yield Ellipse(self.x, self.y, self.radius_x, self.radius_y, self.rotation % 360)


class _Polygon(_Shape):
    type: Literal["polygon"]
    points: list[Coordinate]

    @field_validator("points")
    @classmethod
    def _in_pairs(cls, points: list[float]) -> list[float]:
        if len(points) % 2:
            raise ValueError("an x without its y")
        return points

    def pieces(self, header: Header) -> Iterator[Piece]:
        yield Outline(tuple(zip(self.points[::2], self.points[1::2], strict=True)))


class _Cone(_Placed):
    type: Literal["cone"]
    radius: Extent
    angle: Annotated[float, Field(ge=0, le=360)]
    curvature: Literal["round", "flat", "semicircle"] = "round"

    def pieces(self, header: Header) -> Iterator[Piece]:
        half = self.angle / 2
        if self.curvature == "flat":
            side = self.radius * tan(radians(min(half, 45)))
            end = [(self.radius, -side), (self.radius, side)]
        elif self.curvature == "semicircle":
            stem = self.radius / (1 + tan(radians(min(half, 90))))
            end = [(stem + u, v) for u, v in _arc(self.radius - stem, -90, 90)]
        elif self.angle == 360:
            yield Ellipse(self.x, self.y, self.radius, self.radius)
            return
        else:
            end = _arc(self.radius, -half, half)
        yield _turned([(0, 0), *end], self.x, self.y, self.rotation)


class _Ring(_Placed):
    type: Literal["ring"]
    radius: Extent
    inner_width: Extent
    outer_width: Extent

    def pieces(self, header: Header) -> Iterator[Piece]:
        # Two halves, since a disc with a hole would also cut the shapes that came before.
        inner, outer = max(self.radius - self.inner_width, 0), self.radius + self.outer_width
        half = _arc(outer, 0, 180) + _arc(inner, 180, 0)
        yield _turned(half, self.x, self.y, 0)
        yield _turned(half, self.x, self.y, 180)


class _Line(_Placed):
    type: Literal["line"]
    length: Extent
    width: Extent

    def pieces(self, header: Header) -> Iterator[Piece]:
        yield _box((self.x, self.y), self.length, self.width, (0, 0.5), self.rotation)


class _Token(_Placed):
    type: Literal["token"]
    width: Spaces
    height: Spaces
    shape: TokenShape = TokenShape.RECTANGLE_1

    def pieces(self, header: Header) -> Iterator[Piece]:
        grid = header.grid
        width, height, right, down = grid.footprint(self.width, self.height, self.shape)
        if grid.is_hex or (grid.type is GridType.GRIDLESS and self.shape <= TokenShape.ELLIPSE_2):
            yield Ellipse(self.x + right, self.y + down, width / 2, height / 2)
        else:
            yield _box((self.x, self.y), width, height, (0, 0), 0)


class _Offset(Model):
    i: _Index
    j: _Index


class _Spaces(_Shape):
    type: Literal["grid"]
    offsets: list[_Offset]

    def pieces(self, header: Header) -> Iterator[Piece]:
        return (Outline(header.grid.cell(offset.i, offset.j)) for offset in self.offsets)


_Base = _Rectangle | _Circle | _Ellipse | _Polygon | _Cone | _Line | _Token | _Spaces


class _Emanation(_Shape):
    type: Literal["emanation"]
    base: Annotated[_Base, Field(discriminator="type")]
    radius: Extent

    def pieces(self, header: Header) -> Iterator[Piece]:
        for piece in self.base.pieces(header):
            if isinstance(piece, Ellipse):
                yield replace(piece, radius_x=piece.radius_x + self.radius, radius_y=piece.radius_y + self.radius)
                continue
            yield piece
            for start, end in zip(piece.points, piece.points[1:] + piece.points[:1], strict=True):
                heading = degrees(atan2(end[1] - start[1], end[0] - start[0]))
                yield Ellipse(*start, self.radius, self.radius)
                yield _box(start, dist(start, end), 2 * self.radius, (0, 0.5), heading)


Shape = Annotated[_Base | _Ring | _Emanation, Field(discriminator="type")]


def read_shapes(shapes: Iterable[Shape], header: Header) -> tuple[Piece, ...]:
    """Leaves out the pieces that have no area."""
    pieces: list[Piece] = []
    points = 0
    for shape in shapes:
        for piece in shape.pieces(header):
            points += len(piece.points) if isinstance(piece, Outline) else 1
            if points > MAX_REGION_POINTS:
                cause = say("reading.cause.tooManyPoints", limit=MAX_REGION_POINTS)
                raise FieldError(("shapes",), cause, past_limit=True)
            if len(set(piece.points)) > 2 if isinstance(piece, Outline) else min(piece.radius_x, piece.radius_y) > 0:
                pieces.append(replace(piece, is_hole=True) if shape.hole else piece)
    return tuple(pieces)
