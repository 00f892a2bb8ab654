"""The messages between the service and a dashboard page. `types.d.ts` has the page's view of them."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from bridge.dashboard.drawing import Box, DrawnPart, Point
from bridge.protocol.outgoing import Outgoing, Said, WelcomeMessage
from bridge.reading.fields import Document, Model
from bridge.reading.surrogates import with_stand_ins
from rules.model.bounds import Id, Pixels
from rules.model.scene import GridKind, State


class Wish(Model):
    """What the page shows. `table` is the key of a linked world, or of a sample."""

    type: Literal["show"] = "show"
    table: Id | None = None
    scene: Id | None = None
    selected: Id | None = None
    pair: tuple[Id, Id] | None = None
    view_as: bool = False
    heat: bool = False
    to: tuple[Pixels, Pixels] | None = None


class Pin(Model):
    """Sets one observer's state on one target, or lifts that pin."""

    type: Literal["pin"]
    observer: Id
    target: Id
    state: State | None = None


_REQUEST: TypeAdapter[Wish | Pin] = TypeAdapter(Annotated[Wish | Pin, Field(discriminator="type")])


def read_request(text: str) -> Wish | Pin:
    return _REQUEST.validate_json(with_stand_ins(text))


class SceneName(Outgoing):
    id: str
    name: str


class WorldListing(Outgoing):
    table: str
    title: str
    scenes: list[SceneName]


class LightGrid(Outgoing):
    dot: float
    columns: int
    rows: int


class SceneHeader(SceneName):
    rules: str
    box: Box
    map: Box  # where its picture lies
    space: float
    unit_feet: float
    grid: GridKind
    origin: Point
    level: str | None
    darkness: float
    ambient: str | None
    is_unlit: bool
    light: LightGrid


class Cell(Outgoing):
    """One pair. Where no sense reaches, its two numbers decide nothing, and would only puzzle."""

    state: State
    stealth: int | None
    perception: int | None
    is_in_reach: bool


class VerdictGrid(Outgoing):
    targets: list[str]
    cells: dict[str, dict[str, Cell]]  # by target, then by observer
    is_cut: bool


class DrawnLine(Outgoing):
    to: Point
    stopped_by: str | None
    stopped_at: Point | None


class ExplainedPair(Cell):
    observer: str
    target: str
    light: str
    reasons: list[Said]
    can_pin: bool
    lines: list[DrawnLine]


class KnownStates(Outgoing):
    observer: str
    states: dict[str, State]


class HeatMap(Outgoing):
    token: str
    to: Point | None
    data: Mapping[str, Any] | None
    lines: list[Said]


class Sheet(Outgoing):
    """The selected token's numbers. A sense's range is in feet, or None where it has no limit."""

    token: str
    passive: int
    wis: int
    is_proficient: bool
    perception_dc: int
    stealth: int
    size: str
    senses: dict[str, float | None]
    keen: list[str]
    features: list[str]


class Topic(StrEnum):
    WORLDS = "worlds"
    SCENE = "scene"
    VERDICTS = "verdicts"
    PAIR = "pair"
    DOORS = "doors"
    KNOWN = "known"
    HEAT = "heat"
    SHEET = "sheet"


TopicValue = (
    Sheet | list[WorldListing] | SceneHeader | VerdictGrid | ExplainedPair | list[str] | KnownStates | HeatMap | None
)


class SetMessage(Outgoing):
    """Replaces what the page knows of one topic."""

    type: Literal["set"] = "set"
    topic: Topic
    value: TopicValue


class PartKind(StrEnum):
    TOKENS = "tokens"
    LAMPS = "lamps"
    ZONES = "zones"
    WALLS = "walls"


class PartsMessage(Outgoing):
    """Adds, replaces or removes some of the scene's parts."""

    type: Literal["parts"] = "parts"
    kind: PartKind
    parts: dict[str, DrawnPart | None]  # None for one that is gone


class LightMessage(Outgoing):
    type: Literal["light"] = "light"
    tile: tuple[int, int]
    dots: str  # a digit for each dot, or one for all
    left: int


class TimelineEntry(Outgoing):
    number: int
    time: float
    scene: str
    observer: str
    target: str
    observer_name: str
    target_name: str
    how: Said | None


class FindingsMessage(Outgoing):
    type: Literal["findings"] = "findings"
    findings: list[TimelineEntry]


class ResetMessage(Outgoing):
    """Has the page forget its scene (`clear`) or its findings (`timeline`)."""

    type: Literal["clear", "timeline"]


class SampleWelcomeMessage(WelcomeMessage):
    table: str


class Setup(Outgoing):
    words: dict[str, dict[str, str]]
    rule_sets: list[str]
    default_rules: str


class FileRead(Outgoing):
    scenes: list[Document]


class PicturesMissing(Outgoing):
    missing: list[str]


class FileRefused(Outgoing):
    line: Said
