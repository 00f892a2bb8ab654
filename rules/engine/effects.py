"""What one event has led to so far, and what is kept of it so that the GM can take it back."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from rules.geometry.parts import Body, Brightness
from rules.model.lines import Line, Word
from rules.model.memory import Hiding, Records, Spot
from rules.model.outcome import Button, Card, Request
from rules.model.scene import Sneak, Token

T = TypeVar("T")


class Notes:
    """What rules jot down during one event or one move: one object of each class, made when first asked for."""

    def __init__(self) -> None:
        self._notes: dict[type, Any] = {}

    def __getitem__(self, kind: type[T]) -> T:
        if kind not in self._notes:
            self._notes[kind] = kind()
        note: T = self._notes[kind]
        return note


class Finding(NamedTuple):
    observer: str
    target: str
    how: Line | None  # None where the GM need not be told
    sneak: str
    had_met: bool
    had_seen: bool
    last_known: Spot | None  # where the observer had lost the target before
    in_passing: bool  # by a bystander who merely happened to notice
    space_only: bool  # the observer has learnt the target's space, and no more


class Departure(NamedTuple):
    origin: Body
    destination: Body
    records: Records  # the token's and its sneak's, as it set out
    was_sneaking: bool


class SetBackPoint(NamedTuple):
    """A place on a token's path that the GM is offered to put it back to."""

    step: int  # how many steps lead there
    findings: int  # how many of the event's findings had been made by then


@dataclass(slots=True, eq=False)
class UndoRecord:
    edited: dict[str, Token] = field(default_factory=dict)  # as each was before
    findings: list[Finding] = field(default_factory=list)
    turned: dict[str, tuple[float, float]] = field(default_factory=dict)  # from and to which facing
    woken: dict[str, frozenset[str]] = field(default_factory=dict)  # the conditions that each lost
    revealed: dict[str, tuple[Sneak, Hiding]] = field(default_factory=dict)
    departures: list[Departure] = field(default_factory=list)
    set_backs: dict[tuple[str, Spot], SetBackPoint] = field(default_factory=dict)  # by token and place
    acted: list[str] = field(default_factory=list)  # tokens that a command has made do something
    opened: list[str] = field(default_factory=list)  # doors, by those whom it sent somewhere
    sequels: list["UndoRecord"] = field(default_factory=list)  # the events in which they walked, or opened a door
    order: "UndoRecord | None" = None  # of a sequel: that command
    is_undone: bool = False

    @property
    def is_worth_keeping(self) -> bool:
        """The GM means a finding that was on a card, not a crowd's glance at who stands in it."""
        return bool(self.revealed or self.acted) or any(finding.how for finding in self.findings)


class Leg(NamedTuple):
    doors: tuple[str, ...]  # to open first
    path: tuple[Spot, ...]  # without the origin


class Errand(NamedTuple):
    """A walk that the rules have asked for, while it is under way."""

    order: UndoRecord
    legs: list[Leg]  # the first is being walked


@dataclass(slots=True)
class OpenCard:
    """A card that rules are still adding to."""

    lines: list[Line] = field(default_factory=list)
    buttons: dict[Hashable, Button] = field(default_factory=dict)
    table: Sequence[Sequence[Word]] | None = None

    def add(self, lines: Sequence[Line], buttons: Sequence[Button]) -> None:
        self.lines += lines
        for button in buttons:
            self.buttons.setdefault(repr(button), button)

    def finished(self, token: str | None) -> Card:
        return Card(token, self.lines, list(self.buttons.values()), self.table)


@dataclass(slots=True)
class Effects:
    touched: set[str] = field(default_factory=set)  # tokens whose flags may have to be written
    undo: UndoRecord = field(default_factory=UndoRecord)
    acted_on: int = 0  # how many of the findings have had their consequences
    waiting: list[Callable[[], None]] = field(default_factory=list)  # for the verdicts to be current
    ambient: Brightness | None = None
    terrain: frozenset[str] | None = None
    requests: list[Request] = field(default_factory=list)
    cards: dict[str | None, OpenCard] = field(default_factory=dict)
    notes: Notes = field(default_factory=Notes)

    def card(self, token: str | None) -> OpenCard:
        """The one card that this event makes for a token's players; with None, for the GM."""
        if token not in self.cards:
            self.cards[token] = OpenCard()
        return self.cards[token]
