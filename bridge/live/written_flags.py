"""Turns the rules' verdicts, hints and edits into flags."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from bridge.protocol.outgoing import Corner
from bridge.protocol.stored_flags import (
    AttackTags,
    HintsFlag,
    InitiativeFlag,
    MapMark,
    MarksFlag,
    PerceptionTags,
    SeenByFlag,
    SneakFlag,
    VigilanceFlag,
)
from bridge.reading.fields import Document
from bridge.reading.scene_reader import SceneReader
from rules.model.memory import Spot
from rules.model.outcome import Hints, Mark, Tags, Verdict
from rules.model.scene import Sneak, State, Token

_STATES = {state.value: state for state in State}


def seen_by(verdict: Verdict | None, scene: str, reader: SceneReader) -> Document | None:
    """A verdict as the `seenBy` flag, with its places as Foundry stores a token's."""
    if verdict is None:
        return None

    def places(spots: Mapping[str, Spot]) -> dict[str, Corner]:
        if not spots:
            return {}
        # A crowd loses sight of a sneak at a few spots only.
        known = {spot: Corner.model_validate(reader.corner(spot.holding(verdict.at))) for spot in set(spots.values())}
        return {observer: known[spot] for observer, spot in spots.items()}

    return SeenByFlag(
        sneak=verdict.sneak,
        token=verdict.at.id,
        scene=scene,
        at=Corner.model_validate(reader.corner(verdict.at)),
        states=verdict.states,
        rows=verdict.rows,
        unseen_by=list(verdict.unseen_by) if verdict.rows == "named" else [],
        found_at=places(verdict.found_at),
        last_known=places(verdict.last_known),
    ).stored()


def shown_states(flag: object) -> dict[str, State]:
    """The states in a stored `seenBy`, without any that make no sense."""
    states = flag.get("states") if isinstance(flag, dict) else None
    if not isinstance(states, dict):
        return {}
    return {who: _STATES[state] for who, state in states.items() if isinstance(state, str) and state in _STATES}


def hints_flag(hints: Hints | None) -> Document | None:
    if hints is None:
        return None
    hint = hints.perception
    return HintsFlag(
        sneak=hints.sneak if hints.attacking else None,
        attacking=_tags(hints.attacking),
        attacked=_tags(hints.attacked),
        perception=PerceptionTags(minimum_die=hint.minimum_die, minimum_total=hint.minimum_total, mode=hint.mode)
        if hint
        else None,
        always={roll: list(tags) for roll, tags in hints.always.items()},
    ).stored()


def _tags(tags: Tags | None) -> AttackTags | None:
    return AttackTags.model_validate({"default": tags.default, "by": tags.by}) if tags else None


def marks_flag(marks: Sequence[Mark], token: str, scene: str) -> Document | None:
    if not marks:
        return None
    drawn = [MapMark(kind=each.kind, x=round(each.at.x), y=round(each.at.y), level=each.at.level) for each in marks]
    return MarksFlag(token=token, scene=scene, marks=drawn).stored()


def sneak_flag(sneak: Sneak) -> Document:
    return SneakFlag(
        id=sneak.id,
        result=sneak.result,
        holding_breath=sneak.holding_breath,
        cover=sneak.cover,
        left_out=sorted(sneak.left_out),
        still=sneak.still,
        blind=sneak.is_blind,
    ).stored()


def edited_flags(before: Token, after: Token, stored: Document, reader: SceneReader) -> Document:
    """The new values of the flags that a rule has changed. Whatever else a macro has put in them is kept."""
    old, new = _editable(before, reader), _editable(after, reader)
    edited = {}
    for key, value in new.items():
        if value != old[key]:
            if all(isinstance(each, dict) for each in (value, old[key], stored.get(key))):
                value = {name: item for name, item in stored[key].items() if name not in old[key]} | value
            edited[key] = value
    return edited


def _editable(token: Token, reader: SceneReader) -> Document:
    points = [reader.corner(point.holding(token.body)) for point in token.patrol or ()]
    return {
        "sneak": sneak_flag(token.sneak) if token.sneak else None,
        "initiative": InitiativeFlag(**asdict(token.initiative)).stored() if token.initiative else None,
        "alertness": token.alertness.value,
        "pins": {observer: state.value for observer, state in token.pins.items()} or None,
        "busy": token.busy or None,
        "dashing": token.dashing or None,
        "vigilance": VigilanceFlag(**asdict(token.vigilance)).stored() if token.vigilance else None,
        "patrol": None if token.patrol is None else {"points": points},
    }
