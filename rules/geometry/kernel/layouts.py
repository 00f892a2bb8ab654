"""The data that Python packs and the kernel reads."""

from collections.abc import Iterable
from struct import Struct
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.geometry.kernel.compiling import typed

Row = Any  # one record of a table; its fields are attributes inside the kernel
Rows = NDArray[Any]
Floats = NDArray[np.float64]
Indices = NDArray[np.int32]
Codes = NDArray[np.int64]

TOLERANCE = 1e-6  # pixels; lengths closer than this are equal
NOTHING = -1  # in place of a row's index
ANY_LEVEL = 0  # the level of what names none
EVERY_LEVEL = 0  # the set of levels of what names none
RUN = 24  # rows of `Areas.rims`
RIM, SPACE = -1, -2  # in place of a corner's wall
STEPS_FROM_A_SPACE = 8

SIGHT, LIGHT, SOUND = map(typed, range(3))


class Layout:
    """The fields of a table's rows: "name" is a float, "name:int" an integer, and "name*3" an array of three."""

    def __init__(self, *fields: str) -> None:
        columns: list[tuple[str, str, tuple[int, ...]]] = []
        codes = "="
        for field in fields:
            label, _, count = field.partition("*")
            name, _, kind = label.partition(":")
            columns.append((name, "i8" if kind else "f8", (int(count),) if count else ()))
            codes += count + ("q" if kind else "d")
        self.dtype = np.dtype(columns, align=True)
        self.struct = Struct(codes)
        self.pack = self.struct.pack

    def rows(self, rows: Iterable[bytes]) -> Rows:
        return np.frombuffer(bytearray().join(rows), self.dtype)

    def write(self, table: Rows, index: int, row: bytes) -> None:
        table[index : index + 1] = np.frombuffer(row, self.dtype)


WALL = Layout(
    *("x0", "y0", "x1", "y1", "restriction:int*3", "stopped_side:int", "bottom", "top", "levels:int"),
    *("threshold*3", "attenuates:int", "is_door:int", "passage:int"),
)
# A body or a lamp. `z` is its feet, `eye` the height that counts for walls, and `middle` the one for floors and levels.
# It stoops under a ceiling from `lowest_ceiling` up. `base` is the floor under it, surfaces aside, or -inf.
# A radius of light is negative where there is none. A `spread` is the cosine of half a cone's angle.
# Sound comes to it round corners from within `earshot`.
# The eight outer points lie `aim_x` and `aim_y` from the centre. Light counts at the first `lit_points` of the nine.
THING = Layout(
    *("x", "y", "z", "eye", "middle", "level:int", "radius", "half_width", "half_height", "tallness", "reach"),
    *("earshot", "lowest_ceiling", "base", "aim_x", "aim_y", "lit_points:int", "facing_x", "facing_y", "vision_spread"),
    *("bright", "dim", "glow_spread", "priority", "is_darkness:int", "stopped_by_walls:int", "lit_levels:int"),
)
LEVEL = Layout("bottom", "top", "sees:int")
AREA = Layout("left", "upper", "right", "lower", "bottom", "top", "levels:int", "first_shape:int", "end_shape:int")
# A polygon's corners are rows of `Areas.corners`; a shape without corners is an ellipse.
SHAPE = Layout("is_hole:int", "first_corner:int", "end_corner:int", "x", "y", "radius_x", "radius_y", "cos", "sin")
EDGE = Layout("x0", "y0", "x1", "y1", "polygon:int", "next:int")
FLOOR = Layout("z", "area:int", "stops:int*3")
SMOKE = Layout("area:int", "first_rim:int", "end_rim:int")
VIEW = Layout(
    *("other:int", "distance", "lines:int", "piercing_lines:int", "covered_lines:int", "in_angle:int", "sound:int"),
    *("smokeless_lines:int", "darkness_rank:int", "low_wall:int", "shares_ground:int", "may_bend:int"),
)
# One way to a node. It beats another of its `layer` that costs as much, has `spent` as much, and has no higher `limit`.
# Labels are taken by `rank`, and then by `tie`. `rival` is the one that came to the same node before.
LABEL = Layout("node:int", "parent:int", "rival:int", "cost", "spent:int", "layer", "limit", "rank", "tie")
STEP = Layout("to:int", "length", "need")
# A wall's end, a point on a floor's RIM at height `z`, or a SPACE to be reached. The wall or floor lies along `arm`,
# and the farthest round of the walls that meet it there along `far`.
CORNER = Layout("x", "y", "arm_x", "arm_y", "far_x", "far_y", "z", "wall:int")
# What a sound's label has besides. It came along `heading` to (x, y), turns to one side, and goes on `from` just there.
# Its length is `base` up to the last opening, at the height `anchor`, and `run` since, as seen from above.
ECHO = Layout(
    *("x", "y", "is_taken:int", "base", "run", "turn", "heading_x", "heading_y", "from_x", "from_y", "anchor"),
    *("z", "eye", "middle", "level:int", "doors:int", "trail:int", "trail_end:int"),
)
TRAIL = Layout("door:int", "at", "before:int")  # a closed door, so far along a way, and the row of the one before
# How sound from a `maker` at (x, y) comes to a `listener`: the shortest `way`, and the shortest through no closed door.
EAR = Layout(
    *("maker:int", "x", "y", "listener:int", "reach", "way", "open_way", "trail:int"),
    *("is_alone:int", "to_x", "to_y"),
)


class Point(NamedTuple):
    """One end of a line. The first fields of a `THING`."""

    x: float
    y: float
    z: float
    eye: float
    middle: float
    level: int
    radius: float


class Grid(NamedTuple):
    """A spatial index whose outermost cells run to infinity.

    The rows that touch cell `c = row * columns + column` are `cells[cells[c]:cells[c + 1]]`.
    """

    xs: Floats
    ys: Floats
    cells: Indices


class Levels(NamedTuple):
    rows: Rows
    includes: NDArray[np.bool_]  # by set of levels, then by level


class Walls(NamedTuple):
    rows: Rows
    grid: Grid
    levels: Levels
    has_tops: bool  # whether any wall can be looked over


class Areas(NamedTuple):
    rows: Rows
    shapes: Rows
    corners: Floats
    floors: Rows
    smoke: Rows  # the opaque areas
    rims: Floats  # their outlines, in runs of `RUN` rows: a bounding box, and then the pieces inside it
    ground: float  # the height of a floor without end, or -inf; its index is the one after the last area's
    foothold: float  # how far above its floor a body still touches the ground


class Lights(NamedTuple):
    lamps: Rows  # the placed lights that burn
    grid: Grid
    darkness: Rows  # every darkness source that burns, placed or carried
    bodies: Rows
    replaced: tuple[int, int]  # bodies to pass over, since the two visitors' rows hold them elsewhere
    step: float  # how finely a line is searched for darkness
    has_height: bool  # whether light ends above and below, as well as around


class Search(NamedTuple):
    labels: Rows
    heads: Indices  # by node: its latest label
    heap: Indices
    counts: NDArray[np.int64]


class Steps(NamedTuple):
    rows: Rows  # `STEPS_FROM_A_SPACE` for each space
    counts: Indices  # by space; NOTHING until its steps are known
    points: Floats
    # What a pixel adds to a way's length at the least: in a straight line, and along the longer axis.
    straight: float
    squarely: float


class Known(NamedTuple):
    """The squares that sound is confined to. It is free if their side is 0."""

    squares: NDArray[np.bool_]
    left: float
    upper: float
    side: float


class Acoustics(NamedTuple):
    corners: Rows
    grid: Grid
    cracks: Rows  # as walls
    crack_grid: Grid
    flanks: Indices  # the two walls of each crack
    known: Known
    space: float
    search: Search
    echoes: Rows  # by label
    trail: Rows
