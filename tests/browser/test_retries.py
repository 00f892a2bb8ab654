"""What Foundry rejects is tried again, once in effect; what it keeps rejecting is told to the GM."""

from tests.browser.harness import MODULE_ID, until
from tests.browser.linking import noticed, pair
from tests.browser.test_link import apply, warnings_of

IDLE = """async () => {
  const {isApplying} = await import(foundry.utils.getRoute("modules/stealth-bridge/scripts/link/batches.mjs"));
  return !isApplying();
}"""
VETOES = ["preCreateChatMessage", "preUpdateToken", "preUpdateWall", "preCreateActiveEffect", "preCreateCombat"]


def card(word, **to):
    return {"kind": "card", "lines": [{"code": "module.failed", "args": {"message": word}}], "buttons": [], **to}


async def test_every_kind_of_request_is_tried_again_and_then_told(world, service):
    world.expect_error("rejected the write")
    scene, rogue, goblin = world.scene(), world.token("Rogue", (2, 2), owner="ann"), world.token("Goblin", (8, 8))
    door, other_door = (world.door((x, 0), (x, 6), secret=True) for x in (4, 12))
    gm = await pair(await world.join("gm"), service)
    batches = iter(range(900, 999))

    async def ask(*requests):
        await apply(gm, scene, next(batches), requests=requests)
        await until(lambda: gm.js(IDLE))

    async def twice_rejected(type, *requests):
        await world.reject_writes(2, type=type)
        await ask(*requests)

    async def undone():
        return [text for text in await warnings_of(gm) if "kept refusing" in text]

    def move(x):
        return {"kind": "move", "token": rogue, "to": {"x": x, "y": 200, "elevation": 0}}

    roll = {"kind": "roll", "token": rogue, "check": "stealth", "secret": False, "sneak": {}}
    tracker = {"kind": "tracker", "step": "start", "initiatives": {goblin: 12}}

    await twice_rejected("ChatMessage", card("first"), card("second"))
    assert [text.split()[-1] for text in await gm.chat_texts() if "first" in text or "second" in text] == [
        "first",
        "second",
    ]
    await twice_rejected("Token", move(600))
    assert (await world.stored(rogue))["x"] == 600
    await twice_rejected("Wall", {"kind": "door", "wall": door})
    assert (await world.stored(door))["door"] == 1
    await twice_rejected("ActiveEffect", {"kind": "status", "token": goblin, "status": "surprised"})
    assert await gm.js("(id) => standin.find(id).actor.effects.size", goblin) == 1

    await gm.queue_dice(17, 3, 3)
    await twice_rejected("Token", roll)
    assert (await world.flags(rogue))["sneak"]["result"] == 17, "the dice that were shown count"
    await gm.wait_for_chat("Now sneaking")  # or the service's card would use up the next rejections
    await gm.run("() => standin.queuedDice.length = 0")
    await gm.queue_dice(1, 2, 19)
    await twice_rejected("ChatMessage", roll)
    assert (await world.flags(rogue))["sneak"]["result"] == 19
    assert await gm.js("game.messages.filter(({rolls}) => rolls.length).map(({rolls}) => rolls[0].total)") == [17, 19]
    await gm.wait_for("game.messages.filter(({content}) => content.includes('Now sneaking')).length === 2")

    await twice_rejected("Combatant", tracker)
    [combat] = (await world.stored())["combats"]
    assert (combat["round"], [row["initiative"] for row in combat["combatants"]]) == (1, [12])
    await gm.run("() => game.combat.delete()")
    assert await undone() == []

    await world.reject_writes(4, type="ChatMessage")
    await ask(card("<b>lost</b>", token=rogue), card("next"))
    await gm.wait_for_chat("next")
    [told] = await undone()
    assert "player of Rogue" in told and "<b>lost</b>" in told and "rejected the write" in told

    veto = """(hooks, id) => hooks.forEach((hook) => Hooks.on(hook, (...args) => Boolean(args.at(-2)[id]?.mark)))"""
    await gm.run(veto, VETOES, MODULE_ID)
    status = {"kind": "status", "token": goblin, "status": "prone"}
    await ask(move(900), roll | {"secret": True}, {"kind": "door", "wall": other_door}, status, tracker, card("unsent"))
    await noticed(gm, "Rogue was not set back")
    told = next(text for text in await undone() if "set back" in text)
    for words in ("kept for Rogue", "still secret", "“prone”", "combat tracker", "another module", "1 more failure."):
        assert words in told
