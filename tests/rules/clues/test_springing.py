"""Stepping into traps."""

from dataclasses import replace
from random import Random

import pytest

from rules.geometry.parts import Barrier, Outline, Restriction, Surface
from rules.model.scene import Clue, Sneak
from tests.rules.clues.dungeon import RULES, finds, hazard, marks, on_level, pit, rolls, springs
from tests.rules.playing import FOOT, Play, buttons, card, codes, goblin, guard, hero, text, wall, zone

WIRE = wall(2.7, -0.5, 2.7, 0.5, clue=Clue("", "", 15, True, 1), barrier=Barrier(Restriction.NONE))
TRAPS = {
    "region": pit(3, 0),
    "tile": pit(3, 0, lies_at=0),
    "wire": WIRE,
    "hidden hazard": hazard(3, 0, rank_to_find=1),
    "sneaking hazard": hazard(3, 0, rank_to_find=1, off_stage=False, sneak=Sneak("set", 30, cover=16)),
}


def box(left, top, right, bottom):
    return (Outline(((left, top), (right, top), (right, bottom), (left, bottom))),)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("trap", TRAPS)
def test_crossing_an_unfound_trap_tells_the_gm_once_who_can_put_the_token_back(rules, trap):
    play = Play(hero("ann", 0, 0), hero("bob", 1, 0), TRAPS[trap], rules=rules, light="dark")
    assert not play.move("bob", (1, 1), (6, 1)).requests
    outcome = play.move("ann", (8, 0))
    assert (codes(card(outcome)), len(outcome.requests), play.place("ann")) == (["clues.card.sprung"], 1, (8, 0))
    assert not springs(play.press(card(outcome), "set-back")) and play.place("ann") == (3, 0)
    assert not springs(play.move("ann", (0, 0), (8, 0))) and not springs(play.move("bob", (6, 0), (1, 0)))


@pytest.mark.parametrize("trap", TRAPS)
@pytest.mark.parametrize(
    "traits",
    [
        {"conditions": ["flying"]},
        {"conditions": ["burrowing"]},
        {"z": 10 * FOOT},
        {"off_stage": True},
        {"is_player_character": False},
    ],
)
def test_only_a_player_character_on_the_ground_springs_it(trap, traits):
    assert not springs(Play(hero("ann", 0, 0, **traits), TRAPS[trap]).move("ann", (8, 0)))


UPPER_FLOOR = zone(-9, -9, 9, 9, "floor")
UPPER_FLOOR = replace(UPPER_FLOOR, area=replace(UPPER_FLOOR.area, surfaces=(Surface(400),)))


@pytest.mark.parametrize(
    ("things", "where", "is_sprung"),
    [
        ([pit(3, 0, bottom=400, top=600)], {"z": 400}, True),
        ([pit(3, 0, bottom=400, top=600)], {"z": 0}, False),
        ([pit(3, 0, bottom=0, top=400), UPPER_FLOOR], {"z": 400}, False),
        ([pit(3, 0), UPPER_FLOOR], {"z": 400}, True),
        ([pit(3, 0, lies_at=400)], {"z": 0}, False),
        ([pit(3, 0, lies_at=400)], {"z": 400}, True),
        ([hazard(3, 0, z=400)], {"z": 0}, False),
    ],
)
def test_it_must_be_at_the_traps_elevation(things, where, is_sprung):
    assert springs(Play(hero("ann", 0, 0, **where), *things).move("ann", (8, 0))) == is_sprung


@pytest.mark.parametrize(
    "trap", [on_level(hazard(3, 0, rank_to_find=1), "attic"), pit(3, 0, levels=frozenset({"attic"}))]
)
def test_and_on_its_level(trap):
    walks = [Play(on_level(hero("ann", 0, 0), level), trap).move("ann", (8, 0)) for level in ("cellar", "attic")]
    assert [springs(each) for each in walks] == [False, True]


@pytest.mark.parametrize(
    ("shape", "is_sprung"),
    [(box(262, -50, 265, 50), True), (box(310, 10, 340, 40), True), (box(250, 50, 350, 150), False)],
    ids=["a thin wire", "a plate off the middle of its space", "the next space"],
)
def test_a_trap_need_not_fill_its_space(shape, is_sprung):
    assert springs(Play(hero("ann", 0, 0), pit(3, 0, shapes=shape)).move("ann", (8, 0))) == is_sprung


def test_a_large_creature_springs_what_any_of_its_spaces_enters():
    ogre = replace(hero("ann", 0.5, 0.5), body=goblin(0.5, 0.5, "ann", spaces=2).body)
    assert [springs(Play(ogre, pit(4, y)).move("ann", (8.5, 0.5))) for y in (-1, 0, 1, 2)] == [False, True, True, False]


def test_a_teleport_touches_only_where_it_lands_and_leaving_a_trap_is_not_entering_it():
    play = Play(hero("ann", 0, 0), pit(0, 0, id="under"), pit(3, 0))
    assert not springs(play.move("ann", (1, 0))) and not springs(play.move("ann", (8, 0), teleport=True))
    assert springs(play.move("ann", (3, 0), teleport=True))


@pytest.mark.parametrize("seed", range(3))
def test_a_walk_along_the_grid_springs_exactly_the_traps_in_the_spaces_that_it_enters(seed):
    rng = Random(seed)
    spaces = rng.sample([(x, y) for x in range(-4, 5) for y in range(-4, 5) if x or y], 30)
    play, (x, y), left = Play(hero("ann", 0, 0), *(pit(*at, id=f"{at}") for at in spaces)), (0, 0), set(spaces)
    for _ in range(25):
        dx, dy, length = rng.randint(-1, 1), rng.randint(-1, 1), rng.randint(1, 3)
        entered = [(x + dx * step, y + dy * step) for step in range(1, length + 1)]
        if max(map(abs, entered[-1])) > 5:
            continue
        x, y = entered[-1]
        lines = card(play.move("ann", (x, y))).lines
        assert [line.args["thing"] for line in lines] == [f"{at}" for at in entered if at in left]
        left -= set(entered)
    assert len(left) < len(spaces)


def test_a_trap_that_was_found_is_not_sprung_by_its_finder_but_is_by_a_friend():
    play = Play(hero("ann", 0, 0), hero("bob", 1, 0), pit(3, 0, text="Spikes."))
    play.deed("ann", "search", total=15)
    assert not play.move("ann", (8, 0)).requests
    outcome = play.move("bob", (7, 0))
    assert text(card(outcome)) == "bob springs a trap (pit): Spikes." and not card(outcome, "bob").lines
    play.press(card(outcome), "clue")
    assert marks(play, "bob") == [("trap", 3, 0)]


def test_one_who_notices_it_in_the_same_drag_can_be_stopped_before_it():
    play = Play(hero("ann", 0, 0, wis=10, senses={"darkvision": 10}), pit(6, 0), rules="dnd5e-2014", light="dark")
    outcome = play.move("ann", (9, 0))
    assert finds(outcome) and not springs(outcome)
    play.press(card(outcome), "set-back")
    assert play.place("ann") == (5, 0)


@pytest.mark.parametrize(("total", "is_sprung", "stop"), [(19, True, (9, 0)), (20, False, (8, 0))])
def test_in_pathfinder_the_secret_roll_comes_before_the_trap(total, is_sprung, stop):
    play = Play(hero("ann", 0, 0), hazard(9, 0), rules="pf2e")
    walk = play.move("ann", (12, 0))
    assert not card(walk).lines
    outcome = play.roll(rolls(walk), total)
    assert (springs(outcome), finds(outcome)) == (is_sprung, not is_sprung)
    play.press(card(outcome), "set-back")
    assert play.place("ann") == stop


def test_a_roll_that_never_comes_does_not_spare_the_character():
    play = Play(hero("ann", 0, 0), hazard(9, 0), rules="pf2e")
    assert rolls(play.move("ann", (12, 0))) and springs(play.move("ann", (13, 0)))


def test_putting_it_back_takes_back_who_found_it_beyond_the_trap():
    play = Play(hero("ann", 0, 0), guard(9, 9), pit(2, 0), wall(-9, 1, 7, 1))
    play.hide("ann", 20)
    outcome = play.move("ann", (9, 0))
    assert play.state("guard", "ann") == "observed"
    (at_the_trap,) = (button for button in card(outcome).buttons if button.label.code == "clues.button.back")
    play.gm("set-back", "ann", **at_the_trap.args)
    assert (play.place("ann"), play.state("guard", "ann")) == ((2, 0), "unnoticed")


def test_the_gm_sets_a_trap_again_or_disarms_it():
    play = Play(hero("ann", 0, 0), pit(3, 0))
    play.press(card(play.move("ann", (8, 0))), "arm")
    assert springs(play.move("ann", (0, 0)))
    play.gm("arm", clue="zone:pit")
    listed = play.gm("clues").answer
    assert buttons(listed) == ["arm"] and play.press(listed, "arm").answer.ok
    assert not springs(play.move("ann", (8, 0)))
