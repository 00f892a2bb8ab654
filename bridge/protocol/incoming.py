"""The messages that the service receives. `docs/protocol.md` describes them, and those that it sends."""

from typing import Annotated, Literal, get_args

from pydantic import Field, TypeAdapter, ValidationError

from bridge.errors import InputError
from bridge.limits import MAX_COORDINATE, MAX_PART_DOCUMENTS, MAX_RAYS, MAX_TOKENS, MAX_WAYPOINTS
from bridge.reading.fields import Document, Model
from rules.model.lines import say
from rules.model.scene import State

PROTOCOL = 1

Kind = Literal["token", "wall", "light", "region", "tile"]
KINDS: tuple[Kind, ...] = get_args(Kind)
Id = Annotated[str, Field(max_length=200)]
Ids = Annotated[tuple[Id, ...], Field(max_length=MAX_TOKENS)]
Whole = Annotated[int, Field(ge=-1000, le=1000)]
Pixels = Annotated[float, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Feet = Annotated[float, Field(ge=0, le=100_000)]
Documents = Annotated[list[Document], Field(max_length=MAX_PART_DOCUMENTS, default_factory=list)]


class Hello(Model):
    """All but `protocol` is optional, so that a module of any version can be told which side to update."""

    type: Literal["hello"]
    protocol: int
    world: Id = ""
    code: Id | None = None
    token: Id | None = None


class Lead(Model):
    type: Literal["lead"]
    title: str = ""
    system: Id = ""
    rules: Id | None = None
    options: Document = Field(default_factory=dict)


class Ping(Model):
    type: Literal["ping", "pong"]
    id: int | Id | None = None


class Snapshot(Model):
    type: Literal["snapshot"]
    scene: Id
    header: Document


class Part(Model):
    type: Literal["part"]
    scene: Id
    tokens: Documents
    walls: Documents
    lights: Documents
    regions: Documents
    tiles: Documents

    def documents(self, kind: Kind) -> list[Document]:
        documents: list[Document] = getattr(self, f"{kind}s")
        return documents


class Ready(Model):
    type: Literal["ready"]
    scene: Id
    combat: Document | None = None


class Changed(Model):
    kind: Literal[Kind, "scene", "combat"]
    id: Id | None = None
    data: Document | None = None
    path: Annotated[list[Document], Field(max_length=MAX_WAYPOINTS)] | None = None
    continues: bool = False


class Change(Model):
    type: Literal["change"]
    scene: Id
    changes: list[Changed]


class Drop(Model):
    type: Literal["drop"]
    scene: Id


class Ack(Model):
    type: Literal["ack"]
    scene: Id
    batch: int
    ok: bool
    error: str | None = None


class Asker(Model):
    gm: bool = False
    owns: Ids = ()


class CommandArgs(Model):
    cover: Literal[8, 12, 16] | None = None
    named: Ids | None = Field(None, alias="from")
    of: Ids | None = None
    still: bool | None = None
    result: Whole | None = None
    mode: Literal["advantage", "disadvantage"] | None = None
    focus: Annotated[str, Field(max_length=500)] | None = None
    skill: Id | None = None
    dc: Whole | None = None
    feet: Feet | None = None
    clue: Annotated[str, Field(max_length=500)] | None = None
    state: State | None = None
    light: Literal["bright", "dim", "dark"] | None = None
    to: tuple[Pixels, Pixels, Pixels, Id | None] | None = None
    rays: Annotated[tuple[tuple[Pixels, Pixels, Pixels, Pixels], ...], Field(max_length=MAX_RAYS)] | None = None
    elevation: Pixels | None = None
    level: Id | None = None


class Command(Model):
    type: Literal["command"]
    id: int | Id
    scene: Id
    action: Id
    tokens: Ids = ()
    targets: Ids = ()
    args: Document = Field(default_factory=dict)  # read apart, so that a bad one gets an answer
    user: Asker = Asker()


SceneMessage = Snapshot | Part | Ready | Change | Drop | Ack | Command
Message = Hello | Lead | Ping | SceneMessage
_MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def read_message(data: str | bytes) -> Message:
    try:
        return _MESSAGE.validate_json(data)
    except ValidationError as error:
        raise InputError(say("link.bad-message", field=faulty_field(error), cause=error.errors()[0]["msg"])) from None


def faulty_field(error: ValidationError) -> str:
    return ".".join(map(str, error.errors()[0]["loc"]))[:100] or "type"
