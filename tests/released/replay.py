"""Plays one stored moment of a story over a link. It runs with the released client and with today's alike."""

import json
import re
from copy import deepcopy
from pathlib import Path

FIXTURES = Path(__file__).parent / "fixtures"
MODULE_ID = "stealth-bridge"
REWORDED = {"card.glimpsed": "card.found"}  # today's codes for what the release said with another


def fixture(name):
    return json.loads((FIXTURES / name).read_text("utf-8"))


def state_of(scene):
    """All that play changes, flat: `{"token/flag": value}`."""
    state = {"scene/combat": scene.get("combat")}
    for document in (scene, *scene["tokens"], *scene["walls"]):
        id = "scene" if document is scene else document["_id"]
        state |= {f"{id}/{key}": document.get(key) for key in ("x", "y", "door")}
        state |= {f"{id}/{key}": value for key, value in document.get("flags", {}).get(MODULE_ID, {}).items()}
    return deepcopy({key: value for key, value in state.items() if value is not None})


def changes(before, after):
    return {key: after.get(key) for key in sorted(before | after) if before.get(key) != after.get(key)}


def apply(scene, changed):
    documents = {"scene": scene} | {each["_id"]: each for each in (*scene["tokens"], *scene["walls"])}
    for name, value in deepcopy(changed).items():
        id, key = name.split("/")
        holder = documents[id]
        if key not in ("x", "y", "door", "combat"):
            holder = holder.setdefault("flags", {}).setdefault(MODULE_ID, {})
        holder[key] = value
        if value is None:
            del holder[key]


def moments_of(story):
    """Each moment, with the scene as the release had stored it by then."""
    scene = deepcopy(story["scene"])
    for moment in story["moments"]:
        apply(scene, moment["meanwhile"])
        yield deepcopy(scene), moment
        for outcome in moment["outcomes"]:
            apply(scene, outcome["changed"])


def curtain(x, start, end):
    """Stops sound alone. The release's sound did not go round a wall's end; with this, the way round is too long."""
    return {"_id": "curtain", "c": [x, start, x, end], "sight": 0, "light": 0, "move": 0, "sound": 20}


async def play(link, make_client, story, scene, steps):
    """Opens the scene on a new link, and takes the steps. Gives what was said and changed, for each of these."""
    totals, outcomes = [], []
    async with link() as (socket, _):
        client = make_client(socket, scene, lambda _: totals.pop(0) if len(totals) > 1 else totals[0])
        for step in [{"do": "open"}, *steps]:
            totals[:] = step.get("rolls", [10])
            before = state_of(scene)
            await _take(client, story, step)
            outcomes.append({"said": said_in(client.received), "changed": changes(before, state_of(scene))})
            client.received.clear()
    return outcomes


def placeholders(*files):
    """Of each phrase in these language files, by its code."""
    phrases = {key: text for file in files for key, text in json.loads(file.read_text("utf-8")).items()}
    return {
        key.removeprefix("STEALTH."): sorted(set(re.findall(r"\{(\w+)[|}]", text))) for key, text in phrases.items()
    }


def pair_rows(printed):
    """What `check --json` says of each pair, but for its reasons."""
    fields = ("observer", "target", "sight", "light", "state", "stealth", "perception")
    return sorted(" ".join(str(pair[field]) for field in fields) for pair in printed["pairs"])


def gist(said):
    """Without the wording, which may change: of a card or an answer, its lines' codes and what its buttons do."""
    kept = {key: value for key, value in said.items() if key not in ("table", "lines", "buttons")}
    if said["kind"] == "card":
        kept["lines"] = [REWORDED.get(line["code"], line["code"]) for line in said["lines"]]
    if said.get("buttons"):
        kept["buttons"] = [{key: each[key] for key in ("action", "tokens", "args")} for each in said["buttons"]]
    return kept


def public_part(value):
    """Without `memory`, whose fields may change, or the ids of sneaks and combats, which the client makes up."""
    if isinstance(value, list):
        return [public_part(each) for each in value]
    if not isinstance(value, dict):
        return value
    kept = {key: public_part(each) for key, each in value.items() if not key.endswith("/memory")}
    return {key: "" if key in ("id", "_id", "sneak") and isinstance(each, str) else each for key, each in kept.items()}


async def _take(client, story, step):
    match step["do"]:
        case "open":
            await client.lead(story["rules"], **story["options"])
        case "move":
            await client.move(step["token"], *step["path"])
        case "flags":
            await client.set_flags(step["token"], **deepcopy(step["values"]))
        case "combat":
            client.scene["combat"] = deepcopy(step["combat"])
            await client.send("change", changes=[{"kind": "combat", "id": "fight", "data": step["combat"]}])
            await client.settle()
        case "command":
            order = {"owns": step["tokens"] if step["player"] else None, "targets": step["targets"], **step["args"]}
            await client.command(step["action"], *step["tokens"], **order)


def said_in(messages):
    said = []
    for message in messages:
        if message["type"] == "verdicts":
            said += message["requests"]
        elif message["type"] == "answer":
            kept = {key: message[key] for key in ("ok", "rolls", "buttons", "choices") if key in message}
            said.append({"kind": "answer", **kept})
        elif message["type"] == "problem":
            said.append({"kind": "problem", "code": message["line"]["code"]})
    return [gist(each) for each in said]
