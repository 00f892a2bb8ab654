"""Plays the stories against the released service."""

from copy import deepcopy
from functools import partial

from making.stories import STORIES
from replay import MODULE_ID, apply, moments_of, play, public_part, state_of

from bridge.client import TableClient, linked
from bridge.server import serving

# The module does these itself, so there is nothing to play over the link.
LOCAL = {"reveal": {"sneak": None}, "perception": {}}


async def record_stories(home):
    """Gives the stories, the fields of `memory` whose loss would change an outcome in one, and the other fields."""
    async with serving(home, 0, lambda _: None) as service:
        async with linked(service.url, "w", code=service.codes.code) as (_, welcome):
            playing = partial(play, partial(linked, service.url, "w", token=welcome["token"]), TableClient)
        stories = {name: await _record(playing, *plan) for name, plan in STORIES.items()}
        stored, felt = set(), set()
        for story in stories.values():
            for scene, moment in moments_of(story):
                for field, without in _without_each_field(scene):
                    stored.add(field)
                    if field not in felt:
                        outcomes = await playing(story, without, moment["steps"])
                        felt |= {field} if public_part(outcomes) != public_part(moment["outcomes"]) else set()
        return stories, sorted(felt), sorted(stored - felt)


async def _record(playing, rules, options, plan):
    scene, items = plan()
    story, cards = {"rules": rules, "options": options, "scene": deepcopy(scene), "moments": []}, []
    for item in items:
        moment = {"meanwhile": {}, "steps": []}
        for step in item if isinstance(item, list) else [item]:
            if step["do"] == "outage" and "combat" in step:
                moment["meanwhile"] = {"scene/combat": step["combat"]}
                apply(scene, moment["meanwhile"])
            elif step["do"] == "outage":
                sneak = state_of(scene).get(f"{step['token']}/sneak", {}).get("id")
                moment["meanwhile"] = {f"{step['token']}/deeds": {"outage": step["deed"] | {"sneak": sneak}}}
                apply(scene, moment["meanwhile"])
            elif step["do"] == "press":
                so_far = await playing(story, deepcopy(scene), moment["steps"])
                moment["steps"].append(_pressing(step, cards + _cards(so_far)))
            else:
                moment["steps"].append(step)
        moment["outcomes"] = await playing(story, scene, moment["steps"])
        cards += _cards(moment["outcomes"])
        story["moments"].append(moment)
    return story


def _cards(outcomes):
    return [said for outcome in outcomes for said in outcome["said"] if said.get("buttons")]


def _pressing(step, cards):
    offers = [(card, each) for card in cards for each in card["buttons"] if each["action"] == step["action"]]
    assert offers, f"No card has offered {step['action']}"
    card, button = offers[-1]
    if step["action"] in LOCAL:
        return {"do": "flags", "token": button["tokens"][0], "values": LOCAL[step["action"]]}
    return {"do": "command", **button, "targets": [], "player": "token" in card, "rolls": step["rolls"]}


def _without_each_field(scene):
    for number, document in enumerate([scene, *scene["tokens"]]):
        for path in _fields(document.get("flags", {}).get(MODULE_ID, {}).get("memory", {})):
            copy = deepcopy(scene)
            holder = [copy, *copy["tokens"]][number]["flags"][MODULE_ID]["memory"]
            for key in path[:-1]:
                holder = holder[key]
            del holder[path[-1]]
            yield ".".join(["token" if number else "scene", *path]), copy


def _fields(memory):
    for key, value in memory.items():
        if key in ("hiding", "walk", "opening", "creep"):
            yield from ((key, *path) for path in _fields(value))
        elif key not in ("v", "of", "scene"):
            yield (key,)
