"""What a player can send from the browser's console gives them nothing that a command would not."""

import json

from tests.browser.faults import Yard
from tests.browser.harness import MODULE_ID
from tests.browser.linking import perform, sent, state_of

EMIT = """(messages) => {
  const {tab} = game.settings.get("stealth-bridge", "lease");
  for (const message of messages) {
    game.socket.emit("module.stealth-bridge", message?.type ? {tab, ...message} : message);
  }
}"""
GM_ACTIONS = ["undo", "alarm", "standdown", "pin", "set-back", "ambient", "lines", "listen", "hint", "clue", "surprise"]
MARKUP = "<img src=x onerror=alert(1)>[[/r 1d6]]{name}"


async def test_forged_messages_run_no_gm_command_and_act_for_no_other_token(world, service):
    yard = Yard(world, service)
    other = world.token("Bob", (2, 4), owner="bob")
    gm, ann = await yard.open()
    await ann.run("""() => {
      globalThis.answers = [];
      game.socket.on("module.stealth-bridge", ({type, answer}) => type === "answer" && answers.push(answer));
    }""")
    await yard.card_arrives("card.hid")
    before = await world.stored()
    args = {"state": "observed", "light": "bright", "to": [0, 0, 0, None], "result": 99, "gm": True}
    claims = {"user": {"gm": True, "owns": [other, yard.ghost]}, "sender": gm.user, "userId": gm.user}
    base = {"type": "command", "id": "x", "scene": yard.scene, "targets": [yard.ghost], "args": args, **claims}
    commands = [
        *(base | {"action": action, "tokens": [yard.hero]} for action in [*GM_ACTIONS, "constructor", "__proto__"]),
        *(
            base | {"action": action, "tokens": tokens}
            for action in ("hide", "search", "why", "reveal", "point", "recheck")
            for tokens in ([other], [yard.hero, yard.ghost])
        ),
    ]
    write = {"token": yard.ghost, "flags": {"sneak": None}}
    others = [
        *(None, 7, "command", []),
        {"type": "verdicts", "scene": yard.scene, "batch": 1, "writes": [write]},
        {"type": "lease-query"},
        {"type": "lease-alive"},
        {"type": "viewing", "scene": {"id": 1}},
    ]
    await ann.run(EMIT, others + commands)
    await ann.wait_for("(count) => answers.length === count", len(commands))
    answers = await ann.js("answers")
    assert not [answer for answer in answers if answer["ok"] or answer.get("rolls")]
    assert "Ghost" not in json.dumps(answers)
    assert all(each["user"] == {"gm": False, "owns": [yard.hero]} for each in await sent(gm, "command"))
    assert await world.stored() == before
    assert await state_of(gm) == "leading"


async def test_a_player_cannot_answer_in_the_leaders_place(world, service):
    yard = Yard(world, service)
    other = world.token("Bob", (2, 4), owner="bob")
    gm, ann = await yard.open()
    bob = await world.join("bob")
    await gm.run(
        "() => wire.rewrite = (message) => message.type === 'command' ? (wire.late = message, {type: 'ping'}) : message"
    )
    await bob.select(other)
    # However slow the machine, Bob's page goes on waiting for its answer.
    await bob.run("() => setTimeout = ((real) => (run, ms) => ms >= 10_000 ? 0 : real(run, ms))(setTimeout)")
    await bob.chat("/stealth why")
    await gm.wait_for("wire.late")
    [command] = [each["data"] for each in await world.relayed() if each["data"]["type"] == "command"]
    roll = {"token": other, "check": None, "total": 1, "secret": False, "sneak": {}}
    await ann.run(EMIT, [{"type": "answer", "id": command["id"], "answer": {"ok": True, "rolls": [roll]}}])
    await world.settle()
    await gm.run("() => (wire.rewrite = (message) => message, wire.socket.send(JSON.stringify(wire.late)))")
    await bob.wait_for_chat("not sneaking")
    assert "sneak" not in await world.flags(other)


async def test_a_forged_card_does_nothing_for_its_author_or_for_a_gm_who_clicks_it(world, service):
    world.expect_error("lacks permission")
    yard = Yard(world, service)
    gm, ann = await yard.open()
    label = {"code": "module.save"}
    card = {"v": 1, "scene": yard.scene, "buttons": [{"label": label, "action": "reveal", "tokens": [yard.ghost]}]}
    lookalike = '<div class="stealth-bridge-card"><button data-stealth-action="reveal">Lookalike</button></div>'
    message = {"content": lookalike, "flags": {MODULE_ID: {"card": card}}}
    await ann.run("(data) => ChatMessage.create(data)", message)
    assert not await ann.js("(data) => ChatMessage.create(data).catch(() => null)", message | {"author": gm.user})
    await gm.click_card("Lookalike")
    await ann.click_card("Save")
    await ann.wait_for("standin.notifications.some(({text}) => text.includes('your own tokens'))")
    await world.settle()
    assert "sneak" in await world.flags(yard.ghost)


async def test_names_a_focus_and_a_clue_stay_text_from_the_service_to_every_page(world, service):
    yard = Yard(world, service)
    world.tile((3, 2), stealth={"clue": {"focus": f"focus{MARKUP}", "text": f"clue{MARKUP}"}})
    gm, ann = await yard.open()
    await gm.update(yard.hero, {"name": f"hero{MARKUP}"})
    await gm.update(yard.goblin, {"name": f"goblin{MARKUP}"})
    assert await perform(ann, "vigilant", [yard.hero], focus=f"focus{MARKUP}")
    for text in ("hero", "focus", "clue"):
        await gm.wait_for_chat(text + MARKUP)
    await gm.raw.locator("button[data-stealth-action=clue]").last.click()
    await ann.wait_for_chat(f"clue{MARKUP}")
    await yard.search(20)
    await ann.wait_for_chat(f"goblin{MARKUP}")
    assert await perform(gm, "reveal", [yard.goblin])
    assert any("goblin<img" in each["text"] for each in await gm.notifications())
    assert [await page.raw.locator("img[src=x]").count() for page in (gm, ann)] == [0, 0]
    contents = "".join(message["content"] for message in (await world.stored())["messages"])
    assert "<img" not in contents and "[[" not in contents
