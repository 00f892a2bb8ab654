"""The flags that the service writes, in their stored form. `docs/formats.md` describes them."""

from collections.abc import Mapping
from dataclasses import asdict

from bridge.reading.fields import Document
from bridge.reading.scene_reader import SceneReader
from rules.model.memory import Spot
from rules.model.outcome import Hints, Tags, Verdict
from rules.model.scene import Sneak, State, Token

FORMAT = 1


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
