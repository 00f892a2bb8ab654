"""The messages that the service sends. `docs/developers/protocol.md` describes them."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import partial
from operator import is_
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, PlainSerializer, PlainValidator
from pydantic.alias_generators import to_camel
from pydantic_core import to_json

from bridge import VERSION
from bridge.protocol.incoming import PROTOCOL
from bridge.reading.fields import Document
from bridge.reading.surrogates import legible, without_stand_ins
from rules.model.lines import Line, Word
from rules.model.outcome import Check
from rules.model.scene import Mode

T = TypeVar("T")


def encode(word: Word) -> Any:
    """A line, or one of its arguments, as JSON."""
    if isinstance(word, Line):
        return {"code": word.code, "args": {name: encode(value) for name, value in word.args.items()}}
    if isinstance(word, str):
        return legible(word)
    return word if isinstance(word, int | float) else [encode(item) for item in word]


def _as_given(value: T) -> T:
    return value


def _is_empty(value: object) -> bool:
    """In Python, so that other threads get their turn while a long batch is serialised."""
    return not value


Number = int | float  # so that a whole number stays one
UnlessNone = Annotated[T | None, Field(exclude_if=partial(is_, None))]
UnlessEmpty = Annotated[T, Field(exclude_if=_is_empty)]
Said = Annotated[Line, PlainValidator(_as_given), PlainSerializer(encode)]
SaidWord = Annotated[Any, PlainSerializer(encode)]


class Outgoing(BaseModel):
    """The base of all that is sent. Its fields are spelt in camel case on the wire."""

    model_config = ConfigDict(
        alias_generator=to_camel, validate_by_name=True, validate_by_alias=False, serialize_by_alias=True
    )


def as_json(message: Outgoing) -> bytes:
    """A message as it goes over the wire."""
    return without_stand_ins(to_json(message, inf_nan_mode="null"))


class Health(Outgoing):
    """The answer to `GET /health`."""

    service: Literal["stealth-bridge"] = "stealth-bridge"
    version: str = VERSION
    protocol: int = PROTOCOL


class WelcomeMessage(Outgoing):
    type: Literal["welcome"] = "welcome"
    protocol: int = PROTOCOL
    version: str = VERSION
    token: UnlessNone[str] = None


class RefusalReason(StrEnum):
    UPDATE_MODULE = "update-module"
    UPDATE_SERVICE = "update-service"
    BAD_CODE = "bad-code"
    BAD_TOKEN = "bad-token"
    BAD_MESSAGE = "bad-message"
    TOO_MANY = "too-many"
    TOO_LARGE = "too-large"
    REPLACED = "replaced"


class RefusedMessage(Outgoing):
    type: Literal["refused"] = "refused"
    reason: RefusalReason
    line: Said


class KeepAliveMessage(Outgoing):
    type: Literal["ping", "pong"]
    id: int | str | None


class ProblemMessage(Outgoing):
    """Something for the GM to know."""

    type: Literal["problem"] = "problem"
    scene: UnlessNone[str] = None
    line: Said


class ResendMessage(Outgoing):
    """Asks for a new snapshot of a scene."""

    type: Literal["resend"] = "resend"
    scene: str


class Corner(Outgoing):
    """A token's top left corner, as Foundry stores it."""

    x: Number
    y: Number
    elevation: Number
    level: UnlessNone[str] = None


class ChatButton(Outgoing):
    label: Said
    action: str
    tokens: Sequence[str]
    args: Mapping[str, Any]


class ChatContent(Outgoing):
    lines: list[Said]
    buttons: list[ChatButton]
    table: UnlessNone[list[list[SaidWord]]] = None


class AskedRoll(Outgoing):
    """A check for the game system to roll, and where to store its total: in a new `sneak`, or in a `deed`."""

    token: str
    check: Check | None
    secret: bool
    total: UnlessNone[int] = None
    mode: UnlessNone[Mode] = None
    at_most: UnlessNone[int] = None
    at_least: UnlessNone[int] = None
    bonus: UnlessNone[int] = None
    sneak: UnlessNone[Document] = None
    deed: UnlessNone[Mapping[str, Any]] = None


class CardRequest(ChatContent):
    """A whisper to the players who own `token`, or without one to the GMs."""

    kind: Literal["card"] = "card"
    token: UnlessNone[str] = None
    key: UnlessNone[str] = None


class AmendRequest(ChatContent):
    """Rewrites the latest card with this `key`. With `news`, the GM is to see it even if it has scrolled away."""

    kind: Literal["amend"] = "amend"
    key: str
    news: bool


class RollRequest(AskedRoll):
    kind: Literal["roll"] = "roll"


class MoveRequest(Outgoing):
    kind: Literal["move"] = "move"
    token: str
    to: Corner


class WalkRequest(Outgoing):
    kind: Literal["walk"] = "walk"
    token: str
    origin: Corner
    doors: UnlessEmpty[Sequence[str]]
    path: list[Corner]
    turns: bool


class ShutRequest(Outgoing):
    kind: Literal["shut"] = "shut"
    wall: str


class DoorRequest(Outgoing):
    kind: Literal["door"] = "door"
    wall: str


class StatusRequest(Outgoing):
    kind: Literal["status"] = "status"
    token: str
    status: str


class TurnRequest(Outgoing):
    kind: Literal["turn"] = "turn"
    rotations: Mapping[str, Number]


class SleepRequest(Outgoing):
    kind: Literal["sleep"] = "sleep"
    token: str
    asleep: bool


class TrackerRequest(Outgoing):
    kind: Literal["tracker"] = "tracker"
    step: str
    initiatives: Mapping[str, Number | None]


AnyRequest = (
    CardRequest
    | RollRequest
    | MoveRequest
    | WalkRequest
    | ShutRequest
    | DoorRequest
    | StatusRequest
    | TrackerRequest
    | AmendRequest
    | TurnRequest
    | SleepRequest
)


class FlagEdit(Outgoing):
    """Changes a flag that people set too, unless it no longer holds what it `was`."""

    key: str
    was: Any
    value: Any


class Patch(Outgoing):
    """A change inside the flag `key`, by dotted paths. It is made only on a value with the fields of `expect`."""

    key: str
    expect: UnlessEmpty[Document]
    set: UnlessEmpty[Document]
    unset: UnlessEmpty[list[str]]


class Write(Outgoing):
    """All that a batch changes on one token, or on the scene."""

    token: str | None
    flags: UnlessEmpty[Document]
    patches: UnlessEmpty[list[Patch]]
    edits: UnlessEmpty[list[FlagEdit]]
    done: UnlessEmpty[list[str]]


class VerdictsMessage(Outgoing):
    """One batch: the writes, and the requests to carry out once they are stored."""

    type: Literal["verdicts"] = "verdicts"
    scene: str
    batch: int
    writes: list[Write]
    requests: list[Annotated[AnyRequest, Field(discriminator="kind")]]


class OfferedToken(Outgoing):
    id: str
    name: SaidWord


class AnswerMessage(ChatContent):
    """The reply to a command, for the asker alone."""

    type: Literal["answer"] = "answer"
    id: int | str
    ok: bool
    rolls: list[AskedRoll]
    choices: UnlessNone[list[OfferedToken]] = None
    data: UnlessNone[Mapping[str, Any]] = None
