"""What the rules remember between events. It is stored in the world, so a field may be added but never renamed."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules.geometry.parts import Body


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


@dataclass(frozen=True, slots=True)
class Walk:
    """Movement since the last Stealth roll: in one combat turn or, outside combat, in one move."""

    turn: str | None = None
    feet: float = 0.0
    in_bright_light: bool = False
    dashed: bool = False


@dataclass(slots=True)
class Hiding:
    """What lasts as long as one sneak. Sets and keys are observers' ids unless said otherwise."""

    sneak: str
    at: Spot
    turn: str | None = None  # when it hid
    found: set[str] = field(default_factory=set)
    # Who has met it, and where they lost it. No spot while they still know its place.
    met: dict[str, Spot | None] = field(default_factory=dict)
    located_at_first: set[str] = field(default_factory=set)  # as it hid; kept only until its first verdict
    found_at: dict[str, Spot] = field(default_factory=dict)  # where on its last move they located it
    pointed_out_to: set[str] = field(default_factory=set)  # until it moves
    excused: set[str] = field(default_factory=set)  # findings that the GM took back, while their cause lasts
    vigilant_told: set[str] = field(default_factory=set)
    walk: Walk = Walk()
    reroll_waits: bool = False
    breath_taken: str | None = None  # the turn
    breath_due: str | None = None
    # Creatures that gave it cover and have gone ahead, each with where it stood relative to the hider.
    moving_cover: dict[str, Spot] = field(default_factory=dict)


@dataclass(slots=True)
class Memory:
    """Kept for each token."""

    hiding: Hiding | None = None
    combat: str | None = None
    perceived_by: dict[str, Spot | None] = field(default_factory=dict)  # in that combat; spots as in `Hiding.met`
    last_hide: str | None = None  # the circumstances, to tell a second try from a new one
    last_search: str | None = None
    moved_in: str | None = None  # the turn
    dashed_in: str | None = None
    lost_cover: set[str] = field(default_factory=set)  # tokens and zones that a failed check turned against it
    clues: set[str] = field(default_factory=set)

    def keep_only(self, tokens: Container[str]) -> bool:
        """Forget the observers that have left the scene, and say whether there were any."""
        sets: list[set[str]] = []
        maps: list[dict[str, Spot] | dict[str, Spot | None]] = [self.perceived_by]
        if hiding := self.hiding:
            sets += [hiding.found, hiding.pointed_out_to, hiding.excused, hiding.vigilant_told]
            maps += [hiding.met, hiding.found_at, hiding.moving_cover]
        gone = {token for ids in (*sets, *maps) for token in ids if token not in tokens}
        for ids in sets:
            ids -= gone
        for spots in maps:
            for token in gone:
                spots.pop(token, None)
        return bool(gone)


@dataclass(slots=True)
class SceneMemory:
    combat: str | None = None  # the one whose start has been dealt with
    told_unlit: bool = False
