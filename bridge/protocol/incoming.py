"""The messages that the service receives. `docs/developers/protocol.md` describes them."""

import json
from contextlib import suppress
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, ValidationError

from bridge.errors import InputError
from bridge.limits import MAX_PART_DOCUMENTS, MAX_WAYPOINTS
from bridge.reading.fields import Document, Model, let_others_run
from bridge.reading.surrogates import with_stand_ins
from rules.model.bounds import Id, Ids
from rules.model.lines import Line, say

PROTOCOL = 1
LONGEST_READ_AT_ONCE = 256 * 1024  # characters. pydantic's parser is the quicker, but no other thread runs meanwhile
PARTIAL_WRITES = "partial-writes"
WALKS = "walks"


class DocumentKind(StrEnum):
    """The kinds of Foundry's documents that are reported."""

    TOKEN = "token"
    WALL = "wall"
    LIGHT = "light"
    REGION = "region"
    TILE = "tile"
    SCENE = "scene"
    COMBAT = "combat"


KINDS = (
    DocumentKind.TOKEN,
    DocumentKind.WALL,
    DocumentKind.LIGHT,
    DocumentKind.REGION,
    DocumentKind.TILE,
)  # those that a scene holds
Documents = Annotated[list[Document], Field(max_length=MAX_PART_DOCUMENTS, default_factory=list)]


class HelloMessage(Model):
    """Opens a link. All but `protocol` is optional, so that any version can be told which side to update."""

    type: Literal["hello"]
    protocol: int
    version: object = None  # the module's; another program may send anything here
    world: Id = ""
    code: Id | None = None
    token: Id | None = None


class LeadMessage(Model):
    """Says that this tab holds the lease, which rules it wants, and which optional writes and requests it `accepts`."""

    type: Literal["lead"]
    title: str = ""
    system: Id = ""
    rules: Id | None = None
    options: Document = Field(default_factory=dict)
    accepts: Ids = ()


class PingMessage(Model):
    type: Literal["ping", "pong"]
    id: int | Id | None = None


class SnapshotMessage(Model):
    """Begins a snapshot, which goes on in parts and ends with `ready`."""

    type: Literal["snapshot"]
    scene: Id
    header: Document


class PartMessage(Model):
    type: Literal["part"]
    scene: Id
    tokens: Documents
    walls: Documents
    lights: Documents
    regions: Documents
    tiles: Documents

    def documents(self, kind: DocumentKind) -> list[Document]:
        documents: list[Document] = getattr(self, f"{kind}s")
        return documents


class ReadyMessage(Model):
    type: Literal["ready"]
    scene: Id
    combat: Document | None = None


class Report(Model):
    """One document as it now is. Without `data`, it is deleted."""

    kind: DocumentKind
    id: Id | None = None
    data: Document | None = None
    path: Annotated[list[Document], Field(max_length=MAX_WAYPOINTS)] | None = None
    continues: bool = False
    auto_rotate: bool | None = None
    asked: bool = False  # the move is a `walk` request being carried out


class ChangeMessage(Model):
    """What one event changed on a scene."""

    type: Literal["change"]
    scene: Id
    changes: list[Report]


class DropMessage(Model):
    type: Literal["drop"]
    scene: Id


class AckMessage(Model):
    """Says whether a batch's writes are stored."""

    type: Literal["ack"]
    scene: Id
    batch: int
    ok: bool
    error: str | None = None


class Asker(Model):
    """Who gave a command, as Foundry's server vouches."""

    gm: bool = False
    owns: Ids = ()


class CommandMessage(Model):
    type: Literal["command"]
    id: int | Id
    scene: Id
    action: Id
    tokens: Ids = ()
    targets: Ids = ()
    args: Document = Field(default_factory=dict)  # the action reads them, so that a bad one gets an answer
    user: Asker = Asker()


SceneMessage = SnapshotMessage | PartMessage | ReadyMessage | ChangeMessage | DropMessage | AckMessage | CommandMessage
Incoming = HelloMessage | LeadMessage | PingMessage | SceneMessage
_MESSAGE: TypeAdapter[Incoming] = TypeAdapter(Annotated[Incoming, Field(discriminator="type")])


class _Addressed(Model):
    scene: Id


class Unreadable(InputError):
    """A message that makes no sense. `scene` is the one that it is about, if that much can be read."""

    def __init__(self, line: Line, scene: str | None = None) -> None:
        super().__init__(line)
        self.scene = scene


def read_message(data: str | bytes) -> Incoming:
    """Reads one message's text, or raises `Unreadable`."""
    try:
        text = with_stand_ins(data if isinstance(data, str) else data.decode())
        if len(text) <= LONGEST_READ_AT_ONCE:
            return _MESSAGE.validate_json(text)
        return _MESSAGE.validate_python(json.loads(text, object_hook=let_others_run))
    except ValidationError as error:
        line = say("link.bad-message", field=faulty_field(error), cause=error.errors()[0]["msg"])
        raise Unreadable(line, _scene_named_in(text)) from None
    except (ValueError, RecursionError) as error:
        raise Unreadable(say("link.bad-message", field="type", cause=str(error))) from None


def _scene_named_in(text: str) -> str | None:
    with suppress(ValueError, RecursionError):
        return _Addressed.model_validate(json.loads(text, object_hook=let_others_run)).scene
    return None


def faulty_field(error: ValidationError) -> str:
    return ".".join(map(str, error.errors()[0]["loc"]))[:100] or "type"
