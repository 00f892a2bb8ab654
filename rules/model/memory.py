"""What the rules remember between events. It is stored in the world, so a field may be added but never renamed."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from rules.geometry.parts import Body
from rules.model.scene import State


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
class Opening:
    """What one initiative roll has done for a sneak. It is kept apart, so that another roll can take its place."""

    roll: str
    round: int = 0
    grades: dict[str, State] = field(default_factory=dict)  # by observer; a success is left out
    compared: set[str] = field(default_factory=set)  # observers that have rolled, whose grade is final
    winners: set[str] = field(default_factory=set)
    warned: set[str] = field(default_factory=set)
    tracker: int | None = None  # the initiative that the tracker was given
    is_reported: bool = False
    is_withheld: bool = False  # the winners do not know yet
    needs_cover: bool = False  # its first turn is over
    is_superseded: bool = False  # by a later Hide or Sneak


@dataclass(slots=True)
class Creep:
    """Movement that a Stealth roll may yet turn into a Sneak. Sets and keys are observers' ids."""

    turn: str | None = None  # None once the roll has been asked for
    feet: float = 0.0
    observed_by: set[str] = field(default_factory=set)  # as it set out
    hidden_from: set[str] = field(default_factory=set)
    cover: dict[str, int] = field(default_factory=dict)  # the bonus that has held all the way
    is_under_way: bool = False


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
    seen_by: set[str] = field(default_factory=set)  # those of them who have seen it, and may know its name
    found_at: dict[str, Spot] = field(default_factory=dict)  # where on its last move they located it
    pointed_out_to: set[str] = field(default_factory=set)  # until it moves
    excused: set[str] = field(default_factory=set)  # findings that the GM took back, while their cause lasts
    vigilant_told: set[str] = field(default_factory=set)
    bystanders_told: bool = False  # the GM has heard that some have found it
    walk: Walk = Walk()
    reroll_waits: bool = False
    breath_taken: str | None = None  # the turn
    breath_due: str | None = None
    # Creatures that gave it cover and have gone ahead, each with where it stood relative to the hider.
    moving_cover: dict[str, Spot] = field(default_factory=dict)
    spotted: set[str] = field(default_factory=set)  # they know its space, but have not found it
    contacts: set[str] = field(default_factory=set)  # the GM has been told that their senses reach it
    totals: dict[str, int] = field(default_factory=dict)  # its latest Stealth against each, cover included
    opening: Opening | None = None


@dataclass(slots=True)
class Memory:
    """Kept for each token."""

    hiding: Hiding | None = None
    combat: str | None = None
    perceived_by: dict[str, Spot | None] = field(default_factory=dict)  # in that combat; spots as in `Hiding.met`
    last_hide: str | None = None  # the circumstances, to tell a second try from a new one
    last_reroll: str | None = None
    last_search: str | None = None
    asked_gm: dict[str, str] = field(default_factory=dict)  # by action: the circumstances of a second try that waits
    reroll_due: bool = False  # something has called for a new check, so the next is no second try
    moved_in: str | None = None  # the turn
    dashed_in: str | None = None
    lost_cover: set[str] = field(default_factory=set)  # tokens and zones that a failed check turned against it
    granted_cover: int | None = None  # of the sneak that ended at `granted_at`, for the next Hide there
    granted_at: Spot | None = None
    clues: set[str] = field(default_factory=set)
    creep: Creep | None = None
    took_cover: bool = False
    stood_still: bool = False  # through its latest turn, and since

    def keep_only(self, tokens: Container[str]) -> bool:
        """Forget the observers that have left the scene, and say whether there were any."""
        sets: list[set[str]] = []
        maps: list[dict[str, Any]] = [self.perceived_by]
        if hiding := self.hiding:
            sets += [hiding.found, hiding.seen_by, hiding.pointed_out_to, hiding.excused, hiding.vigilant_told]
            maps += [hiding.met, hiding.found_at, hiding.moving_cover, hiding.totals]
            sets += [hiding.spotted, hiding.contacts]
            if opening := hiding.opening:
                sets += [opening.compared, opening.winners, opening.warned]
                maps.append(opening.grades)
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
    initiative: str | None = None  # a digest of the rolls that have been dealt with
    turn: str | None = None
    acting: str | None = None  # the token whose turn that is
