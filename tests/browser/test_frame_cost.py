"""What the module asks of Foundry at every frame."""

from tests.browser.harness import MODULE_ID

READS_IN_ONE_PASS = """(id) => {
  const {get} = game.settings;
  let reads = 0;
  game.settings.get = (namespace, key) => (reads += namespace === id, get.call(game.settings, namespace, key));
  canvas.visibility.refresh();
  delete game.settings.get;
  return reads;
}"""


async def test_a_visibility_pass_reads_no_setting_and_still_follows_a_change(world):
    for number in range(5):
        world.token(f"Hero {number}", (number, 0), owner="ann")
    sneak = {"sneak": {"id": "a", "result": 15}}
    goblins = [world.token(f"Goblin {n}", (n % 10, 3 + n // 10), stealth=sneak) for n in range(30)]
    gm, ann = await world.join("gm"), await world.join("ann")
    assert await ann.js(READS_IN_ONE_PASS, MODULE_ID) == 0
    assert not await ann.draws(goblins[0])
    await gm.set_setting(f"{MODULE_ID}.enabled", False)
    await ann.wait_until_drawn(goblins[0])
    assert await ann.js(READS_IN_ONE_PASS, MODULE_ID) == 0
