"""A small yard for the fault tests, and what must hold in it after any fault."""

import json

from bridge.live.world import World
from tests.browser.harness import MODULE_ID, until
from tests.browser.linking import pair
from tests.simulation.module import tell

# None while requests are owed: what they change has yet to be judged.
SNAPSHOT = """async (id) => {
  const load = (name) => import(foundry.utils.getRoute(`modules/stealth-bridge/scripts/${name}.mjs`));
  const loaded = await Promise.all(["link/report/feed", "link/batches", "link/outbox"].map(load));
  const [{Feed}, {isApplying}, {leftover}] = loaded;
  await game.socket.emitWithAck("getJoinData"); // other pages' writes arrive before its answer
  const [scene, messages] = [game.scenes.get(id), []];
  if (isApplying() || leftover(scene)) return null;
  const feed = new Feed(scene, {send: (message) => messages.push(message), ask: async () => null});
  await feed.ask({type: "ping"});
  return messages;
}"""
LEAD = {"type": "lead", "accepts": ["partial-writes"]}
COPY = """async (id, sceneId, changes, options) => {
  const data = {...standin.find(id).toObject(), ...changes};
  return (await game.scenes.get(sceneId).createEmbeddedDocuments("Token", [data], options))[0].id;
}"""


def sneak(id, result):
    return {"sneak": {"id": id, "result": result}}


class Yard:
    """Dim and open, so Ann (passive Perception 10) sees every square, and finds a sneak only by its numbers.

    The goblin's 15 takes a search to find. The ghost's 40 cannot be found at all.
    """

    def __init__(self, world, service):
        self.world, self.service = world, service
        self.scene = world.scene("Yard", light="dim")
        self.hero = world.token("Ann", (2, 2), owner="ann")
        self.goblin = world.token("Goblin", (5, 2), stealth=sneak("goblin", 15))
        self.ghost = world.token("Ghost", (5, 5), stealth=sneak("ghost", 40))

    async def open(self):
        self.gm, self.ann = await pair(await self.world.join("gm"), self.service), await self.world.join("ann")
        await self.comes_to_rest(self.gm)
        return self.gm, self.ann

    async def set_flags(self, page, token, **values):
        script = """async (id, values) => {
          const {replaceFlags} = await import(foundry.utils.getRoute("modules/stealth-bridge/scripts/core/flags.mjs"));
          await standin.find(id).update(replaceFlags(values));
        }"""
        await page.run(script, token, values)

    async def search(self, total):
        """Stores what Ann's page stores after a Perception roll."""
        await self.do(self.ann, self.hero, kind="search", total=total)

    async def do(self, page, token, **deed):
        script = (
            "(id, deed) => standin.find(id).update({[`flags.stealth-bridge.deeds.${foundry.utils.randomID()}`]: deed})"
        )
        await page.run(script, token, deed)

    async def cards(self, code):
        """How many lines with this code the chat log holds."""
        messages = (await self.world.stored())["messages"]
        cards = [message["flags"].get(MODULE_ID, {}).get("card", {}) for message in messages]
        return sum(line["code"] == code for card in cards for line in card.get("lines", ()))

    async def card_arrives(self, code, count=1):
        async def arrived():
            return await self.cards(code) >= count

        await until(arrived, f"{count} of {code}")

    async def comes_to_rest(self, page, scene=None):
        """Until a fresh service, given a fresh snapshot from this page, has nothing to write, and no card is owed."""
        verdicts = []

        async def is_at_rest():
            if not (messages := await page.js(SNAPSHOT, scene or self.scene)):
                return False
            assert messages[-1]["type"] == "ready"
            fresh = World()
            said = [reply for message in [LEAD, *messages] for reply in tell(fresh, json.dumps(message))]
            assert "internal-error" not in str(said)
            verdicts[:] = [reply for reply in said if reply["type"] == "verdicts"]
            return not verdicts

        try:
            await until(is_at_rest, "a fresh snapshot to cause no write", patience=60)
        except AssertionError as error:
            raise AssertionError(f"{error}: {verdicts}") from None

    async def goblin_is_found_once(self, page):
        """By one search, and Ann has never seen anything of the ghost."""
        await self.comes_to_rest(page)
        await self.ann.wait_until_drawn(self.goblin)
        await self.card_arrives("card.search-finds")
        assert [await self.cards(f"card.{each}") for each in ("found", "search-finds", "search-fails")] == [1, 1, 0]
        await self.never_showed(self.ghost)

    async def never_showed(self, *tokens):
        for token in tokens:
            assert await self.ann.sightings(token) == []
