"""Turns the rules' requests and answers into messages."""

from typing import Any

from bridge.live.written_flags import sneak_flag
from bridge.protocol.outgoing import (
    AmendRequest,
    AnswerMessage,
    AnyRequest,
    AskedRoll,
    CardRequest,
    ChatButton,
    Corner,
    DoorRequest,
    MoveRequest,
    OfferedToken,
    RollRequest,
    ShutRequest,
    SleepRequest,
    StatusRequest,
    TrackerRequest,
    TurnRequest,
    WalkRequest,
)
from bridge.reading.fields import Document
from bridge.reading.lights import rotation
from bridge.reading.scene_reader import SceneReader
from rules.geometry.parts import Body
from rules.model.lines import Line, Word
from rules.model.outcome import (
    Answer,
    Card,
    Move,
    Request,
    RevealDoor,
    Roll,
    SetAsleep,
    SetStatus,
    ShutDoor,
    SignCard,
    Tracker,
    Turn,
    Walk,
)


def decode(data: Any) -> Word:
    """A line, or one of its arguments, from the JSON in a reply."""
    if isinstance(data, dict):
        return Line(data["code"], {name: decode(value) for name, value in data["args"].items()})
    word: Word = [decode(item) for item in data] if isinstance(data, list) else data  # type: ignore[misc]
    return word


def request_message(request: Request, reader: SceneReader) -> AnyRequest:
    match request:
        case Card():
            return CardRequest(token=request.token, **_content(request))
        case SignCard() if request.is_new:
            return CardRequest(key=request.key, **_content(request))
        case SignCard():
            return AmendRequest(key=request.key, news=request.is_news, **_content(request))
        case Roll():
            return RollRequest(**_roll(request))
        case Move():
            return MoveRequest(token=request.to.id, to=_corner(request.to, reader))
        case Walk():
            origin, *path = (_corner(body, reader) for body in (request.origin, *request.path))
            turns = request.origin.vision_angle < 360  # any other token keeps its picture upright
            return WalkRequest(token=request.origin.id, origin=origin, doors=request.doors, path=path, turns=turns)
        case ShutDoor():
            return ShutRequest(wall=request.wall)
        case RevealDoor():
            return DoorRequest(wall=request.wall)
        case SetStatus():
            return StatusRequest(token=request.token, status=request.status)
        case Turn():
            return TurnRequest(rotations={token: rotation(facing) for token, facing in request.facings.items()})
        case SetAsleep():
            return SleepRequest(token=request.token, asleep=request.is_asleep)
        case Tracker():
            return TrackerRequest(step=request.step, initiatives=dict(request.initiatives))


def answer_message(command: int | str, answer: Answer) -> AnswerMessage:
    choices = answer.choices
    return AnswerMessage(
        id=command,
        ok=answer.ok,
        rolls=[AskedRoll(**_roll(roll)) for roll in answer.rolls],
        choices=None if choices is None else [OfferedToken(id=token, name=name) for token, name in choices.items()],
        data=answer.data,
        **_content(answer),
    )


def _corner(body: Body, reader: SceneReader) -> Corner:
    corner = Corner.model_validate(reader.corner(body))
    corner.x, corner.y = round(corner.x), round(corner.y)  # Foundry stores whole pixels
    return corner


def _content(said: Card | SignCard | Answer) -> Document:
    buttons = [
        ChatButton(label=button.label, action=button.action, tokens=button.tokens, args=button.args)
        for button in said.buttons
    ]
    return {"lines": said.lines, "buttons": buttons, "table": None if isinstance(said, SignCard) else said.table}


def _roll(roll: Roll) -> Document:
    return {
        "token": roll.token,
        "check": roll.check,
        "secret": roll.secret,
        "total": roll.total,
        "mode": roll.mode,
        "at_most": roll.at_most,
        "at_least": roll.at_least,
        "bonus": roll.bonus or None,
        "sneak": sneak_flag(roll.sneak) if roll.sneak else None,
        "deed": roll.deed,
    }
