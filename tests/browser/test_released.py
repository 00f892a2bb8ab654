"""A world that the release stored, and the chat commands and `api` that its manual offered. See tests/released."""

import json
import re

import pytest

from tests.browser.harness import MODULE_ID, Service, until
from tests.browser.linking import flag, pair, reach, sent
from tests.released.replay import fixture

# What is typed, what a macro passes to `perform` for the same, and the flags that it sets. With none, it is sent on.
EVERYWHERE = [
    ("pin hidden", "pin", {"state": "hidden"}, {"pins": {"Guard00000000000": "hidden"}}),
    ("pin off", "pin", {"state": "off"}, {"pins": None}),
    *((name, name, {}, None) for name in ("hide", "point", "why", "recheck", "undo")),
]
FIFTH_EDITION = [("search", "search", {}, None), ("hide 12", "hide", {"cover": 12}, None)]
HOMEBREW = [
    ("hide still", "hide", {"still": True}, None),
    ("blend 16", "blend", {"cover": 16}, None),
    ("vigilant hidden doors", "vigilant", {"focus": "hidden doors"}, None),
    ("vigilant off", "vigilant", {"focus": ""}, None),
    ("check animal 12", "check", {"skill": "animal-handling", "dc": 12}, None),
    *((f"check {skill}", "check", {"skill": skill}, None) for skill in ("persuasion", "deception")),
    *((name, name, {}, None) for name in ("blend", "breath", "object", "reroll", "alarm", "standdown", "restore")),
    ("dash", "dash", {}, {"dashing": True}),
    ("dash off", "dash", {"on": False}, {"dashing": None}),
    ("busy on", "busy", {"on": True}, {"busy": True}),
    *((f"alert {level}", "alert", {"level": level}, {"alertness": level}) for level in ("high", "careless", "low")),
]
PATHFINDER = [
    ("seek 60", "search", {"feet": 60}, None),
    ("seek", "search", {}, None),
    *((name, name, {}, None) for name in ("sneak", "cover", "speak")),
]
OFFERS = {
    "homebrew": EVERYWHERE + FIFTH_EDITION + HOMEBREW,
    "dnd5e-2014": EVERYWHERE + FIFTH_EDITION,
    "dnd5e-2024": EVERYWHERE + FIFTH_EDITION,
    "pf2e": EVERYWHERE + PATHFINDER,
}
# These open windows, save files or need more of a scene, and have tests of their own.
LISTED = ["reveal", "map", "status", "pair", "setup", "report", "off", "on", "selftest", "help"]
API = f"game.modules.get('{MODULE_ID}').api"


async def test_a_released_world_opens_with_its_pairing_its_debt_and_its_buttons(make_world, tmp_path):
    stored, kept, pairings = fixture("world.json"), fixture("browser.json"), fixture("pairings.json")
    ranger, goblin, ghost, rat = (token["_id"] for token in stored["scenes"][0]["tokens"])
    service, world = Service(tmp_path), make_world()
    world.data, world.users = stored, {user["name"]: user["_id"] for user in stored["users"]}
    world.passwords = dict.fromkeys(world.users.values(), "")
    # Only the ports differ from those of the recording.
    pairings["pairings"][0]["origin"] = await world.start()
    (tmp_path / "pairings.json").write_text(json.dumps(pairings))
    kept = json.loads(json.dumps(kept).replace(kept[f"{MODULE_ID}.serviceUrl"], service.url))

    async def verdicts():
        return [(await world.flags(token))["seenBy"]["states"] for token in (goblin, ghost, rat)]

    try:
        ann = await world.join("ann")
        assert await ann.draws(goblin)
        before = await verdicts()
        assert before == [{ranger: "observed"}, {ranger: "undetected"}, {ranger: "observed"}]
        await service.start()
        gm = await world.join("gm", settings=kept)
        await reach(gm, "leading")
        await gm.wait_for_chat("Rat is found by Ranger")
        await ann.wait_for_chat("Rat")
        assert await verdicts() == before
        assert await gm.js(f"game.settings.get('{MODULE_ID}', 'rulings').hearingRange") == 45
        log = " ".join(await gm.chat_texts())
        assert "Goblin is found by Ranger" in log
        assert (log.count("Rat is found by"), re.findall(r"STEALTH\.\S+|\{\w+\}", log)) == (1, [])

        await gm.raw.locator(".stealth-bridge-card button", has_text="Goblin").first.click()
        await gm.wait_for("(id) => standin.find(id)._source.x === 900", goblin)
        await ann.click_card("16")
        assert (await flag(world, ranger, "sneak"))["result"] == 16
        assert await ann.sightings(ghost) == []
    finally:
        await service.close()


@pytest.mark.parametrize("rules", OFFERS)
async def test_every_chat_command_and_macro_of_the_release_does_what_it_did(make_world, service, rules):
    world = make_world(system="pf2e" if rules == "pf2e" else "dnd5e")
    world.setting(f"{MODULE_ID}.rules", rules)
    world.scene(light="dark")
    guard = world.token("Guard", (12, 2), _id="Guard00000000000")
    rogue = world.token("Rogue", (2, 2), owner="ann", stealth={"sneak": {"id": "first", "result": 20}})
    gm = await pair(await world.join("gm"), service)
    await flag(world, rogue, "seenBy")
    await gm.select(rogue)
    await gm.run(
        f"() => Hooks.on('{MODULE_ID}.verdictChanged', (a, b, ...states) => (wire.hook ??= [a.id, b.id, ...states]))"
    )
    state_of = f"(observer, target) => {API}.stateOf(standin.find(observer), standin.find(target))"
    assert await gm.js(state_of, rogue, guard) is None
    at_first = await gm.js(state_of, guard, rogue)
    # The service would have dice rolled and dialogs answered, so it is asked for the scene's problems instead.
    await gm.run("() => wire.rewrite = (sent) => sent.type === 'command' ? {...sent, action: 'status'} : sent")

    def type_it(typed, action, args):
        return gm.run("(text) => Hooks.call('chatMessage', ui.chat, text, {})", f"/stealth {typed}")

    def perform_it(typed, action, args):
        return gm.run(f"(action, args) => {API}.perform(action, {{args}})", action, args)

    for give in type_it, perform_it:
        for typed, action, args, flags in OFFERS[rules]:
            await gm.run("() => wire.sent.length = 0")
            await give(typed, action, args)

            async def is_done(action=action, args=args, flags=flags):
                if flags:
                    stored = await world.flags(rogue)
                    return {key: stored.get(key) for key in flags} == flags
                orders = await sent(gm, "command")
                return any(each["action"] == action and each["args"].items() >= args.items() for each in orders)

            await until(is_done, f"{typed} ({give.__name__})")
    assert await gm.js("wire.hook") == [guard, rogue, "hidden", at_first]

    await gm.chat("/stealth help")
    listed = set(re.findall(r"/stealth (\w+)", await gm.wait_for_chat("/stealth selftest")))
    assert listed >= {*LISTED, *(["perception"] if rules == "pf2e" else [])}
