"""All that the rules know survives in the flags."""

import json
import random
from copy import deepcopy

import pytest

from bridge.live.memory import memory_flag, read_memory
from bridge.net.client import TableClient, linked
from bridge.server import serving
from rules.engine import Engine
from rules.model.events import Removed
from rules.model.memory import Memory, SceneMemory
from tests.bridge.bazaar import token
from tests.rules.pf2e.pathfinder import Encounter, perception, random_encounter, stealth

ROLLS = {"rogue": 20, "goblin": 16, "guard": 1}


def dim_room():
    return {
        "_id": "room",
        "flags": {"stealth-bridge": {"ambient": "dim"}},
        "tokens": [
            token("rogue", 0, 0, 1, stats={"perceptionDc": 15}),
            token("goblin", 4, 0, -1, stats={"perceptionDc": 12, "stealth": 5}),
            token("guard", 4, 3, -1, stats={"perceptionDc": 21}),
        ],
    }


async def test_a_restart_at_any_moment_changes_nothing_and_repeats_no_card(tmp_path):
    async with (
        serving(tmp_path, 0, lambda line: None) as service,
        linked(service.url, "world", code=service.codes.code) as (socket, _),
    ):
        table = TableClient(socket, dim_room(), lambda roll: ROLLS[roll["token"]])
        await table.lead("pf2e")
        for step, on_rogue, on_goblin in [
            (lambda: table.command("hide", "rogue", "goblin"), {}, {}),
            (lambda: table.command("roll-in-secret", *ROLLS), {"guard": "hidden"}, {"rogue": "undetected"}),
            (lambda: table.command("start", *ROLLS), {"guard": "hidden"}, {"rogue": "undetected"}),
            (lambda: table.command("search", "rogue"), {"guard": "hidden"}, {"rogue": "hidden"}),
            (lambda: table.move("rogue", (0, 200)), {"guard": "undetected"}, {"rogue": "hidden"}),
            (lambda: table.command("sneak", "rogue", result=21), {"guard": "undetected"}, {"rogue": "hidden"}),
            (lambda: table.command("speak", "rogue"), {"guard": "hidden", "goblin": "hidden"}, {"rogue": "hidden"}),
        ]:
            await step()
            assert [table.flags(sneak)["seenBy"]["states"] for sneak in ("rogue", "goblin")] == [on_rogue, on_goblin]
            before, heard = deepcopy(table.scene), len(table.received)
            async with (
                serving(tmp_path / str(heard), 0, lambda line: None) as fresh,
                linked(fresh.url, "world", code=fresh.codes.code) as (other, _),
            ):
                restarted = TableClient(other, before, None)
                await restarted.lead("pf2e")
            assert restarted.received == []


def play_anything(play, dice):
    one, other = dice.sample(sorted(play.scene.tokens), 2)
    combat, total = play.scene.combat, dice.randint(0, 30)
    absent = [token for token in play.scene.tokens if not combat or token not in dict(combat.combatants)]
    moves = [
        lambda: play.move(one, (dice.randint(0, 6), dice.randint(0, 6))),
        lambda: play.move(one, (dice.randint(0, 6), dice.randint(0, 6)), teleport=True),
        lambda: play.check(one, dice.choice(["hide", "sneak", "search"]), total, dice.randint(1, 20)),
        lambda: play.deed(one, dice.choice(["attack", "act", "point", "item"]), targets=(other,)),
        lambda: play.initiative(**{one: dice.choice([stealth(total), perception(total), None])}),
        lambda: play.initiative(**{token: stealth(dice.randint(0, 30)) for token in play.scene.tokens}),
        lambda: play.gm(dice.choice(["cover", "speak", "pass", "start", "expose", "undo", "why"]), one, other),
        lambda: play.set(one, conditions=dice.sample(["invisible", "blinded", "deafened", "dead", "prone"], 1)),
        lambda: play.set(one, off_stage=dice.random() < 0.3),
        lambda: play.hide(one, dice.choice([None, total])),
        lambda: absent and play.gather(*absent[: dice.randint(1, 6)]),
        lambda: play.turn(one, (combat.round if combat else 0) + dice.randint(0, 1)),
        lambda: dice.random() < 0.3 and play.apply(Removed("combat", "fight")),
        lambda: dice.random() < 0.2 and len(play.scene.tokens) > 3 and play.apply(Removed("token", one)),
    ]
    dice.choice(moves)()


def through_a_flag(kind, memory):
    return read_memory(kind, json.loads(json.dumps(memory_flag(memory, "owner"))), "owner")


@pytest.mark.parametrize("seed", [*range(8), 32, 41])
def test_in_any_play_the_stored_memory_gives_the_same_verdicts_and_no_card(seed):
    dice = random.Random(seed)
    things, _, light = random_encounter(dice)
    play = Encounter(*things, light=light)
    for _ in range(40):
        play_anything(play, dice)
        memories = {token: through_a_flag(Memory, standing.memory) for token, standing in play.standings.items()}
        scene_memory = through_a_flag(SceneMemory, play.scene_memory)
        outcome = Engine(deepcopy(play.scene), play.engine.rules, play.rulings, memories, scene_memory).start()
        assert outcome.requests == []
        assert {token: each.verdict for token, each in outcome.standings.items()} == {
            token: each.verdict for token, each in play.standings.items()
        }
