"""The flags that the service writes, in their stored form. `docs/formats.md` describes them."""

from collections.abc import Mapping
from dataclasses import MISSING, asdict, fields, is_dataclass
from functools import cache
from typing import Any, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError

from bridge.protocol import Document
from bridge.reading.scene import SceneReader
from rules.model.memory import Memory, SceneMemory, Spot
from rules.model.outcome import Hints, Tags, Verdict
from rules.model.scene import Sneak, State, Token

FORMAT = 1
T = TypeVar("T", Memory, SceneMemory)
# A dataclass takes its configuration from the type around it, hence the lists.
_ADAPTERS: dict[type, TypeAdapter[Any]] = {
    Memory: TypeAdapter(list[Memory], config=ConfigDict(allow_inf_nan=False)),
    SceneMemory: TypeAdapter(list[SceneMemory]),
}


def seen_by(verdict: Verdict | None, scene: str, reader: SceneReader) -> Document | None:
    if verdict is None:
        return None

    def corners(spots: Mapping[str, Spot]) -> Document:
        return {who: reader.corner(spot.holding(verdict.at)) for who, spot in spots.items()}

    flag: Document = {
        "v": FORMAT,
        "sneak": verdict.sneak,
        "token": verdict.at.id,
        "scene": scene,
        "at": reader.corner(verdict.at),
        "states": {observer: state.value for observer, state in verdict.states.items()},
        "rows": verdict.rows,
    }
    if verdict.unseen_by and verdict.rows == "named":
        flag["unseenBy"] = list(verdict.unseen_by)
    if verdict.found_at:
        flag["foundAt"] = corners(verdict.found_at)
    if verdict.last_known:
        flag["lastKnown"] = corners(verdict.last_known)
    return flag


def shown_states(flag: object) -> dict[str, State]:
    states = flag.get("states") if isinstance(flag, dict) else None
    if not isinstance(states, dict):
        return {}
    return {observer: State(state) for observer, state in states.items() if state in tuple(State)}


def hints_flag(hints: Hints | None) -> Document | None:
    if hints is None:
        return None
    flag: Document = {"v": FORMAT}
    if hints.attacking and hints.attacked:
        flag |= {"sneak": hints.sneak, "attacking": _tags(hints.attacking), "attacked": _tags(hints.attacked)}
    if hint := hints.perception:
        flag["perception"] = present(minimumDie=hint.minimum_die, minimumTotal=hint.minimum_total, mode=hint.mode)
    return flag


def _tags(tags: Tags) -> Document:
    return {"default": list(tags.default), "by": {token: list(each) for token, each in tags.by.items()}}


def present(**values: object) -> Document:
    return {key: value for key, value in values.items() if value is not None}


def memory_flag(memory: Memory | SceneMemory, owner: str) -> Document | None:
    """It names its owner, since a copy of a token carries the original's flags."""
    kept = _plain(memory)
    return {"v": FORMAT, "of": owner, **kept} if kept else None


def read_memory(kind: type[T], flag: object, owner: str | None) -> T | None:
    """None for a flag that makes no sense. One that is absent, or another owner's, gives an empty memory."""
    if flag is None:
        return kind()
    if not isinstance(flag, dict) or flag.get("v") != FORMAT:
        return None
    if owner is not None and flag.get("of") != owner:
        return kind()
    try:
        memory: T = _ADAPTERS[kind].validate_python([flag])[0]
    except ValidationError:
        return None
    return memory


@cache
def _defaults(kind: Any) -> list[tuple[str, object]]:
    return [
        (each.name, each.default if each.default_factory is MISSING else each.default_factory())
        for each in fields(kind)
    ]


def _plain(value: Any) -> Any:
    """As JSON, without defaults, and the same for equal values."""
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, set):
        return sorted(value)
    if isinstance(value, State):
        return value.value
    if isinstance(value, tuple):
        return list(value)
    if is_dataclass(value):
        kind: Any = type(value)
        return {name: _plain(item) for name, default in _defaults(kind) if (item := getattr(value, name)) != default}
    return value


def sneak_flag(sneak: Sneak) -> Document:
    return present(
        id=sneak.id or None,
        result=sneak.result,
        holdingBreath=sneak.holding_breath or None,
        cover=sneak.cover,
        leftOut=sorted(sneak.left_out) or None,
        still=sneak.still or None,
    )


def edited_flags(before: Token, after: Token, stored: Document) -> Document:
    """The new values of the flags that a rule has changed. Whatever else a macro has put in them is kept."""
    old, new = _editable(before), _editable(after)
    edited = {}
    for key, value in new.items():
        if value != old[key]:
            if all(isinstance(each, dict) for each in (value, old[key], stored.get(key))):
                value = {name: item for name, item in stored[key].items() if name not in old[key]} | value
            edited[key] = value
    return edited


def _editable(token: Token) -> Document:
    vigilance = token.vigilance
    return {
        "sneak": sneak_flag(token.sneak) if token.sneak else None,
        "initiative": present(**asdict(token.initiative)) if token.initiative else None,
        "alertness": token.alertness.value,
        "pins": {observer: state.value for observer, state in token.pins.items()} or None,
        "busy": token.busy or None,
        "dashing": token.dashing or None,
        "vigilance": present(focus=vigilance.focus, distracted=vigilance.distracted or None) if vigilance else None,
    }
