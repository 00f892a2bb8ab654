import pytest

from rules.model.scene import Alertness, Size
from tests.rules.playing import Play, bystander, card, codes, creature, crowd, goblin, guard, hero, rogue, wall, zone

BUSH = zone(0, 0, 0, 0, cover=12)


def passive(*things, observer=None, **settings):
    """Of a rogue at (0, 0) who made no roll, against a guard to the east."""
    play = Play(rogue(0, 0), observer or guard(8, 0, id="guard"), *things, **settings)
    play.hide("rogue")
    return play.explain("guard", "rogue").stealth


# At x = 0.5 the three northern lines pass at y = -0.227, -0.234 and -0.242; the southern ones mirror them.
@pytest.mark.parametrize(
    ("ends", "value"),
    [((-2, -0.3), None), ((-2, -0.24), 8), ((-2, -0.1), 8), ((-2, 0.1), 12), ((-2, 0.24), 12), ((-2, 2), 16)],
    ids=["0 lines", "1 line", "3 lines", "6 lines", "8 lines", "9 lines"],
)
def test_walls_give_cover_by_the_lines_that_they_stop(ends, value):
    assert passive(wall(0.5, ends[0], 0.5, ends[1])) == value


@pytest.mark.parametrize(("second", "value"), [(0.24, 8), (0.23, 12)], ids=["4 lines", "5 lines"])
def test_the_step_from_8_to_12_lies_between_four_lines_and_five(second, value):
    assert passive(wall(0.5, -2, 0.5, -0.1), wall(0.5, second, 0.5, 2)) == value


@pytest.mark.parametrize(("x", "value"), [(1.49, 16), (1.5, None)])
def test_only_cover_less_than_one_space_from_the_edge_is_used(x, value):
    assert passive(wall(x, -2, x, 2)) == value


@pytest.mark.parametrize(
    ("other", "value"),
    [
        (bystander("ox", 1, 0, size=Size.LARGE), 8),
        (hero("ogre", 1, 0, size=Size.LARGE), 8),
        (bystander("ox", -1, 0, size=Size.LARGE), None),
        (bystander("ox", 2, 0, size=Size.LARGE), None),
        (bystander("man", 1, 0), None),
        (creature("enemy", 1, 0, size=Size.LARGE), None),
        (bystander("dead", 1, 0, size=Size.LARGE, conditions=["dead"]), None),
    ],
)
def test_a_larger_living_creature_on_the_centre_line_gives_8_unless_it_is_an_enemy(other, value):
    assert passive(other) == value


@pytest.mark.parametrize(("size", "east", "north_east"), [(2, None, None), (3, 12, None), (5, 12, None), (6, 16, 16)])
def test_a_group_covers_from_behind_one_of_its_members_and_a_crowd_from_every_direction(size, east, north_east):
    folk = [bystander(f"folk{x}{y}", x, y) for x, y in [(1, 0), (-1, 0), (0, 1), (1, 1), (-1, 1), (-1, -1)][:size]]
    assert passive(*folk) == east
    assert passive(*folk, observer=guard(2, -8)) == north_east


def test_the_observer_is_no_part_of_the_crowd():
    assert passive(*crowd(0, 0)[1:], observer=bystander("guard", 1, 0)) is None


@pytest.mark.parametrize(("x", "value"), [(0, 16), (1, 16), (-1, None), (2, None)])
def test_a_marked_region_or_token_covers_whoever_is_inside_or_right_behind_it(x, value):
    assert passive(zone(x, 0, x, 0, cover=16)) == value
    assert passive(bystander("statue", x, 0, cover=16)) == value


def test_the_best_cover_counts_and_a_better_roll_beats_it():
    play = Play(rogue(0, 0), guard(8, 0), BUSH, wall(0.5, -2, 0.5, -0.1))
    for result, stealth in ((11, 12), (13, 13)):
        play.hide("rogue", result, cover=8)
        assert play.explain("guard", "rogue").stealth == stealth


def test_blending_takes_no_roll_and_a_granted_cover_holds_until_the_hider_moves():
    play = Play(goblin(0, 0), rogue(8, 0))
    rolls = play.gm("blend", "goblin", cover=12).answer.rolls
    assert rolls[0].check is None
    play.roll(rolls)
    play.set("goblin", facing=0)
    assert play.state("rogue", "goblin") == "undetected"
    play.move("goblin", (0, 1))
    assert play.state("rogue", "goblin") == "observed"


@pytest.mark.parametrize(
    ("things", "settings", "value"),
    [
        ([], {"light": "dim"}, 17),
        ([], {"light": "dark"}, 17),
        ([], {"noisy": True}, 17),
        ([zone(-2, -2, 2, 2, id="mill", noisy=True)], {}, 17),
        ([bystander("piper", 0, 1, noisy=True)], {}, 17),
        ([zone(-2, -2, 2, 2, id="fog", obscured="light")], {}, 17),
        ([], {"light": "dim", "noisy": True}, 17),
        ([guard(-8, 0, id="west"), guard(-8, 1, id="another")], {}, 7),
        ([guard(-8, 0, id="west")], {"light": "dim", "noisy": True}, 12),
    ],
)
def test_each_modifier_applies_once_and_together_they_cancel(things, settings, value):
    assert passive(BUSH, *things, **settings) == value


@pytest.mark.parametrize(("light", "value"), [("actual", 17), ("perceived", 12)])
def test_darkvision_takes_away_the_bonus_for_gloom_only_by_the_option(light, value):
    assert passive(BUSH, observer=goblin(8, 0, id="guard"), light="dim", options={"light": light}) == value


@pytest.mark.parametrize(
    ("second", "options", "flanks"),
    [
        (guard(-12, 0, id="2"), {}, True),
        (guard(-13, 0, id="2"), {}, False),
        (guard(-13, 0, id="2"), {"flank_range": 65}, True),
        (guard(-4, 48**0.5, id="2"), {}, True),  # 120°
        (guard(-4, 7, id="2"), {}, False),
        (guard(0, 8, id="2"), {"flank_angle": 90}, True),
        (guard(-8, 0, id="2", alertness=Alertness.CARELESS), {}, False),
        (guard(-8, 0, id="2", busy=True), {}, False),
        (guard(-8, 0, id="2", conditions=["blinded"]), {}, False),
        (guard(-8, 0, id="2", vision_angle=90, facing=180), {}, False),
        (bystander("2", -8, 0), {}, False),
    ],
)
def test_both_sides_means_two_watchful_enemies_near_enough_and_far_enough_apart(second, options, flanks):
    assert passive(BUSH, second, options=options) == (7 if flanks else 12)


def test_an_enemy_behind_a_wall_does_not_flank():
    assert passive(BUSH, guard(-4, 0, id="west"), wall(-2, -9, -2, 9)) == 12


def test_a_sneaking_enemy_flanks_too_and_the_penalty_holds_against_every_observer():
    play = Play(rogue(0, 0), guard(8, 0), goblin(-8, 0), bystander("baker", 0, 8), BUSH)
    play.hide("goblin", 30, cover=16)
    play.hide("rogue")
    assert play.explain("baker", "rogue").stealth == 7


def test_the_gm_is_not_told_that_a_crowd_sees_who_stands_in_it_but_is_told_of_an_enemy_that_gives_cover():
    assert codes(card(Play(rogue(0, 0), *crowd(0, 0)).hide("rogue"))) == ["card.hid"]
    assert "card.found" in codes(card(Play(rogue(0, 0), creature("golem", 1, 0, cover=16)).hide("rogue")))
