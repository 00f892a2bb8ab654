"""The chat commands, the macros' API, and the relay that takes players' commands to the leading tab."""

import json
import re

import pytest

from tests.browser.harness import dnd5e, until
from tests.browser.harness.world import SHIPPED_MODULE
from tests.browser.linking import flag, noticed, pair, perform, sent

both_versions = pytest.mark.parametrize("generation", [13, 14])


def strings(language):
    return json.loads((SHIPPED_MODULE / "lang" / language / "module.json").read_text("utf-8"))


def test_both_languages_have_the_same_lines_and_placeholders():
    english, russian = (
        {key: set(re.findall(r"\{\w+\}", line)) for key, line in strings(language).items()} for language in ("en", "ru")
    )
    assert english == russian
    assert not [key for key in english for other in english if other.startswith(f"{key}.")]


@both_versions
async def test_a_mistyped_command_gets_help_and_never_lands_in_public_chat(world):
    world.token("Ann", (2, 2), owner="ann")
    gm, ann = await world.join("gm"), await world.join("ann")
    typos = [
        "/stealth hdie",
        "/stelth hide",
        "/staelth",
        "/stealthhide",
        "\\stealth hide",
        "/STEALTH hide 9",
        "/stealth hide rolled",
        "/stealth",
    ]
    for count, typo in enumerate(typos):
        await ann.chat(typo)
        await ann.wait_for_chat("/stealth hide [still] [from]", after=count)
    await ann.chat("stealth is overrated")
    await gm.wait_for_chat("overrated")
    assert len(await gm.chat_texts()) == 1
    assert await ann.js("Hooks.call('chatMessage', ui.chat, '/health 5', {})") is True


async def test_help_lists_only_what_the_reader_may_do_in_their_language(world):
    world.user("ann")
    gm, ann = await world.join("gm"), await world.join("ann", language="ru")
    for page in gm, ann:
        await page.chat("/Stealth HELP")
        await page.wait_for_chat("/stealth reveal")
    [for_gm], [for_ann] = await gm.chat_texts(), await ann.chat_texts()
    assert "/stealth pin" in for_gm and "/stealth pin" not in for_ann
    assert "перестать красться" in for_ann
    assert "STEALTH." not in for_gm + for_ann


async def test_a_player_hides_and_reveals_with_no_gm_online(world):
    rogue = world.token("Rogue", (2, 2), owner="ann", system=dnd5e(dex=16, stealth=1), light={"dim": 20})
    ann = await world.join("ann")
    await ann.queue_dice(11)
    await ann.chat("/stealth hide")
    first = await flag(world, rogue, "sneak")
    assert first["result"] == 11 + 3 + 2
    await noticed(ann, "Carrying a light: Rogue")

    assert await perform(ann, "blend", [rogue])
    second = await flag(world, rogue, "sneak")
    assert list(second) == ["id"] and second["id"] != first["id"]

    await ann.chat("/stealth reveal")
    await noticed(ann, "No longer sneaking: Rogue")
    assert await world.flags(rogue) == {}
    await ann.chat("/stealth breath")
    await noticed(ann, "needs a GM to be online")


async def test_npcs_hide_without_the_service_in_one_write_and_one_whisper(make_world):
    world = make_world(system="generic")
    world.user("ann")
    goblins = [world.token(f"Goblin{n}", (n, 2), stealth={"stats": {"stealth": 6}}) for n in range(3)]
    gm, ann = await world.join("gm"), await world.join("ann")
    await gm.select(*goblins)
    await gm.queue_dice(1, 2, 3)
    await gm.chat("/stealth hide 12")
    await gm.wait_for_chat("Goblin2 rolled 9")
    sneaks = [await flag(world, goblin, "sneak") for goblin in goblins]
    assert [(sneak["result"], sneak["cover"]) for sneak in sneaks] == [(7, 12), (8, 12), (9, 12)]
    assert len(await world.writes("Token")) == 1
    await world.settle()
    assert await ann.chat_texts() == []


async def test_the_gms_switches_need_no_service_and_post_nothing(world):
    ann, bob = world.token("Ann", (2, 2), owner="ann"), world.token("Bob", (2, 4), owner="bob")
    world.token("Boss", (9, 9), disposition=-2)
    goblin = world.token("Goblin", (8, 2), stealth={"sneak": {}})
    gm = await world.join("gm")
    await gm.select(goblin)

    async def after(command, confirmation):
        await gm.chat(f"/stealth {command}")
        await noticed(gm, confirmation)
        return await world.flags(goblin)

    assert (await after("alert High", "alertness is high"))["alertness"] == "high"
    assert (await after("busy", "Busy: Goblin"))["busy"] is True
    assert "busy" not in await after("busy", "No longer busy")
    assert (await after("dash on", "Dashing"))["dashing"] is True
    assert (await after("pin hidden", "pinned as hidden"))["pins"] == {ann: "hidden", bob: "hidden"}
    await gm.target(ann)
    assert (await after("pin off", "lifted for Ann"))["pins"] == {bob: "hidden"}
    await after("reveal", "No longer sneaking")
    assert (await after("pin hidden", "no effect until the token hides"))["pins"] == {ann: "hidden", bob: "hidden"}
    assert await gm.chat_texts() == []


async def test_a_player_is_refused_the_gms_actions_and_other_peoples_tokens(world):
    rogue, goblin = world.token("Rogue", (2, 2), owner="ann"), world.token("Goblin", (8, 2))
    ann = await world.join("ann")
    for command in "pin observed", "alert high", "off", "hide 16":
        await ann.chat(f"/stealth {command}")
    await noticed(ann, "Only the GM can grant cover")
    assert not await perform(ann, "pin", [rogue], state="unnoticed")
    assert not await perform(ann, "blend", [goblin])
    await noticed(ann, "only with your own tokens")
    assert await world.writes() == []


async def test_switching_off_asks_first_when_it_would_show_a_sneak(world):
    world.token("Ann", (2, 2), owner="ann")
    goblin = world.token("Goblin", (8, 2), stealth={"sneak": {}})
    gm, ann = await world.join("gm"), await world.join("ann")
    await gm.chat("/stealth off")
    await gm.answer_dialog("no")
    await world.settle()
    assert await ann.sightings(goblin) == []
    await gm.chat("/stealth off")
    await gm.answer_dialog("yes")
    await ann.wait_until_drawn(goblin)
    assert not await perform(gm, "reveal", [goblin])
    await gm.chat("/stealth on")
    await ann.wait_until_undrawn(goblin)


async def test_macros_tell_a_player_only_of_their_own_observers(world):
    mine, theirs = world.token("Ann", (2, 2), owner="ann"), world.token("Bob", (2, 4), owner="bob")
    goblin = world.token("Goblin", (8, 2), stealth={"sneak": {}})
    gm, ann = await world.join("gm"), await world.join("ann")
    await ann.run("""() => {
      globalThis.heard = [];
      Hooks.on("stealth-bridge.verdictChanged", (observer, target, ...states) => heard.push([observer.id, ...states]));
    }""")
    await perform(gm, "pin", [goblin], state="hidden")
    await world.settle()
    ask = "(a, b) => String(game.modules.get('stealth-bridge').api.stateOf(canvas.tokens.get(a), standin.find(b)))"
    assert [await ann.js(ask, mine, goblin), await ann.js(ask, theirs, goblin)] == ["hidden", "undefined"]
    await perform(gm, "reveal", [goblin])
    await world.settle()
    assert await ann.js("heard") == [[mine, "hidden", "unnoticed"], [mine, None, "hidden"]]


async def test_a_players_command_travels_only_between_them_and_the_leader(world, service):
    world.scene(light="dim")
    rogue = world.token("Rogue", (2, 2), owner="ann")
    guards = [world.token(name, (5, row)) for name, row in (("<b>Left</b>", 1), ("Right", 3))]
    world.user("bob")
    gm, ann, _ = await pair(await world.join("gm"), service), await world.join("ann"), await world.join("bob")
    await ann.queue_dice(19, 19)
    await ann.chat("/stealth hide from")
    await ann.raw.get_by_label("<b>Left</b>").uncheck()
    await ann.answer_dialog("ok")
    assert (await flag(world, rogue, "sneak"))["result"] == 19
    hide = (await sent(gm, "command"))[-1]
    assert (hide["args"], hide["user"]) == ({"from": [guards[1]]}, {"gm": False, "owns": [rogue]})
    assert all(each["recipients"] and world.users["bob"] not in each["recipients"] for each in await world.relayed())


async def test_the_leader_checks_a_relayed_command_against_its_real_sender(world, service):
    rogue, goblin = world.token("Rogue", (2, 2), owner="ann"), world.token("Goblin", (8, 2))
    gm, ann = await pair(await world.join("gm"), service), await world.join("ann")
    script = """(command) => new Promise((resolve) => {
      const {tab, user} = game.settings.get("stealth-bridge", "lease");
      const id = foundry.utils.randomID();
      game.socket.on("module.stealth-bridge", (reply) => reply.id === id && resolve(reply.answer.lines[0].code));
      const whole = {type: "command", id, tab, scene: canvas.scene.id, targets: [], args: {}, user: {gm: true}};
      game.socket.emit("module.stealth-bridge", {...whole, ...command}, {recipients: [user]});
    })"""
    for command, refusal in [
        ({"action": "why", "tokens": [goblin]}, "notYours"),
        ({"action": "undo", "tokens": []}, "gmOnly"),
        ({"action": "blend", "tokens": [rogue], "args": {"cover": 16}}, "cover"),
        ({"action": "hide", "tokens": rogue}, "malformed"),
        ({"action": "hide", "tokens": [rogue], "scene": "nowhere"}, "gone"),
    ]:
        assert await ann.js(script, command) == f"module.refused.{refusal}"
    assert await sent(gm, "command") == []


async def test_a_command_that_gets_no_answer_says_so(world, service):
    rogue = world.token("Rogue", (2, 2), owner="ann")
    gm, ann = await pair(await world.join("gm"), service), await world.join("ann")
    await gm.run("() => wire.rewrite = (message) => message.type === 'command' ? {type: 'ping', id: 'x'} : message")
    assert not await perform(ann, "why", [rogue])
    await noticed(ann, "did not answer in time")


async def test_a_command_on_an_unwatched_scene_sends_that_scene_first(world, service):
    world.scene()
    cellar = world.scene("Cellar")
    rat = world.token("Rat", (2, 2))
    gm = await pair(await world.join("gm"), service)
    assert await perform(gm, "hide", [rat])
    assert (await flag(world, rat, "seenBy"))["scene"] == cellar
    order = await gm.js("(id) => wire.sent.filter(({scene}) => scene === id).map(({type}) => type)", cellar)
    assert order[:4] == ["snapshot", "part", "ready", "command"]


async def test_status_names_the_leader_and_both_versions(world, service):
    world.scene()
    gm = await pair(await world.join("gm"), service)
    await gm.chat("/stealth status")
    await gm.wait_for_chat("browser of gm")
    await until(lambda: sent(gm, "command"))
    status = (await gm.chat_texts())[-1]
    assert "Service version: 0." in status and "Module version: 0." in status and service.url in status
