"""Two nights of one heist under the homebrew, played through chat, HUD and cards."""

from tests.browser.harness import MODULE_ID, dnd5e, until
from tests.browser.linking import noticed, pair, reach

GUARD = dnd5e(wis=10, perception=1)  # passive 12
CROWD = [(column, row) for column in (3, 4, 5) for row in (19, 21)]


class Heist:
    """A dark corridor runs past the door of a guard room. To the south lie a lit market and a dark kennel."""

    def __init__(self, world):
        self.world = world
        world.scene(size=(40, 26), light="dark")
        world.wall((0, 4), (8, 4))
        self.door = world.door((8, 4), (9, 4), state="open")
        world.wall((9, 4), (40, 4))
        world.wall((0, 14), (40, 14))
        self.lamp = world.light((8, 2), bright=30, dim=30, hidden=True)
        world.wall((16, 14), (16, 26))
        world.light((6, 20), bright=40, dim=40)
        clue = {"focus": "doors", "text": "A draught <b>stirs</b> the dust.", "dc": 14}
        world.wall((30, 14), (30, 20))
        self.secret_door = world.door((30, 20), (30, 21), secret=True, stealth={"clue": clue})
        world.wall((30, 21), (30, 26))

        tools = {"name": "Thieves' Tools", "type": "tool"}
        self.rogue = world.token("Rogue", (8, 6), owner="ann", vision=60, items=[tools], system=dnd5e(dex=14))
        ranger = dnd5e(wis=14, perception=1, darkvision=60)  # passive 14
        self.ranger = world.token("Ranger", (36, 2), owner="bob", vision=60, system=ranger)
        self.guards = [world.token(name, at, system=GUARD) for name, at in (("Otto", (8, 1)), ("Karl", (8, 2)))]
        self.crowd = [world.token("Shopper", at, disposition=0) for at in CROWD]
        nose = {"name": "Keen Hearing and Smell", "type": "feat"}
        self.dog = world.token("Mastiff", (26, 20), system=dnd5e(wis=12, perception=1), items=[nose])

    async def open(self, service):
        self.gm, self.ann, self.bob = [await self.world.join(user) for user in ("gm", "ann", "bob")]
        await pair(self.gm, service)
        await self.ann.select(self.rogue)

    async def flags(self):
        return await self.world.flags(self.rogue)

    async def enemies(self):
        """The states of the guards and the dog, once the rogue's verdict is on its present sneak and place."""
        await self.quiet()
        states = (await self.flags())["seenBy"]["states"]
        return [states.get(token, "unnoticed") for token in (*self.guards, self.dog)]

    async def quiet(self):
        await self.world.settle()
        before = None
        while before != (before := len(await self.world.writes())):
            await self.gm.js(
                """async () => {
                  const {askService} = await import(
                    foundry.utils.getRoute("modules/stealth-bridge/scripts/actions/relay.mjs"));
                  await askService("status", {scene: canvas.scene, tokens: [], targets: [], args: {}});
                }"""
            )
            await self.world.settle()

    async def sneak(self, **expected):
        async def holds():
            sneak = (await self.flags()).get("sneak")
            return sneak is not None and all(sneak.get(key) == value for key, value in expected.items())

        await until(holds, f"a sneak with {expected}")

    async def cards(self, text):
        await self.quiet()
        return sum(text in card for card in await self.gm.chat_texts())

    async def place(self, token, square):
        await self.gm.move(token, [square], action="displace")

    async def where(self, token):
        stored = await self.world.stored(token)
        return stored["x"] / 100, stored["y"] / 100


async def test_a_whole_heist(world, service):
    heist = Heist(world)
    await heist.open(service)
    gm, ann, bob, rogue = heist.gm, heist.ann, heist.bob, heist.rogue
    met, unaware = ["undetected", "undetected", "unnoticed"], "unnoticed"

    # The guards hear the rogue in the dark, and it hears them: one die, 13 + 2 against their 12.
    await ann.queue_dice(13)
    await ann.chat("/stealth hide")
    await heist.sneak(result=15)
    assert await heist.enemies() == met

    # The doorway is lit, but its light is dim: the rogue crosses it unseen, and needs no new check.
    await ann.move(rogue, [(5, 6)])
    await gm.update(heist.lamp, {"hidden": False, "config.bright": 5})
    await ann.move(rogue, [(11, 6)])
    assert await heist.enemies() == met
    assert await heist.cards("new Stealth check") == 0

    # In bright light the same crossing gives it away, though it ends in the dark.
    await gm.update(heist.lamp, {"config.bright": 30})
    await ann.move(rogue, [(5, 6)])
    await gm.wait_for_chat("Rogue is found by")
    assert await heist.cards("at space 2") == 1  # the cone of light is 2.7 spaces wide there
    assert [(await world.flags(guard))["alertness"] for guard in heist.guards] == ["high", "high"]
    await gm.click_card("Move Rogue back there")
    await until(lambda: _is_at(heist, rogue, (9, 6)), "the rogue to be set back")
    assert await heist.enemies() == ["observed", "observed", unaware]

    # It slips into the dark and hides again. Dash excuses a long run through the light behind the closed door.
    await ann.move(rogue, [(6, 6)])
    await gm.set_door(heist.door, "closed")
    await ann.queue_dice(13)
    earlier = (await heist.flags())["sneak"]["id"]
    await ann.chat("/stealth hide")
    await until(lambda: _has_new_sneak(heist, earlier), "a new sneak")
    await gm.update(heist.lamp, {"y": 650})
    asked = await heist.cards("new Stealth check")
    await ann.chat("/stealth dash")
    await until(lambda: _flag(heist, "dashing"), "Dash")
    await ann.move(rogue, [(10, 6), (8, 6)])
    assert await heist.cards("new Stealth check") == asked
    assert "dashing" not in await heist.flags()

    # Picking a lock within the guards' hearing lets the GM ask for a new check, whose result replaces the old.
    await ann.run("(id) => standin.find(id).actor.rollToolCheck({tool: 'thief'}, {configure: false})", rogue)
    await gm.wait_for_chat("Rogue handles an object")
    await gm.queue_dice(16)
    await gm.click_card("Roll Stealth for Rogue")
    await heist.sneak(result=18)

    # In the market it blends into a crowd, 16 against a guard's 12, and keeps that as the crowd moves on.
    otto, karl = heist.guards
    await heist.place(rogue, (4, 20))
    await ann.chat("/stealth blend")
    await heist.sneak(result=None)
    await heist.place(otto, (0, 20))
    for shopper, (column, row) in zip(heist.crowd, CROWD, strict=True):
        await gm.move(shopper, [(column + 4, row)], wait=False)
    assert await heist.enemies() == [unaware] * 3
    asked = await heist.cards("new Stealth check")
    await ann.move(rogue, [(8, 20)])
    assert await heist.enemies() == [unaware] * 3
    assert await heist.cards("new Stealth check") == asked

    # Watched from both sides it has 11, and both find it. The GM takes that back; with breath held it has 13.
    await heist.place(karl, (12, 20))
    assert await heist.enemies() == ["observed", "observed", unaware]
    await gm.chat("/stealth undo")
    await until(lambda: _is_at(heist, karl, (8, 2)), "the guard to be back")
    hud = await ann.open_hud(rogue)
    await hud.get_by_label("breath").click()
    await heist.sneak(holdingBreath=True)
    await heist.place(karl, (12, 20))
    assert await heist.enemies() == [unaware] * 3
    await gm.select(rogue)
    await gm.chat("/stealth why")
    await gm.wait_for_chat("Stealth 13 (crowd 16, holding breath +2, watched from both sides −5)")

    # Rolled 18 in the dark is no match for a mastiff's 13 + 5 + 3.
    await heist.place(rogue, (18, 20))
    await ann.queue_dice(16, 16)
    await ann.chat("/stealth hide")
    await heist.sneak(result=18)
    await ann.move(rogue, [(22, 20)])
    assert (await heist.enemies())[2] == "hidden"
    await gm.wait_for_chat("Mastiff (senses it, Perception 21 against 18)")

    # The ranger looks for hidden doors. Walking past twice gives one notice, and the GM's buttons reveal the door.
    await bob.chat("/stealth vigilant hidden doors")
    await gm.wait_for_chat("Focus: hidden doors")
    await heist.place(heist.ranger, (33, 16))
    await bob.move(heist.ranger, [(33, 24), (33, 16)])
    assert await heist.cards("comes upon a clue") == 1
    await gm.click_card("Tell Ranger the clue")
    await bob.wait_for_chat("A draught <b>stirs</b> the dust.")
    assert not await _is_plain_door(heist)
    await gm.click_card("Make the door an ordinary one")
    await until(lambda: _is_plain_door(heist), "the door to be an ordinary one")

    for card in await ann.chat_texts() + await bob.chat_texts():
        assert not any(secret in card for secret in ("found by", "Perception 12", "Perception 21", "new Stealth check"))


async def test_the_second_night_has_a_patrol_a_stone_a_trap_and_a_body(world, service):
    world.setting(f"{MODULE_ID}.rulings", {"stopWhenFound": True})
    heist = Heist(world)
    world.region((20, 6), (1, 1), name="Pit", stealth={"clue": {"dc": 25, "trap": True, "text": "Loose stones"}})
    await heist.open(service)
    gm, ann, bob, rogue, (otto, karl) = heist.gm, heist.ann, heist.bob, heist.rogue, heist.guards

    async def arrives(token, square):
        await until(lambda: _is_at(heist, token, square), f"{token} to be at {square}")

    await gm.set_door(heist.door, "closed")
    await heist.place(rogue, (10, 12))
    await ann.queue_dice(13, 13)
    await ann.chat("/stealth hide")
    await heist.sneak(result=15)

    # Otto's round leads west. He walks it back by his Speed, six spaces, also after the service has been restarted.
    await gm.move(otto, [(0, 1)])
    await gm.select(otto)
    await gm.chat("/stealth patrol keep")
    await gm.wait_for_chat("Otto now has a patrol")
    await service.kill()
    await reach(gm, "down")
    await service.start()
    await reach(gm, "leading")
    await gm.chat("/stealth patrol")
    await arrives(otto, (6, 1))

    # A stone lands 20 ft from Karl, beyond the door. He opens that to look, and Undo takes both back.
    await ann.chat("/stealth throw")
    await noticed(ann, "Click where it should land")
    await ann.click((8, 6))
    await gm.wait_for_chat("Rogue throws something. Heard by: Karl")
    await gm.click_card("Go and look")
    await arrives(karl, (8, 6))
    assert ((await world.stored(heist.door))["ds"], await heist.enemies()) == (1, ["unnoticed"] * 3)
    await gm.click_card("Undo")
    await arrives(karl, (8, 2))
    await gm.wait_for("(id) => standin.find(id).ds === 0", heist.door)

    # The rogue runs over a pit that it has not found. Only the GM hears of it, and puts it back there.
    await ann.move(rogue, [(16, 6), (23, 6)])
    await gm.wait_for_chat("Rogue springs a trap (Pit)")
    await gm.click_card("Move Rogue back there")
    await arrives(rogue, (20, 6))

    # Karl falls in the lamplight. Otto sees him, and raises the alarm.
    await gm.update(heist.lamp, {"hidden": False})
    await gm.set_status(karl, "dead")
    await gm.wait_for_chat("A fallen ally is found: Karl. Seen by: Otto.")
    await gm.click_card("Raise the alarm")
    await until(lambda: _is_alert(heist, otto), "Otto to be alert")

    # The rogue crosses the lit doorway, and by the ruling its move ends where Otto sees it.
    await heist.place(otto, (8, 1))
    await gm.set_door(heist.door, "open")
    await ann.move(rogue, [(2, 6)])
    await gm.wait_for_chat("The move of Rogue stops there")
    await arrives(rogue, (9, 6))
    assert not any("found" in card for card in await ann.chat_texts())
    await gm.click_card("Tell the player of Rogue")
    await ann.wait_for_chat("Rogue has been found by Otto")

    assert await bob.chat_texts() == [each for each in await ann.chat_texts() if "Stealth Check" in each]
    for card in await ann.chat_texts():
        assert not any(secret in card for secret in ("Heard by", "Pit", "Loose stones", "patrol", "Karl", "alarm"))


async def _is_alert(heist, token):
    return (await heist.world.flags(token)).get("alertness") == "high"


async def _is_at(heist, token, square):
    return await heist.where(token) == square


async def _flag(heist, key):
    return (await heist.flags()).get(key)


async def _has_new_sneak(heist, earlier):
    return (await heist.flags())["sneak"]["id"] != earlier


async def _is_plain_door(heist):
    return (await heist.world.stored(heist.secret_door))["door"] == 1
