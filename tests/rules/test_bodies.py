"""Bodies have a size and a height under every rule set, and smoke and ranks of darkness lie between them."""

from dataclasses import replace
from math import inf

import pytest

from rules.geometry.parts import Brightness, Surface
from rules.model.scene import Size, Sneak
from rules.sets import RULE_SETS
from tests.rules.pf2e.pathfinder import Encounter, perception, stealth
from tests.rules.playing import FOOT, Play, bystander, changed, creature, crowd, guard, lamp, rogue, wall, zone

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS)
SMOKE = zone(4, -5, 7, 5, obscured="heavy")


def fence(x, feet):
    return wall(x, -20, x, 20, bottom=0, top=feet * FOOT)


def reasons(play):
    return [line.code for line in play.explain("guard", "rogue").reasons]


def cover(*things, target=None):
    """The homebrew's passive Stealth in bright light, against a guard to the east."""
    play = Play(target or rogue(0, 0), guard(10, 0), *things)
    play.hide("rogue")
    return play.explain("guard", "rogue").stealth


@every_rule_set
def test_a_knee_high_wall_hides_only_whoever_lies_behind_it(rules):
    play = Play(rogue(0, 0), guard(10, 0), fence(0.5, 2), rules=rules)
    assert play.state("guard", "rogue") == "observed"
    play.set("rogue", conditions=["prone"])
    assert play.state("guard", "rogue") == "unnoticed"
    play.set("rogue", conditions=[])
    assert play.state("guard", "rogue") == "observed"


@pytest.mark.parametrize(("feet", "state"), [(4, "hidden"), (5, "unnoticed")])
def test_a_low_wall_stops_no_sound(feet, state):
    assert Play(rogue(0, 0), guard(4, 0), fence(2, feet), light="dark").state("guard", "rogue") == state


@pytest.mark.parametrize(("feet", "value"), [(2, None), (2.5, 8), (3.75, 12), (5, 16)])
def test_a_low_wall_beside_a_hider_is_cover(feet, value):
    assert cover(fence(0.5, feet)) == value


@pytest.mark.parametrize(("feet", "state"), [(2, "observed"), (3, "undetected")])
def test_by_the_book_one_can_stay_hidden_behind_a_waist_high_wall(feet, state):
    play = Play(rogue(0, 0), guard(10, 0), fence(0.5, feet), rules="dnd5e-2014")
    play.hide("rogue", 20)
    assert play.state("guard", "rogue") == state


def test_a_large_sneak_with_two_of_its_spaces_in_the_light_is_seen():
    play = Play(rogue(10.5, 0.5, spaces=2), guard(0, 0), lamp(8.5, 0.5, 9, 9), rules="dnd5e-2014", light=None)
    play.hide("rogue", 5)
    assert (play.explain("guard", "rogue").light, play.state("guard", "rogue")) == (Brightness.BRIGHT, "observed")


@pytest.mark.parametrize(
    ("ox", "value"),
    [
        ({}, 8),
        ({"conditions": ["prone"]}, None),
        ({"conditions": ["unconscious"]}, None),
        ({"hit_points": 0}, None),
        ({"hit_points": 0, "is_object": True}, 8),
        ({"z": 4 * FOOT}, None),
        ({"conditions": ["dead"], "cover": 12}, 12),  # the GM's word stands
    ],
)
def test_a_creature_gives_cover_only_while_it_stands_in_the_line(ox, value):
    assert cover(bystander("ox", 1.5, 0.5, spaces=2, size=Size.LARGE, **ox)) == value


@pytest.mark.parametrize(("last", "value"), [({}, 16), ({"conditions": ["prone"]}, 12), ({"z": 5 * FOOT}, 12)])
def test_neither_the_prone_nor_a_flyer_makes_up_a_crowd(last, value):
    *folk, sixth = crowd(0, 0)
    assert cover(*folk, changed(sixth, **last)) == value


def test_a_sneak_is_found_when_its_cover_is_knocked_down():
    play = Play(rogue(0, 0), guard(10, 0), bystander("ox", 1.5, 0.5, spaces=2, size=Size.LARGE), rules="dnd5e-2014")
    play.hide("rogue", 20)
    assert play.state("guard", "rogue") == "undetected"
    play.set("ox", conditions=["unconscious", "prone"], hit_points=0)
    assert play.state("guard", "rogue") == "observed"


def after_initiative(total, *things, **watcher):
    play = Encounter(rogue(10, 0, sneak=Sneak("avoiding")), guard(0, 0, perception_dc=15, **watcher), *things)
    play.gather("rogue", "guard")
    play.initiative(rogue=stealth(total), guard=perception(1))
    return play


@pytest.mark.parametrize(
    ("roc", "total", "state"),
    [({}, 14, "hidden"), ({"z": 100 * FOOT}, 12, "observed"), ({"conditions": ["prone"]}, 12, "observed")],
)
def test_in_pathfinder_a_huge_creature_covers_nobody_while_it_flies_or_lies(roc, total, state):
    play = after_initiative(12, bystander("roc", 5, 0, spaces=3, size=Size.HUGE, **roc))
    assert (play.explain("guard", "rogue").stealth, play.state("guard", "rogue")) == (total, state)


@pytest.mark.parametrize(
    ("sense", "rank", "at", "seen"),
    [
        ("darkvision", 2, 10, "plainly"),
        ("darkvision", 3, 5, "plainly"),
        ("darkvision", 4, 10, "concealed"),
        ("darkvision", 4, 5, "concealed"),
        ("greater-darkvision", 4, 10, "plainly"),
        ("low-light-vision", 2, 10, None),
    ],
)
def test_in_pathfinder_darkvision_sees_through_darkness_and_from_the_fourth_rank_dimly(sense, rank, at, seen):
    play = after_initiative(3, lamp(at, 0, dim=15, is_darkness=True, priority=rank), senses={sense: inf})
    assert (play.state("guard", "rogue") == "observed") == (seen is not None)
    assert ("pf2e.word.concealed" in reasons(play)) == (seen == "concealed")


@every_rule_set
@pytest.mark.parametrize(("watcher", "target"), [(0, 10), (0, 7), (4, 11)])
@pytest.mark.parametrize("sense", ["darkvision", "greater-darkvision", "truesight", "blindsight"])
def test_only_blindsight_passes_into_smoke_out_of_it_or_through_it(rules, watcher, target, sense):
    play = Play(rogue(target, 0), guard(watcher, 0, senses={sense: 120}), SMOKE, rules=rules)
    if sense == "blindsight":
        assert play.state("guard", "rogue") == "observed"
        assert rules == "pf2e" or play.explain("guard", "rogue").sight == "clear"
    else:
        assert (play.state("guard", "rogue"), "reason.smoke" in reasons(play)) == ("unnoticed", True)


def test_a_sneak_behind_smoke_is_found_when_it_thins():
    play = Play(rogue(10, 0), guard(0, 0), SMOKE, rules="dnd5e-2014")
    play.hide("rogue", 5)
    assert play.state("guard", "rogue") == "unnoticed"
    play.apply(replace(SMOKE, obscured="light"))
    assert play.state("guard", "rogue") == "observed"


@every_rule_set
@pytest.mark.parametrize(
    ("watcher_feet", "target_feet", "floor_feet", "state"),
    [
        (-10, 0, None, "hidden"),
        (0, 10, None, "hidden"),
        (0, 15, None, "unnoticed"),
        (0, 15, 15, "hidden"),
        (30, 30, None, "hidden"),
    ],
)
def test_tremorsense_needs_both_near_their_floors(rules, watcher_feet, target_feet, floor_feet, state):
    worm = creature("worm", 0, 0, z=watcher_feet * FOOT, senses={"tremorsense": 60}, conditions=["blinded", "deafened"])
    loft = zone(3, -1, 5, 1)
    loft = replace(loft, area=replace(loft.area, surfaces=(Surface(floor_feet * FOOT),) if floor_feet else ()))
    assert Play(rogue(4, 0, z=target_feet * FOOT), worm, loft, rules=rules).state("worm", "rogue") == state
