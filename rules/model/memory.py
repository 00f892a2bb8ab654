"""What is remembered between events. It is stored in the world, so a field may be added but never renamed."""

from collections.abc import Container, Mapping
from collections.abc import Set as AbstractSet
from dataclasses import dataclass, field, fields, is_dataclass, replace
from enum import Enum, auto
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar

from rules.geometry.parts import Body

T = TypeVar("T")
R = TypeVar("R", bound="Record")
_HOLDS_TOKENS = {"holds tokens": True}


class Spot(NamedTuple):
    """A body's centre, in pixels."""

    x: float
    y: float
    z: float = 0.0
    level: str | None = None

    @classmethod
    def of(cls, body: Body) -> "Spot":
        return cls(body.x, body.y, body.z, body.level)

    def holding(self, body: Body) -> Body:
        """The body, put here."""
        return replace(body, x=self.x, y=self.y, z=self.z, level=self.level)

    def is_place_of(self, body: Body) -> bool:
        """Foundry stores whole pixels, so a token that the rules sent here may land a little off."""
        return abs(self.x - body.x) <= 1 and abs(self.y - body.y) <= 1


def token_ids(empty: type[Any] = frozenset) -> Any:
    """Declare a field that is a set of tokens' ids, or is keyed by them. A deleted token is dropped from it."""
    return field(default_factory=empty, metadata=_HOLDS_TOKENS)


class Lifetime(Enum):
    SNEAK = auto()  # until the token shows itself or hides anew
    TOKEN = auto()
    SCENE = auto()


class OnUndo(Enum):
    """What becomes of a token's record when the GM takes its move back."""

    KEEP = auto()
    RESTORE = auto()
    RESET = auto()


class Record:
    """What one rule remembers: a frozen dataclass whose fields all have defaults.

    The fields of all records with one lifetime are stored side by side, so their names must differ. A change of a
    record has its token judged again, unless it is declared to be mere bookkeeping.
    """

    kinds: ClassVar[dict[Lifetime, list[type["Record"]]]] = {lifetime: [] for lifetime in Lifetime}
    lifetime: ClassVar[Lifetime]
    on_undo: ClassVar[OnUndo]
    is_bookkeeping: ClassVar[bool]

    def __init_subclass__(cls, lifetime: Lifetime, on_undo: OnUndo = OnUndo.KEEP, bookkeeping: bool = False) -> None:
        cls.lifetime, cls.on_undo, cls.is_bookkeeping = lifetime, on_undo, bookkeeping
        Record.kinds[lifetime].append(cls)


Records = dict[type[Record], Record]  # without those that hold only their defaults


_BLANKS: dict[type[Record], Any] = {}


def blank(kind: type[R]) -> R:
    """The record that holds only its defaults."""
    record: R = _BLANKS.get(kind) or _BLANKS.setdefault(kind, kind())
    return record


@dataclass(slots=True)
class Hiding:
    """What observers know of one sneak. Sets and keys are their ids."""

    sneak: str
    at: Spot
    turn: str | None = None  # when it hid
    found: set[str] = token_ids(set)
    spotted: set[str] = token_ids(set)  # they know its space, but have not found it
    # Who has met it, and where they lost it. No spot while they still know its place.
    met: dict[str, Spot | None] = token_ids(dict)
    seen_by: set[str] = token_ids(set)  # those of them who have seen it, and may know its name
    found_at: dict[str, Spot] = token_ids(dict)  # where on its last move they located it
    pointed_out_to: set[str] = token_ids(set)  # until it moves
    excused: set[str] = token_ids(set)  # findings that the GM took back, while their cause lasts
    bystanders_told: bool = False  # the GM has heard that some have found it
    records: Records = field(default_factory=dict)


class Knowledge(Protocol):
    """A `Hiding` as rules get it: to read."""

    @property
    def at(self) -> Spot: ...
    @property
    def turn(self) -> str | None: ...
    @property
    def found(self) -> AbstractSet[str]: ...
    @property
    def spotted(self) -> AbstractSet[str]: ...
    @property
    def met(self) -> Mapping[str, Spot | None]: ...
    @property
    def pointed_out_to(self) -> AbstractSet[str]: ...
    @property
    def excused(self) -> AbstractSet[str]: ...
    @property
    def bystanders_told(self) -> bool: ...
    @property
    def records(self) -> Mapping[type[Record], Record]: ...


@dataclass(slots=True)
class Memory:
    """Kept for each token."""

    hiding: Hiding | None = None
    combat: str | None = None
    perceived_by: dict[str, Spot | None] = token_ids(dict)  # in that combat; spots as in `Hiding.met`
    records: Records = field(default_factory=dict)


@dataclass(slots=True)
class SceneMemory:
    combat: str | None = None  # the one whose start has been dealt with
    records: Records = field(default_factory=dict)


def pruned(value: T, tokens: Container[str]) -> T:
    """A memory, or any part of one, without the tokens that have left the scene. The same object if it names none."""
    changes: dict[str, object] = {}
    thing: Any = value
    for each in fields(thing):
        old = new = getattr(value, each.name)
        if each.metadata == _HOLDS_TOKENS:
            if len(kept := [token for token in old if token in tokens]) < len(old):
                new = {token: old[token] for token in kept} if isinstance(old, dict) else type(old)(kept)
        elif each.name == "records":
            left = {kind: pruned(record, tokens) for kind, record in old.items()}
            if left != old:
                new = {kind: record for kind, record in left.items() if record != blank(kind)}
        elif is_dataclass(old):
            new = pruned(old, tokens)
        if new is not old:
            changes[each.name] = new
    result: T = replace(thing, **changes) if changes else value
    return result
