"""Who senses a token that is not sneaking: the ground on which every 5e verdict stands."""

import pytest

from rules.geometry.parts import Barrier, Environment, GlobalLight, Restriction
from rules.model.scene import Settings
from tests.rules.playing import Play, buttons, card, codes, door, goblin, guard, lamp, rogue, wall, zone

WALL = wall(1.5, -20, 1.5, 20)
DARKNESS = lamp(0, 0, dim=10, is_darkness=True)


def sensed(observer, *things, target=None, **settings):
    return Play(target or rogue(0, 0), observer, *things, **settings).state(observer.id, "rogue")


@pytest.mark.parametrize(
    ("spaces", "light", "state"),
    [(20, "bright", "observed"), (20, "dim", "observed"), (6, "dark", "hidden"), (7, "dark", "unnoticed")],
)
def test_an_open_token_is_observed_if_seen_and_hidden_if_only_heard(spaces, light, state):
    assert sensed(guard(spaces, 0), light=light) == state


@pytest.mark.parametrize(("wall_ends_at", "sight"), [(-1, "clear"), (-0.1, "partial"), (1, "none")])
def test_sight_counts_the_nine_lines(wall_ends_at, sight):
    play = Play(rogue(0, 0), guard(8, 0), wall(0.5, -5, 0.5, wall_ends_at))
    assert play.explain("guard", "rogue").sight == sight


@pytest.mark.parametrize(("z", "state"), [(11, "unnoticed"), (12, "observed")])
def test_lines_run_between_eyes_and_a_walls_top_belongs_to_it(z, state):
    assert sensed(guard(8, 0, z=z), wall(4, -9, 4, 9, top=100), target=rogue(0, 0, z=z)) == state


@pytest.mark.parametrize(("spaces", "state"), [(12, "observed"), (13, "unnoticed")])
def test_darkvision_sees_in_the_dark_up_to_exactly_its_range(spaces, state):
    assert sensed(goblin(spaces, 0), light="dark") == state


def test_a_range_includes_elevation_and_leaves_out_a_big_tokens_bulk():
    assert sensed(guard(5, 0, z=400), light="dark") == "unnoticed"  # 32 ft
    assert sensed(guard(7, 0, spaces=3), light="dark") == "hidden"  # 35 ft less 5


@pytest.mark.parametrize(
    ("darkness", "ticked", "light"), [(0.25, False, "bright"), (0.3, False, "dim"), (0.9, True, "bright")]
)
def test_global_light_is_daylight_until_dusk(darkness, ticked, light):
    play = Play(rogue(0, 0), guard(8, 0))
    play.apply(Settings(environment=Environment(darkness=darkness, global_light=GlobalLight(ticked))))
    assert play.explain("guard", "rogue").light.name.lower() == light


def test_an_unlit_scene_is_dark_and_the_gm_is_offered_an_ambient_light_once():
    play = Play(rogue(0, 0), guard(8, 0), light=None)
    offer = card(play.hide("rogue", 20))
    assert "problem.unlit" in codes(offer)
    assert buttons(offer) == ["ambient"] * 3
    assert "problem.unlit" not in codes(card(play.hide("rogue", 20)))
    assert play.state("guard", "rogue") == "unnoticed"
    assert play.gm("ambient", light="bright").ambient.name == "BRIGHT"
    assert play.state("guard", "rogue") == "observed"


@pytest.mark.parametrize(
    ("sense", "state"),
    [("darkvision", "unnoticed"), ("devils-sight", "observed"), ("truesight", "observed"), ("blindsight", "observed")],
)
def test_magical_darkness_stops_all_sight_but_that_which_pierces_it(sense, state):
    play = Play(rogue(0, 0), guard(8, 0, senses={sense: 60}), DARKNESS)
    assert play.state("guard", "rogue") == state
    play.hide("rogue", 1)
    assert play.state("guard", "rogue") == state


@pytest.mark.parametrize(
    ("observer", "state"),
    [
        ({"vision_angle": 90, "facing": 180}, "observed"),
        ({"vision_angle": 90, "facing": 0}, "unnoticed"),
        ({"vision_angle": 90, "facing": 0, "senses": {"blindsight": 40}}, "observed"),
        ({"conditions": ["blinded"]}, "unnoticed"),
        ({"conditions": ["blinded"], "senses": {"blindsight": 40}}, "observed"),
        ({"conditions": ["blinded"], "senses": {"blindsight": 35}}, "unnoticed"),
        ({"conditions": ["blinded"], "senses": {"truesight": 40}}, "unnoticed"),
    ],
)
def test_seeing_needs_eyes_that_point_the_right_way_or_blindsight(observer, state):
    assert sensed(guard(8, 0, **observer)) == state


@pytest.mark.parametrize(
    ("senses", "state"), [({}, "hidden"), ({"truesight": 30}, "observed"), ({"blindsight": 30}, "observed")]
)
def test_the_invisible_are_heard_and_seen_only_by_truesight_or_blindsight(senses, state):
    assert sensed(guard(4, 0, senses=senses), target=rogue(0, 0, conditions=["invisible"])) == state


@pytest.mark.parametrize(
    ("between", "state"),
    [
        ([WALL], "unnoticed"),
        ([door(1.5, -9, 1.5, 9)], "hidden"),
        ([door(1.5, -9, 1.5, 9), door(2.5, -9, 2.5, 9, id="second")], "unnoticed"),
        ([wall(1.5, -9, 1.5, 9, sound=Barrier(Restriction.NONE))], "hidden"),
    ],
)
@pytest.mark.parametrize("listener", [{}, {"conditions": ["deafened"], "senses": {"scent": 30}}])
def test_sound_and_scent_pass_one_closed_door_and_no_wall(between, state, listener):
    assert sensed(guard(4, 0, **listener), *between) == state


def test_the_deafened_hear_nothing():
    assert sensed(guard(2, 0, conditions=["deafened"]), light="dark") == "unnoticed"


def test_hearing_range_is_an_option():
    assert sensed(guard(12, 0), light="dark", options={"hearing_range": 60}) == "hidden"
    assert sensed(guard(3, 0), light="dark", options={"hearing_range": 10}) == "unnoticed"


def test_scent_has_its_own_range():
    assert sensed(guard(12, 0, senses={"scent": 60}), light="dark") == "hidden"
    assert sensed(guard(13, 0, senses={"scent": 60}), light="dark") == "unnoticed"


def test_tremorsense_ignores_walls_and_misses_what_is_aloft():
    ankheg = guard(8, 0, senses={"tremorsense": 60})
    assert sensed(ankheg, WALL) == "hidden"
    assert sensed(ankheg, WALL, target=rogue(0, 0, z=300)) == "unnoticed"


def test_any_other_special_sense_needs_range_and_a_line():
    snake = guard(8, 0, senses={"heat-vision": 40})
    assert sensed(snake, light="dark") == "hidden"
    assert sensed(snake, WALL, light="dark") == "unnoticed"
    assert sensed(guard(9, 0, senses={"heat-vision": 40}), light="dark") == "unnoticed"


@pytest.mark.parametrize("condition", ["dead", "unconscious"])
def test_the_dead_and_the_unconscious_notice_nothing(condition):
    play = Play(rogue(0, 0), guard(1, 0, conditions=[condition], senses={"blindsight": 30}))
    assert play.state("guard", "rogue") == "unnoticed"
    play.hide("rogue", 1)
    assert play.state("guard", "rogue") == "unnoticed"


def test_a_sleeper_only_hears_as_careless_and_with_disadvantage():
    play = Play(rogue(0, 0), guard(2, 0, conditions=["sleeping", "unconscious"], senses={"blindsight": 30}))
    play.hide("rogue", 5)
    assert (play.explain("guard", "rogue").perception, play.state("guard", "rogue")) == (10 - 5, "undetected")
    play.hide("rogue", 4)
    assert play.state("guard", "rogue") == "hidden"


@pytest.mark.parametrize("light", ["actual", "perceived"])
def test_obscured_regions_count_as_dim_or_dark_whatever_the_darkvision(light):
    play = Play(rogue(0, 0), goblin(8, 0), zone(-1, -1, 1, 1, obscured="light"), options={"light": light})
    assert play.state("goblin", "rogue") == "observed"
    play.hide("rogue", 9)
    assert play.state("goblin", "rogue") == "undetected"
    play.set("rogue", sneak=None)
    play.apply(zone(-1, -1, 1, 1, obscured="heavy"))
    assert play.state("goblin", "rogue") == "unnoticed"
    play.set("goblin", senses={"devils-sight": 120})
    assert play.state("goblin", "rogue") == "unnoticed"
