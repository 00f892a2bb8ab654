"""Damaged messages never raise, never cause an internal error, and never show a token that nobody could find."""

import json
from copy import deepcopy
from random import Random

import pytest

from bridge.live.world import World
from bridge.net.module_side import snapshot_of
from rules.engine.actions import actions_of
from rules.sets import RULE_SETS
from tests.simulation import foundry
from tests.simulation.module import as_data, tell
from tests.simulation.seeds import seeds

NUMBERS = [0, -1, 1, 2, 16, 0.5, 1e-320, 9_999_999, -9_999_999, 1e308, -1e308, 2**70, float("nan"), float("inf")]
WORDS = ["", "a.b", "ann", "guard", "door", "hall", "observed", "\x00", "\ud800", "я" * 300]
ODD = [*NUMBERS, *WORDS, None, True, False, [], {}, [None], [[]], {"": {}}, [0, 0, 0, None], ["ann", "ann"]]
PLACE = {"x": 250, "y": 250, "elevation": 0}
ARGS = {"cover": 8, "from": ["guard"], "result": 12, "focus": "enemies", "skill": "persuasion", "dc": 10}
ARGS |= {"light": "dim", "to": [250, 250, 0, None], "rays": [[0, 0, 500, 500]], "elevation": 0, "state": "undetected"}


def conversation(dice):
    """Sound messages of every type. The ghost's vault is in a scene of its own, under none of the odd ids."""
    hall, rules = foundry.scene("hall", 0.5), dice.choice(list(RULE_SETS))
    ann, bob, guard, goblin, _ = hall["token"].values()
    hiding = {"sneak": "one", "at": [150, 150, 0, None], "found": ["guard"], "met": {"guard": [50, 50, 0, None]}}
    hiding |= {"walk": {"feet": 5}, "moving_cover": {"bob": [100, 0, 0, None]}, "pointed_out_to": ["goblin"]}
    deeds = {"d": {"kind": dice.choice(["attack", "search", "reroll", "crowd-check"]), "total": 9, "sneak": "one"}}
    foundry.replace_flags(ann, {"sneak": {"id": "one", "result": 9}, "memory": {"v": 1, "of": "ann", "hiding": hiding}})
    foundry.replace_flags(bob, {"vigilance": {"focus": "enemies"}, "stats": {"wis": 2, "senses": {"scent": 30}}})
    foundry.replace_flags(goblin, {"sneak": {"id": "two", "cover": 12}, "pins": {"ann": "undetected"}})
    guard |= {"width": 1, "height": 1, "light": {"dim": 10}, "sheet": {"wis": 1, "speed": 30}}
    light = {"_id": "lamp", "x": 300, "y": 300, "config": {"dim": 20, "bright": 10}}
    box = {"_id": "box", "x": 100, "y": 200, "width": 100, "height": 100, "flags": {foundry.MODULE: {"cover": 12}}}
    region = {"_id": "bush", "shapes": [box | {"type": "rectangle"}], "flags": box["flags"]}
    combat = {"_id": "fight", "round": 1, "current": "ann", "combatants": [{"tokenId": "ann", "initiative": 3}]}
    acting = deepcopy(ann)
    foundry.replace_flags(acting, {"deeds": deeds})
    changes = [
        {"kind": "token", "id": "ann", "data": ann | PLACE, "path": [{"x": 100, "y": 300}, PLACE], "continues": False},
        {"kind": "token", "id": "ann", "data": acting},
        {"kind": "token", "id": "guard", "data": guard | {"x": 200}, "path": [{"x": 200, "y": 100}]},
        *({"kind": "token", "id": each["_id"], "data": data} for each in (ann, guard) for data in (None, each)),
        {"kind": "wall", "id": "door", "data": hall["wall"]["door"] | {"ds": 1}},
        {"kind": "light", "id": "lamp", "data": light},
        {"kind": "tile", "id": "box", "data": box},
        {"kind": "region", "id": "bush", "data": region},
        {"kind": "combat", "id": "fight", "data": combat},
        {"kind": "scene", "id": "hall", "data": foundry.header_of(hall)},
    ]
    actions = list(actions_of(RULE_SETS[rules]))
    order = {"id": 1, "tokens": ["ann"], "targets": ["goblin"], "args": ARGS, "user": {"gm": True, "owns": ["ann"]}}
    opening = [
        {"type": "snapshot", "header": foundry.header_of(hall)},
        {"type": "part", "tokens": [ann, bob, guard, goblin], "walls": [*hall["wall"].values()], "lights": [light]},
        {"type": "ready", "combat": dice.choice([None, combat])},
    ]
    play = [
        *({"type": "change", "changes": dice.sample(changes, dice.randint(1, 3))} for _ in range(8)),
        *({"type": "command", "action": dice.choice(actions), **order} for _ in range(6)),
        dice.choice([{"type": "ack", "batch": 1, "ok": False, "error": "no"}, {"type": "drop"}, {"type": "ping"}]),
    ]
    dice.shuffle(play)
    return rules, [message | {"scene": "hall"} for message in opening + play]


def places_in(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def damaged(message, dice):
    message = json.loads(json.dumps(message))
    for _ in range(dice.choice([0, 1, 1, 2, 4])):
        holder, key = dice.choice(list(places_in(message)) or [({"": 0}, "")])
        if dice.random() < 0.15:
            del holder[key]
        else:
            is_number = type(holder[key]) in (int, float) and dice.random() < 0.7
            holder[key] = deepcopy(dice.choice(NUMBERS if is_number else ODD))
    data = json.dumps(message).encode()
    cut = dice.randrange(len(data))
    return data if dice.random() < 0.95 else dice.choice([data[:cut], data[:cut] + b"\xff", b"[" * 5000 + data])


def exchange(world, data):
    """Everything that the service says to a message, as it would be sent, with each batch acknowledged."""
    said = tell(world, data)
    while world.has_work:
        said += as_data(world.work())
    for message in said:
        if message["type"] == "verdicts":
            said += tell(world, json.dumps({**message, "type": "ack", "ok": True}))
    return said


def vault_messages():
    vault = foundry.scene("vault", 0)
    return list(snapshot_of(foundry.exported(vault))), vault["token"]["ghost"]


@pytest.mark.parametrize("seed", seeds(20))
def test_damaged_messages_cause_no_error_and_reveal_nothing(seed, caplog):
    dice = Random(seed)
    for _ in range(5):
        rules, messages = conversation(dice)
        opening, ghost = vault_messages()
        world, lead = World(), {"type": "lead", "rules": rules, "options": {"reroll": "auto", "hearingRange": 30}}
        said = [each for data in (damaged(lead, dice), json.dumps(lead)) for each in exchange(world, data)]
        said += [each for message in opening for each in exchange(world, json.dumps(message))]
        for message in messages:
            said += exchange(world, damaged(message, dice)) + as_data(world.pass_second())
            # Whatever its flags turn into, short of no sneak at all, the ghost stays behind its walls.
            flags = {key: dice.choice(ODD) for key in ("seenBy", "memory", "deeds", "stats", "pins", "hints")}
            sneak = dice.choice([odd for odd in ODD if odd is not None and odd is not False])
            data = ghost | {"flags": {foundry.MODULE: flags | {"sneak": sneak}}}
            change = {"type": "change", "scene": "vault", "changes": [{"kind": "token", "id": "ghost", "data": data}]}
            said += exchange(world, json.dumps(change))

        assert "internal-error" not in json.dumps(said), caplog.text
        writes = [write for each in said if each.get("scene") == "vault" for write in each.get("writes", ())]
        verdicts = [write["flags"]["seenBy"] for write in writes if "seenBy" in write.get("flags", {})]
        assert verdicts and all(verdict["states"] == {} for verdict in verdicts)
        assert not [edit for write in writes for edit in write.get("edits", ()) if edit["key"] == "sneak"]
