from dataclasses import replace
from math import inf

import pytest

from rules.geometry.parts import Brightness, GlobalLight, Glow, Lamp, Shade
from tests.rules.geometry.pieces import OPEN, area, body, box, fence, space_of, wall

DARK, DIM, BRIGHT = Brightness
TORCH = Glow(bright=400, dim=800)
LAMP = Lamp("lamp", 0, 0, TORCH)
GLOOM = Lamp("gloom", 500, 0, Glow(dim=200, is_darkness=True))


def along(space, *xs):
    return [space.brightness_at(body(x, 0)) for x in xs]


def test_a_lamps_radii_are_both_from_its_centre_and_include_their_ends():
    assert along(space_of(lamps=[LAMP]), 400, 401, 800, 801) == [BRIGHT, DIM, DIM, DARK]


def test_a_radius_that_floats_round_down_still_includes_its_end():
    radius = 15 * (123 / 15)
    assert radius < 123
    assert along(space_of(lamps=[Lamp("lamp", 0, 0, Glow(bright=radius))]), 123, 124) == [BRIGHT, DARK]


def test_a_light_without_a_limit_reaches_everywhere():
    assert along(space_of(lamps=[Lamp("sun", 0, 0, Glow(dim=inf)), LAMP]), 1e7) == [DIM]


def test_a_carried_light_counts_from_the_edge_but_a_radius_of_nothing_stays_nothing():
    assert along(space_of(bodies=[body(0, 0, glow=TORCH)]), 450, 451, 850, 851) == [BRIGHT, DIM, DIM, DARK]
    assert along(space_of(bodies=[body(0, 0, glow=Glow(dim=100))]), 0) == [DIM]


def test_a_copy_placed_elsewhere_takes_its_torch_along_for_that_question_only():
    bearer = body(0, 0, glow=Glow(dim=400))
    space = space_of(bodies=[bearer])
    assert space.brightness_at(replace(bearer, x=5000)) is DIM
    assert space.brightness_at(replace(bearer, x=100, glow=None)) is DARK
    assert along(space, 100, 5000) == [DIM, DARK]


def test_a_cone_includes_its_edges():
    space = space_of(lamps=[Lamp("lamp", 0, 0, replace(TORCH, angle=90), facing=0)])
    assert [space.brightness_at(body(*at)) for at in ((200, 200), (200, 201), (-10, 0))] == [BRIGHT, DARK, DARK]


def test_light_goes_by_a_walls_light_value_unless_the_lamp_ignores_walls():
    assert along(space_of([fence(100, sight=OPEN)], [LAMP]), 200) == [DARK]
    assert along(space_of([fence(100, light=OPEN)], [LAMP]), 200) == [BRIGHT]
    assert along(space_of([fence(100)], [replace(LAMP, stopped_by_walls=False)]), 200) == [BRIGHT]


@pytest.mark.parametrize(("darkness", "light"), [(0.4, DARK), (0.5, BRIGHT), (0.75, BRIGHT), (0.8, DARK)])
def test_a_lamp_burns_within_its_range_of_the_scenes_darkness(darkness, light):
    lamp = Lamp("lamp", 0, 0, replace(TORCH, burns_between=(0.5, 0.75)))
    cellar = area(box(-500, -500, 500, 500), shades=(Shade(0, 0.6),))
    assert along(space_of(lamps=[lamp], areas=[cellar], darkness=darkness), 100) == [light]


@pytest.mark.parametrize(
    ("environment", "light"),
    [
        ({"darkness": 0}, DARK),
        ({"darkness": 0.25, "global_light": GlobalLight()}, BRIGHT),
        ({"darkness": 0.26, "global_light": GlobalLight()}, DIM),
        ({"darkness": 1, "global_light": GlobalLight(always_bright=True)}, BRIGHT),
        ({"darkness": 0.6, "global_light": GlobalLight(True, (0, 0.5))}, DARK),
        ({"ambient": DIM}, DIM),
        ({"ambient": DARK, "global_light": GlobalLight()}, DARK),
    ],
)
def test_daylight_follows_the_scene(environment, light):
    assert along(space_of(**environment), 0) == [light]


def test_a_region_that_darkens_puts_the_global_light_out():
    cave, porch = area(box(0, -50, 100, 50), shades=(Shade(0, 1),)), area(box(200, -50, 300, 50), id="porch")
    areas = [cave, replace(porch, shades=(Shade(0.5, 0.5),))]
    assert along(space_of(areas=areas, global_light=GlobalLight(False, (0, 0.7))), 50, 150, 250) == [DARK, BRIGHT, DIM]


def test_darkness_is_dark_inside_at_noon_and_casts_a_shadow_from_a_lamp():
    assert along(space_of(lamps=[GLOOM], ambient=BRIGHT), 299, 300, 700, 701) == [BRIGHT, DARK, DARK, BRIGHT]
    assert along(space_of(lamps=[GLOOM, LAMP]), 299, 300, 750) == [BRIGHT, DARK, DARK]


def test_a_lamp_inside_darkness_goes_out():
    assert along(space_of(lamps=[GLOOM, replace(LAMP, x=650)]), 800) == [DARK]


@pytest.mark.parametrize(("priority", "light", "lines"), [(1, DARK, 0), (2, DIM, 9)])
def test_only_a_light_of_higher_priority_cuts_into_darkness(priority, light, lines):
    gloom = replace(GLOOM, glow=replace(GLOOM.glow, priority=1))
    space = space_of(lamps=[gloom, replace(LAMP, glow=replace(TORCH, priority=priority))])
    assert along(space, 500) == [light]
    assert space.in_darkness_source(body(500, 0)) is (light is DARK)
    assert space.view(body(0, 0), body(1000, 0)).lines == lines


def test_darkness_beyond_a_stronger_lights_reach_still_stops_sight():
    space = space_of(lamps=[GLOOM, Lamp("star", 0, 0, Glow(bright=500, priority=1))])
    assert space.sight_lines(body(0, 0), body(1000, 0))[0][2:] == ("gloom", pytest.approx((500, 0), abs=5))


@pytest.mark.parametrize(
    ("observer", "target", "lines"),
    [((0, 0), (1000, 0), 0), ((500, 190), (500, 900), 0), ((500, 900), (500, 190), 0), ((0, 200), (1000, 200), 3)],
    ids=["behind", "observer inside", "target's centre inside", "grazing"],
)
def test_darkness_stops_lines_but_not_piercing_ones(observer, target, lines):
    view = space_of(lamps=[GLOOM]).view(body(*observer), body(*target))
    assert (view.lines, view.piercing_lines) == (lines, 9)


def test_darkness_stays_behind_a_wall_and_spills_through_a_gap():
    west, east = body(0, 150), body(1000, 150)
    assert space_of([wall(0, 100, 1000, 100)], [GLOOM]).view(west, east).lines == 9
    assert space_of([wall(0, 100, 520, 100), wall(540, 100, 1000, 100)], [GLOOM]).view(west, east).lines == 0


def test_carried_darkness_moves_with_its_bearer():
    drow, west, east = body(500, 0, id="drow", glow=GLOOM.glow), body(0, 0), body(1000, 0)
    space = space_of(bodies=[drow])
    assert space.sight_lines(west, east)[0][2:] == ("drow", pytest.approx((250, 0)))
    assert space.view(west, replace(drow, x=1000, glow=None)).lines == 9
    assert space.view(west, east).lines == 0
    space.set_body(replace(drow, y=1000))
    assert space.view(west, east).lines == 9
