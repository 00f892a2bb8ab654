"""What can happen to a scene."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.geometry.parts import Body, Lamp
from rules.model.memory import Spot
from rules.model.scene import Combat, MarkedWall, Mode, Settings, State, Token, Zone


class Waypoint(NamedTuple):
    body: Body
    teleport: bool = False


@dataclass(frozen=True, slots=True)
class TokenChanged:
    token: Token
    path: tuple[Waypoint, ...] = ()  # without the origin; empty for an undo
    continues: bool = False  # the same move as the last, after a checkpoint


@dataclass(frozen=True, slots=True)
class Removed:
    kind: Literal["token", "wall", "lamp", "zone", "combat"]
    id: str


@dataclass(frozen=True, slots=True)
class Deed:
    """Something that a token did at the table, or a roll that the rules asked for."""

    token: str
    kind: str
    total: int | None = None
    die: int | None = None
    sneak: str | None = None  # the token's sneak at the time
    targets: tuple[str, ...] = ()
    verbal: bool = False
    dc: int | None = None
    secret: bool = False
    circumstance: int = 0  # as in `Initiative`
    cover: int | None = None  # granted by the GM
    feet: float | None = None  # how far a search reaches


# A wall, lamp, zone, combat or the settings stands for itself being added or replaced.
Change = TokenChanged | MarkedWall | Lamp | Zone | Combat | Settings | Removed | Deed


@dataclass(frozen=True, slots=True)
class Args:
    """Whatever any action can be told."""

    cover: int | None = None
    named: tuple[str, ...] | None = None
    of: tuple[str, ...] | None = None  # the sneaks that an undo is about
    still: bool = False
    result: int | None = None
    mode: Mode | None = None
    focus: str = ""
    skill: str = ""
    dc: int | None = None
    feet: float | None = None
    clue: str = ""
    state: State | None = None
    light: Literal["bright", "dim", "dark"] | None = None
    to: Spot | None = None
    rays: tuple[tuple[float, float, float, float], ...] = ()
    height: float = 0.0
    level: str | None = None


@dataclass(frozen=True, slots=True)
class Command:
    action: str
    tokens: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    args: Args = Args()
    is_gm: bool = True
    owns: frozenset[str] = frozenset()
