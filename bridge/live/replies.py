"""Lines, requests and answers as they go over the link."""

from collections.abc import Sequence
from typing import Any

from bridge.live.written_flags import present, sneak_flag
from bridge.reading.fields import Document
from bridge.reading.scene_reader import SceneReader
from rules.model.lines import Line, Word
from rules.model.outcome import Answer, Button, Card, Move, Request, RevealDoor, Roll, SetStatus, Tracker


def encode(word: Word) -> Any:
    if isinstance(word, Line):
        return {"code": word.code, "args": {name: encode(value) for name, value in word.args.items()}}
    return word if isinstance(word, str | int | float) else [encode(item) for item in word]


def decode(data: Any) -> Word:
    if isinstance(data, dict):
        return Line(data["code"], {name: decode(value) for name, value in data["args"].items()})
    word: Word = [decode(item) for item in data] if isinstance(data, list) else data  # type: ignore[misc]
    return word


def problem(line: Line, scene: str | None = None) -> Document:
    return present(type="problem", scene=scene, line=encode(line))


def request_data(request: Request, reader: SceneReader) -> Document:
    match request:
        case Card():
            return present(kind="card", token=request.token) | _content(request.lines, request.buttons, request.table)
        case Roll():
            return {"kind": "roll", **_roll(request)}
        case Move():
            corner = reader.corner(request.to)
            to = corner | {axis: round(float(corner[axis])) for axis in "xy"}
            return {"kind": "move", "token": request.to.id, "to": to}
        case RevealDoor():
            return {"kind": "door", "wall": request.wall}
        case SetStatus():
            return {"kind": "status", "token": request.token, "status": request.status}
        case Tracker():
            return {"kind": "tracker", "step": request.step, "initiatives": dict(request.initiatives)}


def answer_message(command: int | str, answer: Answer) -> Document:
    message = {"type": "answer", "id": command, "ok": answer.ok, "rolls": [_roll(roll) for roll in answer.rolls]}
    if answer.choices is not None:
        message["choices"] = [{"id": token, "name": encode(name)} for token, name in answer.choices.items()]
    return message | present(data=answer.data) | _content(answer.lines, answer.buttons, answer.table)


def _content(lines: Sequence[Line], buttons: Sequence[Button], table: Sequence[Sequence[Word]] | None) -> Document:
    return present(
        lines=encode(lines),
        buttons=[
            {"label": encode(button.label), "action": button.action, "tokens": button.tokens, "args": button.args}
            for button in buttons
        ],
        table=None if table is None else [[encode(cell) for cell in row] for row in table],
    )


def _roll(roll: Roll) -> Document:
    sneak = sneak_flag(roll.sneak) if roll.sneak else None
    optional = present(total=roll.total, mode=roll.mode, atMost=roll.at_most, sneak=sneak, deed=roll.deed)
    return {"token": roll.token, "check": roll.check, "secret": roll.secret, **optional}
