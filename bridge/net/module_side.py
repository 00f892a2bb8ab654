"""The module's side of the link protocol, without a socket: the messages that it sends, and what it stores.

The demo, the benchmarks, the tests and the simulation all play the module with these.
"""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from math import atan2, degrees

from bridge.limits import MAX_PART_DOCUMENTS
from bridge.live.patches import patched
from bridge.protocol.incoming import KINDS
from bridge.reading.fields import Document
from bridge.reading.flags import MODULE_ID
from bridge.reading.lights import rotation

DOOR_SHUT, DOOR_OPEN = 0, 1
_ASLEEP = ("sleeping", "sleep", "asleep", "unconscious")
_LISTS = [f"{kind}s" for kind in KINDS]


def header_of(scene: Document) -> Document:
    return {key: value for key, value in scene.items() if key not in ("combat", *_LISTS)}


def snapshot_of(scene: Document) -> Iterator[Document]:
    """The messages that report a scene, which is in the shape of Foundry's export."""
    yield {"type": "snapshot", "scene": scene["_id"], "header": header_of(scene)}
    for key in _LISTS:
        for start in range(0, len(scene.get(key, ())), MAX_PART_DOCUMENTS):
            yield {"type": "part", "scene": scene["_id"], key: scene[key][start : start + MAX_PART_DOCUMENTS]}
    yield {"type": "ready", "scene": scene["_id"], "combat": scene.get("combat")}


def change_of(kind: str, document: Document, **more: object) -> Document:
    return {"kind": kind, "id": document["_id"], "data": document, **more}


def stored_flags(document: Document) -> Document:
    """Empty where somebody has put nonsense in their place."""
    return _record(document.get("flags", {}).get(MODULE_ID))


def unwritten(document: Document, write: Document) -> Document:
    """What the document lacks of a write, as `{flags?, patches?, done?}`. An edit counts only if it finds its `was`."""
    flags = stored_flags(document)
    edits = {edit["key"]: edit["value"] for edit in write.get("edits", ()) if flags.get(edit["key"]) == edit["was"]}
    patches = [(patch, flags.get(patch["key"])) for patch in write.get("patches", ())]
    lacking = {
        "flags": {key: value for key, value in (write.get("flags", {}) | edits).items() if flags.get(key) != value},
        "patches": [patch for patch, flag in patches if patched(flag, patch) != flag],
        "done": [id for id in write.get("done", ()) if id in _record(flags.get("deeds"))],
    }
    return {part: value for part, value in lacking.items() if value}


def misfits(document: Document, update: Document) -> set[str]:
    """The flags that do not hold what their patches were made for."""
    held = [(patch, stored_flags(document).get(patch["key"])) for patch in update.get("patches", ())]
    return {each["key"] for each, flag in held if not isinstance(flag, dict) or flag | each.get("expect", {}) != flag}


def store(document: Document, update: Document) -> None:
    """Makes an update of the shape that `unwritten` gives. A flag of None is deleted."""
    flags = document.setdefault("flags", {})[MODULE_ID] = stored_flags(document)
    patches = {patch["key"]: patched(flags.get(patch["key"]), patch) for patch in update.get("patches", ())}
    for key, value in (patches | deepcopy(update.get("flags", {}))).items():
        if value is None:
            flags.pop(key, None)
        else:
            flags[key] = value
    for id in update.get("done", ()):
        _record(flags.get("deeds")).pop(id, None)


def rolled_flags(token: Document, roll: Document, total: int | None, id: str, time: int) -> Document:
    """The flags in which a token keeps a roll that the service asked for."""
    flags = stored_flags(token)
    if total is not None:
        total = min(total, roll.get("atMost", total))
    if roll.get("check") == "initiative":
        return {"initiative": {"statistic": "stealth" if "sneak" in flags else "perception", "total": total}}
    if "sneak" in roll:
        return {"sneak": roll["sneak"] | {"id": id} | ({} if total is None else {"result": total})}
    return {"deeds": _record(flags.get("deeds")) | {id: roll["deed"] | {"time": time, "total": total}}}


def doors_to_open(token: Document, doors: Sequence[Document], walk: Document) -> list[Document] | None:
    """Those of a walk's doors that are shut. None if it is not to be made: the token has left, or a door is locked."""
    shut = [door for door in doors if door.get("door") and door.get("ds") != DOOR_OPEN]
    has_left = any(abs(token[axis] - walk["origin"][axis]) > 1 for axis in "xy")
    return None if has_left or any(door["door"] != 1 or door.get("ds") for door in shut) else shut


def walked(token: Document, walk: Document) -> Document:
    """Moves the token as a walk asks, and gives what the report of that move adds to the document."""
    before, end = [walk["origin"], *walk["path"]][-2:]
    token.update(end)
    if walk["turns"]:
        token["rotation"] = rotation(degrees(atan2(end["y"] - before["y"], end["x"] - before["x"])))
    return {"path": walk["path"], "autoRotate": walk["turns"], "asked": True}


def posed(tokens: Mapping[str, Document], request: Document) -> list[str]:
    """Carries out a `turn` or a `sleep`, and gives the tokens to report."""
    if request["kind"] == "turn":
        turned = [token for token in request["rotations"] if token in tokens]
        for token in turned:
            tokens[token]["rotation"] = request["rotations"][token]
        return turned
    if (sleeper := tokens.get(request["token"])) is None:
        return []
    stats = _record(stored_flags(sleeper).get("stats"))
    holder = stats if "conditions" in stats else _record(sleeper.get("sheet"))
    awake = [each for each in holder.get("conditions") or () if each not in _ASLEEP]
    holder["conditions"] = awake + ["sleeping"] * request["asleep"]
    return [request["token"]]


def _record(value: object) -> Document:
    return value if isinstance(value, dict) else {}
