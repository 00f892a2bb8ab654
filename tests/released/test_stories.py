"""Scenes that the release stored open whole, and the same play has the same outcome, buttons included."""

from copy import deepcopy
from functools import partial

import pytest

from bridge.net.client import TableClient, linked
from tests.released.replay import FIXTURES, apply, curtain, fixture, moments_of, play, public_part, state_of

STORIES = sorted(path.stem for path in (FIXTURES / "stories").iterdir())
# {(story, moment): why its outcome differs from the release's on purpose}
CORRECTED = dict.fromkeys([("ambush", 17), ("ambush", 22)], "an NPC that Seeks has no player to send a card to")
NEW_BUTTONS = {"tell-found", "mark-door", "alarm"}  # that a card may have gained beside those which it had


@pytest.fixture
async def playing(service):
    async with linked(service.url, "w", code=await service.next_code()) as (_, welcome):
        return partial(play, partial(linked, service.url, "w", token=welcome["token"]), TableClient)


def story_of(name):
    story = fixture(f"stories/{name}.json")
    if any(wall["_id"] == "screen" for wall in story["scene"]["walls"]):
        story["scene"]["walls"].append(curtain(300, 400, 600))
    return story


def as_released(today, released):
    """Cuts today's flags down to the fields that they had, since fields may be added."""
    changed = {name: _cut(name, value) for name, value in today["changed"].items()}
    said = [each for each in today["said"] if "key" not in each]  # signs have cards of their own, which are new
    new = NEW_BUTTONS - {button["action"] for each in released["said"] for button in each.get("buttons", ())}
    return public_part({"said": [_without_buttons(each, new) for each in said], "changed": changed})


def _without_buttons(said, actions):
    if "buttons" not in said:
        return said
    return said | {"buttons": [button for button in said["buttons"] if button["action"] not in actions]}


def _cut(name, value):
    known = {
        "seenBy": ("v", "sneak", "token", "scene", "at", "states", "foundAt", "lastKnown", "rows", "unseenBy"),
        "hints": ("v", "sneak", "attacking", "attacked", "perception"),
    }.get(name.split("/")[1])
    return {key: each for key, each in value.items() if key in known} if known and value else value


def leaves(value, path=""):
    if not (value and isinstance(value, dict | list)):
        yield path, value
        return
    for key, each in value.items() if isinstance(value, dict) else enumerate(value):
        yield from leaves(each, f"{path}/{key}")


def compare(name, number, moment, outcomes):
    if (name, number) in CORRECTED:
        return
    # The release wrote no hints in Pathfinder; tests/rules/pf2e/test_off_guard.py has today's.
    has_new_hints = fixture(f"stories/{name}.json")["rules"] == "pf2e"
    for step, today, released in zip(["opening", *moment["steps"]], outcomes, moment["outcomes"], strict=True):
        if has_new_hints:
            today["changed"] = {key: value for key, value in today["changed"].items() if not key.endswith("/hints")}
        now, then = dict(leaves(as_released(today, released))), dict(leaves(public_part(released)))
        differences = [
            f"{path}: was {then.get(path, 'absent')}, is {now.get(path, 'absent')}"
            for path in then | now
            if then.get(path, ...) != now.get(path, ...)
        ]
        if differences:
            pytest.fail("\n".join([f"{name}, moment {number}: {step}", *differences]), pytrace=False)


@pytest.mark.parametrize("name", STORIES)
async def test_each_moment_goes_on_from_what_the_release_stored(playing, name):
    story = story_of(name)
    for number, (scene, moment) in enumerate(moments_of(story)):
        compare(name, number, moment, await playing(story, scene, moment["steps"]))


@pytest.mark.parametrize("name", STORIES)
async def test_a_story_is_the_same_on_what_todays_service_stores(playing, name):
    story = story_of(name)
    scene = deepcopy(story["scene"])
    for number, (released, moment) in enumerate(moments_of(story)):
        if (name, number - 1) in CORRECTED:
            scene = released
        else:
            apply(scene, _under_todays_ids(moment["meanwhile"], scene))
        compare(name, number, moment, await playing(story, scene, moment["steps"]))


def _under_todays_ids(meanwhile, scene):
    """A deed names the sneak that it was done under."""
    changed = deepcopy(meanwhile)
    for name, deeds in changed.items():
        if name.endswith("/deeds"):
            for deed in deeds.values():
                deed["sneak"] = state_of(scene).get(name.replace("/deeds", "/sneak"), {}).get("id")
    return changed


def test_the_stories_use_every_action_of_the_protocol_and_press_every_button():
    done, offered = set(), set()
    for moment in (moment for name in STORIES for moment in fixture(f"stories/{name}.json")["moments"]):
        for step, outcome in zip(moment["steps"], moment["outcomes"][1:], strict=True):
            done |= {step["action"] for said in outcome["said"] if said.get("ok")}
            offered |= {button["action"] for said in outcome["said"] for button in said.get("buttons", ())}
    documented = "hide blend watchers search breath reroll object point vigilant why recheck status undo alarm"
    documented += " standdown restore check sneak step cover speak lines pin"
    assert (offered | set(documented.split())) - done == {"reveal", "perception"}  # which the module does itself
