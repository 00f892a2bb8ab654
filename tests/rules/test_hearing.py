"""What the rule sets make of sound that goes round corners. A guard's passive Perception is 12, and it hears 30 ft."""

from dataclasses import replace
from math import hypot

import pytest

from rules.common.senses.earshot import reached_by, spread_from, spread_known_to
from rules.geometry.parts import Door
from rules.model.jobs import finish
from rules.model.memory import Spot
from rules.model.scene import Sneak
from rules.sets import RULE_SETS
from tests.rules.heat.yards import BOUNDS, heat, needs
from tests.rules.playing import Play, door, guard, hero, rogue, text, wall

FIFTH_EDITION = ["homebrew", "dnd5e-2014", "dnd5e-2024"]


def screened(end, *more, rules="homebrew", result=5, **sheet):
    """The two are 15 ft apart, with a wall between that ends so many spaces to the south."""
    things = rogue(0, 0, sneak=Sneak(result=result)), guard(3, 0, **sheet), wall(1.5, -50, 1.5, end), *more
    return Play(*things, rules=rules, light="dark")


def why(play):
    return text(play.gm("why", "guard", targets=("rogue",)).answer)


def test_a_post_hides_nobody_from_the_ears():
    things = rogue(4, 0, conditions=["invisible"], sneak=Sneak(result=5)), guard(0, 0), wall(3.5, -0.1, 3.5, 0.5)
    assert Play(*things, rules="dnd5e-2014").state("guard", "rogue") == "hidden"


@pytest.mark.parametrize("rules", sorted(RULE_SETS))
@pytest.mark.parametrize(("end", "state", "feet"), [(2, "hidden", 25), (3.6, "unnoticed", 39)])
def test_the_way_round_is_held_against_the_range_and_why_gives_it(rules, end, state, feet):
    play = screened(end, rules=rules)
    assert f"{feet} ft by ear" in why(play)
    play.set("rogue", sneak=None)
    assert play.state("guard", "rogue") == state


@pytest.mark.parametrize("rules", sorted(RULE_SETS))
@pytest.mark.parametrize(
    ("kind", "word"), [({}, "closed"), ({"is_locked": True}, "locked"), ({"door": Door.SECRET}, "secret")]
)
def test_why_names_the_door(rules, kind, word):
    play = screened(2, door(1.5, 2, 1.5, 3, **kind), wall(1.5, 3, 1.5, 50), rules=rules)
    assert f"25 ft by ear, through the {word} door 15 ft from guard" in why(play)
    assert "by ear" not in text(play.player("why", "rogue").answer)


def test_why_says_when_there_is_no_way():
    assert "sound finds no way" in why(screened(50))


@pytest.mark.parametrize("rules", FIFTH_EDITION)
def test_a_door_gives_disadvantage_only_if_no_open_way_is_in_range(rules):
    def perception(open_from):
        play = screened(0.5, door(1.5, 0.5, 1.5, open_from), rules=rules)
        return play.explain("guard", "rogue").perception

    assert (perception(2), perception(3.6)) == (12, 7)


@pytest.mark.parametrize(("feet", "state"), [(39, "hidden"), (38, "unnoticed")])
def test_scent_goes_the_same_way_within_its_own_range(feet, state):
    assert screened(3.6, senses={"scent": feet}).state("guard", "rogue") == state


def test_a_door_may_hamper_the_ears_and_not_a_nose_that_reaches_round_it():
    play = screened(0.5, door(1.5, 0.5, 1.5, 3.6), rules="dnd5e-2014", senses={"scent": 40})
    assert play.explain("guard", "rogue").perception == 12


def test_a_door_that_opens_round_a_corner_has_the_sneak_judged_again():
    play = screened(2, door(1.5, 2, 1.5, 3), wall(1.5, 3, 1.5, 50), rules="dnd5e-2014", result=10)
    assert play.state("guard", "rogue") == "unnoticed"
    play.swing()
    assert play.state("guard", "rogue") == "hidden"


def test_the_heat_map_is_warm_as_far_as_the_way_round_allows():
    play = Play(rogue(0.5, 7.5), guard(5.5, 0.5), wall(4, -50, 4, 3), rules="dnd5e-2014", light="dark", bounds=BOUNDS)
    behind = {(x, y): need > 0 for (x, y), need in needs(heat(play)).items() if x < 4 and y < 3}
    assert behind == {(x, y): hypot(1.5, 2.5) + hypot(4 - x, 3 - y) <= 6 for x, y in behind}
    assert set(behind.values()) == {True, False}


def test_a_noise_counts_thirty_feet_for_each_closed_door_after_the_first():
    doors = [door(x, -50, x, 50, f"door{x}") for x in (1, 3, 5)]
    play = Play(*(guard(x, 0, f"guard{x}") for x in (2, 4, 6)), *doors)

    def reached(feet):
        return [
            (each.token.id, round(each.feet), len(each.doors))
            for each in reached_by(play.engine._context, Spot(0, 0), feet)
        ]

    assert reached(90) == [("guard2", 10, 1), ("guard4", 50, 2), ("guard6", 90, 3)]
    assert reached(89) == reached(90)[:2]


def spread(play, shown_to=None):
    context, noise = play.engine._context, (Spot(150, 50), 120)
    data = finish(spread_known_to(context, play[shown_to], *noise)) if shown_to else spread_from(context, *noise)[0]
    return {(x / 100, y / 100): feet for x, y, feet in data["spaces"]}


def test_a_player_is_shown_no_way_through_what_the_character_does_not_know():
    """It sees both sides of a glass wall, and nothing of the corridor that joins them."""
    glass = wall(3, -50, 3, 3)
    glass = replace(glass, wall=replace(glass.wall, sight=replace(glass.wall.sight, restriction=0)))
    south = wall(-50, 3, 1, 3), door(1, 3, 2, 3), wall(2, 3, 7, 3), wall(8, 3, 50, 3)
    joined, cut = (
        Play(hero("hero", 0.5, 0.5), glass, *south, *more, bounds=BOUNDS) for more in ([], [wall(5, 3, 5, 50)])
    )
    assert (7.5, 2.5) in spread(joined).keys() - spread(cut).keys()
    assert spread(joined, "hero") == spread(cut, "hero") == {at: feet for at, feet in spread(cut).items() if at[1] < 3}


def test_a_player_is_shown_a_secret_door_as_a_wall():
    def shown(**kind):
        return spread(Play(hero("hero", 3.5, 6.5), wall(3, -50, 3, 3, "wall", **kind), bounds=BOUNDS), "hero")

    assert shown(door=Door.SECRET) == shown() != shown(door=Door.PLAIN)
    assert shown()[4.5, 0.5] == round(10 * hypot(1.5, 2.5), 1)
