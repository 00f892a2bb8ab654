"""The things that a map is made of, as plain values.

Every length is in canvas pixels, heights included, with y pointing down. Pixels keep the corners of grid-snapped maps
exact. A `facing` is in degrees as `atan2(dy, dx)` gives it. An empty `levels` means every level.
"""

from dataclasses import dataclass
from enum import IntEnum
from math import inf
from operator import attrgetter
from typing import NamedTuple

EYE_SHARE = 0.89  # of a body's height, as in the Wall Height module
LYING_SHARE = 1 / 3
GROUND_WITHIN_FEET = 10  # so far above its floor, a body may be on a stair or a cart
DEEP_DARKNESS = 4  # the one rank of darkness that rules compare with


class Brightness(IntEnum):
    DARK = 0
    DIM = 1
    BRIGHT = 2


class Restriction(IntEnum):
    """What a wall does to sight, light or sound."""

    NONE = 0
    LIMITED = 1
    NORMAL = 2
    PROXIMITY = 3
    REVERSE_PROXIMITY = 4


class Sound(IntEnum):
    BLOCKED = 0
    MUFFLED = 1  # through exactly one closed door
    CLEAR = 2


class Passage(IntEnum):
    """What a wall is to someone on foot, from the easiest to the hardest."""

    FREE = 0
    DOOR = 1
    LOCKED = 2
    SECRET_DOOR = 3
    NONE = 4


class LowWall(IntEnum):
    """How much of a target's height is behind a wall that sight passes over."""

    NONE = 0
    HALF = 1
    THREE_QUARTERS = 2


class Door(IntEnum):
    NONE = 0
    PLAIN = 1
    SECRET = 2


@dataclass(frozen=True, slots=True)
class Barrier:
    restriction: Restriction = Restriction.NORMAL
    threshold: float | None = None


@dataclass(frozen=True, slots=True)
class Wall:
    id: str
    x0: float
    y0: float
    x1: float
    y1: float
    sight: Barrier = Barrier()
    light: Barrier = Barrier()
    sound: Barrier = Barrier()
    stops_movement: bool = True
    attenuates: bool = False
    # The sign that (x1-x0)*(Py-y0) - (y1-y0)*(Px-x0) has for the sources P that the wall stops; 0 stops both sides.
    stopped_side: int = 0
    door: Door = Door.NONE
    is_open: bool = False
    is_locked: bool = False
    bottom: float = -inf
    top: float = inf
    levels: frozenset[str] = frozenset()

    @property
    def can_be_opened(self) -> bool:
        """By anyone who walks up to it."""
        return self.door is Door.PLAIN and not self.is_locked

    @property
    def passage(self) -> Passage:
        if not self.stops_movement or (self.door and self.is_open):
            return Passage.FREE
        if self.door is Door.PLAIN:
            return Passage.DOOR if self.can_be_opened else Passage.LOCKED
        return Passage.SECRET_DOOR if self.door else Passage.NONE


@dataclass(frozen=True, slots=True)
class Glow:
    """What a lamp or a token gives off. A darkness source fills the larger of the two radii."""

    bright: float = 0.0
    dim: float = 0.0
    angle: float = 360.0
    is_darkness: bool = False
    priority: int = 0
    burns_between: tuple[float, float] = (0.0, 1.0)  # scene darkness levels, both ends included


@dataclass(frozen=True, slots=True)
class Lamp:
    id: str
    x: float
    y: float
    glow: Glow
    z: float = 0.0
    facing: float = 90.0
    stopped_by_walls: bool = True
    levels: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Body:
    """A token's place on the map: a rectangle around (x, y) that stands at height z."""

    id: str
    x: float
    y: float
    width: float
    height: float
    z: float = 0.0
    facing: float = 90.0
    vision_angle: float = 360.0
    level: str | None = None
    tallness: float = 0.0  # when it stands
    glow: Glow | None = None  # radii count from the body's edge
    eye_height: float | None = None  # above its feet when it stands, if not at the usual share of its tallness
    is_lying: bool = False

    def at(self, x: float, y: float, z: float, facing: float) -> "Body":
        """As `replace` would make it, in a third of the time: every step of a move needs one."""
        return Body(self.id, x, y, self.width, self.height, z, facing, *_AFTER_FACING(self))

    @property
    def stature(self) -> float:
        """How tall it is as it stands or lies."""
        return self.tallness * LYING_SHARE if self.is_lying else self.tallness


_AFTER_FACING = attrgetter(*Body.__match_args__[Body.__match_args__.index("facing") + 1 :])


@dataclass(frozen=True, slots=True)
class Outline:
    """A closed polygon that adds to an area, or cuts a hole in what the earlier outlines made."""

    points: tuple[tuple[float, float], ...]
    is_hole: bool = False


@dataclass(frozen=True, slots=True)
class Ellipse:
    """Like an `Outline`, but exact for round shapes."""

    x: float
    y: float
    radius_x: float
    radius_y: float
    rotation: float = 0.0
    is_hole: bool = False


@dataclass(frozen=True, slots=True)
class Shade:
    """Turns the darkness level d inside an area into `d * scale + offset`."""

    scale: float
    offset: float


@dataclass(frozen=True, slots=True)
class Surface:
    """A floor or ceiling at height z, with the shape of its area."""

    z: float
    stops_sight: bool = True
    stops_light: bool = True
    stops_sound: bool = True


@dataclass(frozen=True, slots=True)
class Area:
    """A region or a tile."""

    id: str
    shapes: tuple[Outline | Ellipse, ...]
    bottom: float = -inf
    top: float = inf
    includes_top: bool = True
    levels: frozenset[str] = frozenset()
    shades: tuple[Shade, ...] = ()
    surfaces: tuple[Surface, ...] = ()
    is_opaque: bool = False  # like smoke, it stops sight but is no barrier


@dataclass(frozen=True, slots=True)
class Level:
    id: str
    bottom: float = -inf
    top: float = inf
    sees: frozenset[str] = frozenset()  # the other levels that can be seen from this one


@dataclass(frozen=True, slots=True)
class GlobalLight:
    always_bright: bool = False
    shines_between: tuple[float, float] = (0.0, 1.0)  # local darkness levels, both ends included


@dataclass(frozen=True, slots=True)
class Environment:
    """What holds for a whole map."""

    space: float = 100.0  # the side of one grid space
    foot: float = 20.0
    darkness: float = 0.0
    global_light: GlobalLight | None = None
    ambient: Brightness | None = None  # where set, it takes the global light's place
    levels: tuple[Level, ...] = ()
    ground: float | None = None  # the height of a floor without end, as the Levels module makes of the background


class View(NamedTuple):
    """What the map lets pass from one observer to one target, before anyone's senses are counted."""

    observer: str
    target: str
    distance: float  # centre to centre, less what either radius exceeds half a grid space by
    lines: int  # how many of the nine lines pass walls, floors, smoke and darkness sources
    piercing_lines: int  # how many pass walls and floors
    covered_lines: int  # how many the walls that are less than one grid space from the target's edge stop
    in_angle: bool
    sound: Sound  # along the straight line
    smokeless_lines: int  # how many pass walls, floors and smoke
    darkness_rank: int  # the highest priority of darkness on the best of those lines; 0 if it meets none
    low_wall: LowWall  # less than one grid space from the target's edge
    shares_ground: bool  # both are near their floors, or at one elevation; false beyond the observer's reach
    # Where the straight line is not clear, sound's shortest ways within the observer's earshot, measured as `distance`.
    open_way: float = inf  # through no closed door
    way: float = inf  # through one at most


class SoundWay(NamedTuple):
    length: float  # less the bodies' bulk, as a view's distance is
    doors: tuple[str, ...]  # the closed ones, from the source on


class SightLine(NamedTuple):
    """One of the nine lines, with the id of the wall, area or light source that stops it, and where."""

    x: float
    y: float
    stopped_by: str | None
    stopped_at: tuple[float, float] | None
