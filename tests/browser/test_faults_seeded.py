"""Edits and faults in an order that a seed picks, through the shipped module and the real service."""

from random import Random

import pytest

from tests.browser.faults import COPY, Yard, sneak
from tests.browser.harness import MODULE_ID, until
from tests.simulation.seeds import seeds

# Also after a reload, so that the link can always be cut.
KEEP_SOCKET = """globalThis.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    if (url.endsWith("/link")) globalThis.linkSocket = this;
  }
}"""


class Night:
    def __init__(self, seed, yard):
        self.dice, self.yard, self.world = Random(seed), yard, yard.world
        self.searches, self.hides = 0, 0
        self.unfindable = [yard.ghost]
        self.is_service_up = True
        self.log = []

    async def open(self):
        self.world.user("deputy", role=4)
        self.gm, self.ann = await self.yard.open()
        await self.gm.raw.context.add_init_script(KEEP_SOCKET)
        await self.gm.run("() => globalThis.linkSocket = wire.socket")
        # The deputy, who has no service, does the GM's edits, so that a held write of the leader's blocks none.
        self.deputy = await self.world.join("deputy")

    async def play(self, rounds):
        edits = [self.search, self.search, self.move, self.move, self.hide, self.copy, self.scribble]
        faults = [self.kill_or_start, self.cut_link, self.reload, self.hand_over, self.reject, self.hold]
        for _ in range(rounds):
            for step in self.dice.sample([*self.dice.choices(edits, k=3), self.dice.choice(faults)], 4):
                self.log.append(step.__name__)
                await step()
        await self.world.release_writes()
        if not self.is_service_up:
            await self.kill_or_start()

    async def search(self):
        self.searches += 1
        await self.yard.search(self.dice.choice([5, 20]))

    async def move(self):
        """Each keeps to a row of its own, since running into a sneak would find it."""
        token, row = self.dice.choice([(self.yard.hero, 0), (self.yard.goblin, 3), (self.yard.ghost, 5)])
        await self.deputy.move(token, [(self.dice.randrange(2, 5), row)], action="displace", wait=False)

    async def hide(self):
        self.hides += 1
        await self.yard.set_flags(self.deputy, self.yard.goblin, **sneak(f"hide{self.hides}", 15))

    async def copy(self):
        """With the goblin's verdicts and memory, but a result that nobody can beat."""
        flags = await self.world.flags(self.yard.goblin)
        flags["sneak"]["result"] = 40
        place = {"x": 100 * len(self.unfindable), "y": 900, "flags": {MODULE_ID: flags}}
        self.unfindable.append(await self.deputy.js(COPY, self.yard.goblin, self.yard.scene, place, {}))

    async def scribble(self):
        key = self.dice.choice(["seenBy", "memory", "hints", "pins", "deeds"])
        await self.yard.set_flags(self.deputy, self.yard.ghost, **{key: self.dice.choice(["text", 7, [], {"v": 1}])})

    async def kill_or_start(self):
        await (self.yard.service.kill() if self.is_service_up else self.yard.service.start())
        self.is_service_up = not self.is_service_up

    async def cut_link(self):
        await self.gm.run("() => globalThis.linkSocket?.close()")

    async def reload(self):
        await self.world.release_writes()
        await self.gm.reload()

    async def hand_over(self):
        await self.world.release_writes()
        leaving, self.gm = self.gm, await self.world.join("gm")
        await leaving.close()

    async def reject(self):
        await self.world.reject_writes(type="Token", user="gm")

    async def hold(self):
        await self.world.release_writes()
        await self.world.hold_writes(type="Token", user="gm")


@pytest.mark.parametrize("seed", seeds(1))
async def test_after_any_faults_each_search_counted_once_and_no_unfound_token_was_drawn(make_world, service, seed):
    world = make_world(generation=13 + seed % 2)
    world.expect_error("rejected the write")
    yard = Yard(world, service)
    night = Night(seed, yard)
    await night.open()
    await night.play(rounds=6)
    print(night.log)
    await yard.comes_to_rest(night.gm)

    async def searches_told():
        return await yard.cards("card.search-finds") + await yard.cards("card.search-fails")

    async def all_told():
        return await searches_told() >= night.searches

    await until(all_told, patience=60)
    assert await searches_told() == night.searches
    assert (await world.flags(yard.goblin))["sneak"]["id"] == (f"hide{night.hides}" if night.hides else "goblin")
    await yard.never_showed(*night.unfindable)
