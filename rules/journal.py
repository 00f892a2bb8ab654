"""What one event has led to so far. Events with a finding or a reveal are kept, so that the GM can take them back."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rules.geometry.parts import Body, Brightness
from rules.model.lines import Line, Word, say
from rules.model.memory import Creep, Hiding, Spot, Walk
from rules.model.outcome import Button, Card, Request
from rules.model.scene import Sneak, Token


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
    walk: Walk | None
    moving_cover: dict[str, Spot]
    creep: Creep | None


class Stop(NamedTuple):
    """The place on a token's path that the GM is offered to put it back to."""

    spot: Spot
    step: int  # how many steps lead there
    findings: int  # how many of the event's findings had been made by then


@dataclass(slots=True)
class Journal:
    touched: set[str] = field(default_factory=set)
    edited: dict[str, Token] = field(default_factory=dict)  # as each was before
    hid: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    acted_on: int = 0  # how many of the findings have had their consequences
    revealed: dict[str, tuple[Sneak, Hiding]] = field(default_factory=dict)
    departures: list[Departure] = field(default_factory=list)
    stops: dict[str, Stop] = field(default_factory=dict)
    ambient: Brightness | None = None
    requests: list[Request] = field(default_factory=list)
    cards: dict[str | None, Card] = field(default_factory=dict)
    is_undone: bool = False

    @property
    def can_be_undone(self) -> bool:
        """The GM means a finding that was on a card, not a crowd's glance at who stands in it."""
        return bool(self.revealed) or any(finding.how for finding in self.findings)

    def card(self, token: str | None = None) -> Card:
        """The one card that this event makes for the GM, or for a token's players."""
        if token not in self.cards:
            self.cards[token] = Card(token)
        return self.cards[token]

    def tell_gm(self, line: Line, *buttons: Button) -> None:
        self.tell_players(None, line, *buttons)

    def list_for_gm(self, code: str, entry: str | Line, /, **args: Word) -> None:
        """Add to the `names` of one line, so that twenty goblins do not make twenty lines."""
        lines = self.card().lines
        line = next((line for line in lines if line.code == code), None)
        if line is None:
            lines.append(line := say(code, names=[], **args))
        names = line.args["names"]
        assert isinstance(names, list)
        names.append(entry)

    def tell_keeper(self, token: Token, line: Line, *buttons: Button) -> None:
        """Tell whoever plays the token: its players, or the GM."""
        self.tell_players(token.id if token.is_player_character else None, line, *buttons)

    def tell_players(self, token: str | None, line: Line, *buttons: Button) -> None:
        card = self.card(token)
        card.lines.append(line)
        card.buttons += [button for button in buttons if button not in card.buttons]
