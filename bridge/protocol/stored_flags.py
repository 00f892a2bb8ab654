"""The shapes of the flags that the service writes. `docs/developers/formats.md` describes them."""

from collections.abc import Mapping
from typing import Literal

from bridge.protocol.outgoing import Corner, Outgoing, UnlessEmpty, UnlessNone
from bridge.reading.fields import Document
from rules.model.outcome import MarkKind, Rows
from rules.model.scene import Mode, State


class Flag(Outgoing):
    """The value of one flag that the service writes or edits."""

    def stored(self) -> Document:
        """The flag as plain JSON values, which compare equal to those that Foundry reports."""
        return self.model_dump(mode="json")


class SeenByFlag(Flag):
    """The verdicts on a sneaking token, from which each player's page decides what to draw."""

    v: Literal[1] = 1
    sneak: str
    token: str
    scene: str
    at: Corner
    states: Mapping[str, State]
    rows: Rows
    unseen_by: UnlessEmpty[list[str]]
    found_at: UnlessEmpty[dict[str, Corner]]
    last_known: UnlessEmpty[dict[str, Corner]]


class AttackTags(Outgoing):
    default: list[str]
    by: Mapping[str, list[str]]


class PerceptionTags(Outgoing):
    minimum_die: UnlessNone[int]
    minimum_total: UnlessNone[int]
    mode: UnlessNone[Mode]


class HintsFlag(Flag):
    """What a roll must know before it is made."""

    v: Literal[1] = 1
    sneak: UnlessNone[str]
    attacking: UnlessNone[AttackTags]
    attacked: UnlessNone[AttackTags]
    perception: UnlessNone[PerceptionTags]
    always: UnlessEmpty[dict[str, list[str]]]


class MapMark(Outgoing):
    """`x` and `y` are its centre."""

    kind: MarkKind
    x: int
    y: int
    level: UnlessNone[str]


class MarksFlag(Flag):
    """What one character has found and been told of, which its player's map marks."""

    v: Literal[1] = 1
    token: str
    scene: str
    marks: list[MapMark]


class SneakFlag(Flag):
    id: UnlessEmpty[str]
    result: UnlessNone[int]
    holding_breath: UnlessEmpty[bool]
    cover: UnlessNone[int]
    left_out: UnlessEmpty[list[str]]
    still: UnlessEmpty[bool]
    blind: UnlessEmpty[bool]


class InitiativeFlag(Flag):
    statistic: str
    total: int
    die: UnlessNone[int]
    circumstance: int


class VigilanceFlag(Flag):
    focus: str
    distracted: UnlessEmpty[bool]
