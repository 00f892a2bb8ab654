"""A player's map follows from what the character knows, and from nothing else."""

import random
from dataclasses import replace

import pytest

from rules.geometry.parts import Door
from rules.model.memory import Spot
from rules.model.scene import Alertness, Sneak, State
from rules.sets import RULE_SETS
from tests.rules.heat.yards import BOUNDS, HEIGHT, WIDTH, needs, yard
from tests.rules.playing import Play, changed, codes, creature, door, guard, lamp, rogue, wall


def own_map(play, to=None):
    return play.player("heat", "rogue", to=to).answer


@pytest.mark.parametrize("seed", range(15))
def test_it_depends_on_no_unfound_creature_and_on_nobodys_perception_or_alertness(seed):
    play, dice = yard(seed, sorted(RULE_SETS)[seed % len(RULE_SETS)]), random.Random(seed)
    spaces = own_map(play).data["spaces"]
    to = Spot(*dice.choice(spaces)[:2]) if spaces else None
    before = own_map(play, to)

    for number in range(5):
        at = dice.randrange(WIDTH) + 0.5, dice.randrange(HEIGHT) + 0.5
        play.apply(creature(f"lurker{number}", *at, sneak=Sneak(result=99), pins={"rogue": State.UNDETECTED}, cover=16))
    for token in [token for token in play.scene.tokens.values() if token.id.startswith("guard")]:
        sheet = {"wis": 9, "perception_dc": 30, "keen": ["smell"], "senses": {"truesight": 120, "tremorsense": 60}}
        play.apply(changed(token, alertness=dice.choice(list(Alertness)), busy=dice.random() < 0.5, **sheet))
    play.set("rogue", pins={"guard0": State.OBSERVED})
    assert own_map(play, to) == before


def test_a_closed_secret_door_is_a_wall_to_ears_and_to_feet():
    def answer(**kind):
        things = rogue(3.5, 4.5), guard(5.5, 0.5), wall(4, -1, 4, 3, "wall", **kind)
        return own_map(Play(*things, light="dim", bounds=BOUNDS), Spot(350, 50))

    assert answer(door=Door.SECRET) == answer() != answer(door=Door.PLAIN)


@pytest.mark.parametrize("rules", ["homebrew", "dnd5e-2014", "pf2e"])
def test_it_has_three_grades_and_only_the_spaces_in_sight(rules):
    things = rogue(3.5, 7.5), guard(10.5, 0.5), lamp(8.5, 2.5, bright=5), wall(2, -1, 2, 9), wall(4, -1, 4, 2)
    data = own_map(Play(*things, rules=rules, light="dim", bounds=BOUNDS)).data
    spaces = needs(data)
    assert (spaces[8.5, 2.5], spaces[6.5, 6.5], spaces[3.5, 0.5]) == ("exposed", "covered", "clear")
    assert not [x for x, _ in spaces if x < 2]
    assert data.keys() == {"size", "shape", "partial", "scale", "spaces", "route"}


def test_an_enemy_that_is_only_heard_is_not_on_it():
    play = Play(rogue(0.5, 0.5), guard(3.5, 0.5, conditions=["invisible"]), bounds=BOUNDS)
    assert set(needs(own_map(play).data).values()) == {"clear"}


def test_a_route_never_leaves_the_spaces_in_sight():
    play = Play(rogue(0.5, 0.5), door(3, -1, 3, 9), bounds=BOUNDS)
    assert codes(own_map(play, Spot(550, 50))) == ["map.no-route"]
    play.swing()
    assert own_map(play, Spot(550, 50)).data["route"]["need"] == "clear"


def test_an_unfound_creatures_torch_is_not_on_it():
    play = Play(rogue(0.5, 0.5), guard(3.5, 0.5), light="dim", bounds=BOUNDS)
    before = own_map(play)
    bearer = creature("bearer", 8.5, 6.5, sneak=Sneak(result=99), glow=lamp(0, 0, bright=10).glow)
    play.apply(replace(bearer, pins={"rogue": State.UNNOTICED}))
    assert own_map(play) == before


def test_a_player_gets_no_map_of_an_npc():
    assert codes(Play(rogue(0, 0), guard(3, 0)).player("heat", "guard").answer) == ["refusal.not-yours"]
