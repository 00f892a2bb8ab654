"""The shapes of the flags that the service writes. `docs/formats.md` describes them."""

from collections.abc import Mapping
from typing import Literal

from bridge.protocol.outgoing import Outgoing, Place, UnlessEmpty, UnlessNone
from bridge.reading.fields import Document
from rules.model.scene import State


class Flag(Outgoing):
    def stored(self) -> Document:
        """As plain JSON values, which compare equal to those that Foundry reports."""
        return self.model_dump(mode="json")


class SeenByFlag(Flag):
    v: Literal[1] = 1
    sneak: str
    token: str
    scene: str
    at: Place
    states: Mapping[str, State]
    rows: str
    unseen_by: UnlessEmpty[list[str]]
    found_at: UnlessEmpty[dict[str, Place]]
    last_known: UnlessEmpty[dict[str, Place]]


class AttackTags(Outgoing):
    default: list[str]
    by: Mapping[str, list[str]]


class PerceptionTags(Outgoing):
    minimum_die: UnlessNone[int]
    minimum_total: UnlessNone[int]
    mode: UnlessNone[str]


class HintsFlag(Flag):
    v: Literal[1] = 1
    sneak: UnlessNone[str]
    attacking: UnlessNone[AttackTags]
    attacked: UnlessNone[AttackTags]
    perception: UnlessNone[PerceptionTags]


class SneakFlag(Flag):
    id: UnlessEmpty[str]
    result: UnlessNone[int]
    holding_breath: UnlessEmpty[bool]
    cover: UnlessNone[int]
    left_out: UnlessEmpty[list[str]]
    still: UnlessEmpty[bool]


class InitiativeFlag(Flag):
    statistic: str
    total: int
    die: UnlessNone[int]
    circumstance: int


class VigilanceFlag(Flag):
    focus: str
    distracted: UnlessEmpty[bool]
