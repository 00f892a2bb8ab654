"""What can happen to a scene."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, NamedTuple

from rules.geometry.parts import Body, Lamp
from rules.model.scene import Combat, MarkedWall, Mode, Settings, Token, Zone


class Waypoint(NamedTuple):
    body: Body
    teleport: bool = False


@dataclass(frozen=True, slots=True)
class TokenChanged:
    token: Token
    path: tuple[Waypoint, ...] = ()  # without the origin; empty for an undo
    continues: bool = False  # the same move as the last, after a checkpoint
    turns: bool | None = None  # whether it faced along each leg; None where the client does not say
    was_asked_for: bool = False  # it is a `Walk` being carried out


@dataclass(frozen=True, slots=True)
class Removed:
    kind: Literal["token", "wall", "lamp", "zone", "combat"]
    id: str


class Act(StrEnum):
    """The kinds of deed that the module reports by itself. A roll that an action asked for has that action's name."""

    ATTACK = "attack"
    AIM = "aim"  # an attack's dialog has opened
    AIMED_ATTACK = "aimed-attack"  # and that attack is rolled
    SPELL = "spell"
    TOOL = "tool"
    OTHER = "act"
    ITEM = "item"  # an ability was posted to the chat


@dataclass(frozen=True, slots=True)
class Deed:
    """Something that a token did in play, or a roll that the rules asked for."""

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
    variant: str | None = None  # of an action that can be done in several ways
    mode: Mode | None = None  # that a roll from the sheet had
    blind: bool = False  # its player has not seen the total
    ranged: bool = False  # an attack with a ranged or thrown weapon
    missed: bool = False  # an attack that is known to have missed every target
    off_guard: bool = False  # the attack's roll counted its target as off-guard


# A wall, lamp, zone, combat or the settings stands for itself being added or replaced.
Change = TokenChanged | MarkedWall | Lamp | Zone | Combat | Settings | Removed | Deed


@dataclass(frozen=True, slots=True)
class Command:
    action: str
    tokens: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    args: Mapping[str, object] = field(default_factory=dict)  # as they were sent; the action validates them
    is_gm: bool = True
    owns: frozenset[str] = frozenset()
