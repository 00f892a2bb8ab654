"""A scene as the rules know it. Positions are in pixels (see `geometry.parts`); ranges and speeds are in feet."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum
from math import floor, inf
from operator import attrgetter
from typing import Literal, NamedTuple

from rules.geometry.parts import Area, Body, Environment, Lamp, Wall
from rules.model.memory import Spot

Json = bool | int | float | str | list["Json"] | dict[str, "Json"] | None
_LYING = frozenset({"prone", "unconscious", "sleeping", "dead"})
Mode = Literal["advantage", "disadvantage"]
Edition = Literal["2014", "2024"]


class State(StrEnum):
    """What one observer knows of one target."""

    UNNOTICED = "unnoticed"
    UNDETECTED = "undetected"
    HIDDEN = "hidden"
    OBSERVED = "observed"

    @property
    def is_located(self) -> bool:
        return self is State.OBSERVED or self is State.HIDDEN


class Side(StrEnum):
    FRIENDLY = "friendly"
    HOSTILE = "hostile"  # secret tokens too
    NEUTRAL = "neutral"


class Alertness(StrEnum):
    HIGH = "high"
    LOW = "low"
    CARELESS = "careless"


class Size(IntEnum):
    TINY = 0
    SMALL = 1
    MEDIUM = 2
    LARGE = 3
    HUGE = 4
    GARGANTUAN = 5


@dataclass(frozen=True, slots=True)
class Stats:
    """A creature's numbers. The defaults are a commoner's."""

    wis: int = 0
    proficiency: int = 2
    perception_proficiency: float = 0
    passive_bonus: int = 0
    perception_mode: Mode | None = None
    perception_dc: int = 10
    stealth: int = 0
    speed: float = 30
    size: Size = Size.MEDIUM
    senses: Mapping[str, float] = field(default_factory=dict)  # kebab-case name to range; inf has no limit
    acuity: Mapping[str, str] = field(default_factory=dict)  # sense to "precise", "imprecise" or "vague"
    keen: frozenset[str] = frozenset()  # of "sight", "hearing" and "smell"
    conditions: frozenset[str] = frozenset()
    hit_points: float | None = None  # None also for a creature that has no maximum
    is_object: bool = False
    sight_range: float = inf  # of its eyes, darkvision included; blindsight has its own range
    features: frozenset[str] = frozenset()  # identifiers, as the game system has them
    editions: Mapping[str, Edition] = field(default_factory=dict)  # by identifier; "default" is the world's
    level: int = 0  # Pathfinder's, as are the ranks: 0 is untrained and 4 legendary
    perception_rank: int | None = None  # NPCs have none
    rank_to_find: int | None = None  # the least Perception rank that finds this hazard
    is_hazard: bool = False
    is_searching: bool = False  # Pathfinder's exploration activity

    def edition_of(self, identifier: str) -> Edition:
        """Which 5e text a feature or a sense has: its item's, or else the world's."""
        return self.editions.get(identifier) or self.editions.get("default", "2014")

    @property
    def passive_perception(self) -> int:
        """In 5e, as a stat block has it."""
        return 10 + self.wis + floor(self.proficiency * self.perception_proficiency) + self.passive_bonus

    @property
    def is_lying(self) -> bool:
        """Prone or downed. A broken object stays as tall as it was."""
        is_out_of_hit_points = self.hit_points is not None and self.hit_points <= 0 and not self.is_object
        return is_out_of_hit_points or not _LYING.isdisjoint(self.conditions)


@dataclass(frozen=True, slots=True)
class Sneak:
    """One Hide, from when it is made until the token shows itself or hides again."""

    id: str = ""
    result: int | None = None
    holding_breath: bool = False
    cover: int | None = None  # granted by the GM
    left_out: frozenset[str] = frozenset()  # enemies that the hider chose not to hide from
    still: bool = False  # it gave up its movement for advantage
    is_blind: bool = False  # its player has not seen the result


@dataclass(frozen=True, slots=True)
class Initiative:
    statistic: str
    total: int
    die: int | None = None
    circumstance: int = 0  # the bonus of that type in the total, with which cover does not stack


@dataclass(frozen=True, slots=True)
class Vigilance:
    focus: str = ""
    distracted: bool = False


class Clued(NamedTuple):
    """Something that carries a clue."""

    kind: Literal["token", "zone", "wall"]
    id: str


@dataclass(frozen=True, slots=True)
class Clue:
    focus: str
    text: str
    dc: int | None = None
    is_trap: bool = False  # entering it springs it
    rank: int | None = None  # the least Perception rank that finds it, in Pathfinder


@dataclass(frozen=True, slots=True)
class Token:
    id: str
    name: str
    body: Body
    side: Side = Side.HOSTILE
    is_player_character: bool = False
    off_stage: bool = False  # hidden with Foundry's own switch
    stats: Stats = Stats()
    has_numbers: bool = True  # false where neither a sheet nor the `stats` flag gave any
    sneak: Sneak | None = None
    initiative: Initiative | None = None
    alertness: Alertness = Alertness.LOW
    busy: bool = False
    dashing: bool = False
    vigilance: Vigilance | None = None
    pins: Mapping[str, State] = field(default_factory=dict)
    cover: int | None = None  # what it gives to others
    noisy: bool = False
    clue: Clue | None = None
    is_vision_off: bool = False  # on a scene with token vision: it still sees, but shows its player nothing
    drawn_in_the_dark: float = inf  # how far, in feet, its own vision shows its player what no light falls on
    patrol: tuple[Spot, ...] | None = None  # empty where what is stored makes no sense

    def __post_init__(self) -> None:
        """The geometry knows only bodies, so whoever makes or changes a token gets its posture there."""
        if self.body.is_lying != self.stats.is_lying:
            object.__setattr__(self, "body", replace(self.body, is_lying=self.stats.is_lying))

    def with_body(self, body: Body) -> "Token":
        """As `replace` would make it, in a third of the time: every step of a move needs one."""
        return Token(self.id, self.name, body, *_AFTER_BODY(self))

    @property
    def is_bystander(self) -> bool:
        return self.side is Side.NEUTRAL and not self.is_player_character

    @property
    def has_clue(self) -> bool:
        """A hazard is its own."""
        return self.clue is not None or self.stats.is_hazard

    @property
    def shows_its_player(self) -> bool:
        """Whether a player may be told what it has found. A spell's token with no vision is no scout."""
        return self.is_player_character and not self.is_vision_off

    def is_ally_of(self, other: "Token") -> bool:
        return self.side is other.side and self.side is not Side.NEUTRAL

    def is_enemy_of(self, other: "Token") -> bool:
        return self.side is not other.side and Side.NEUTRAL not in (self.side, other.side)


_AFTER_BODY = attrgetter(*Token.__match_args__[Token.__match_args__.index("body") + 1 :])


@dataclass(frozen=True, slots=True)
class Zone:
    """A region or a tile, with what the GM has said of it."""

    area: Area
    name: str = ""
    cover: int | None = None
    noisy: bool = False
    obscured: Literal["light", "heavy"] | None = None
    clue: Clue | None = None
    terrain: frozenset[str] = frozenset()
    lies_at: float | None = None  # a tile's height, where its area has none

    def __post_init__(self) -> None:
        """The geometry knows only areas."""
        if self.area.is_opaque != (self.obscured == "heavy"):
            object.__setattr__(self, "area", replace(self.area, is_opaque=self.obscured == "heavy"))


@dataclass(frozen=True, slots=True)
class MarkedWall:
    wall: Wall
    clue: Clue | None = None


class Combatant(NamedTuple):
    token: str
    initiative: float | None = None


@dataclass(frozen=True, slots=True)
class Combat:
    id: str
    round: int = 0  # 0 until it starts
    current: str | None = None  # the token whose turn it is
    combatants: tuple[Combatant, ...] = ()
    # Those that the game system keeps out of the tracker, each with the combatant whose turn it shares.
    masters: Mapping[str, str] = field(default_factory=dict)


GridKind = Literal["gridless", "square", "hex-rows", "hex-columns"]


@dataclass(frozen=True, slots=True)
class Settings:
    """What a scene says of itself."""

    id: str = ""
    name: str = ""
    environment: Environment = field(default_factory=Environment)
    grid: GridKind = "square"
    grid_origin: tuple[float, float] = (50, 50)  # the centre of one space
    bounds: tuple[float, float, float, float] = (0, 0, 4000, 3000)  # the map without its padding: x, y, width, height
    noisy: bool = False
    unit: float = 20.0  # pixels in one of the units that the scene measures in
    hearing_range: float | None = None  # the game system's own limit for this scene, in feet
    terrain: frozenset[str] = frozenset()  # holds everywhere, beside that of the zones

    def is_on_map(self, x: float, y: float) -> bool:
        left, top, width, height = self.bounds
        return left <= x <= left + width and top <= y <= top + height


@dataclass(slots=True)
class Scene:
    """Each mapping is keyed by the ids of its values. Lamps that are switched off are left out."""

    settings: Settings = field(default_factory=Settings)
    tokens: dict[str, Token] = field(default_factory=dict)
    walls: dict[str, MarkedWall] = field(default_factory=dict)
    lamps: dict[str, Lamp] = field(default_factory=dict)
    zones: dict[str, Zone] = field(default_factory=dict)
    combat: Combat | None = None
