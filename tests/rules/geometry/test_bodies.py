"""Bodies have a size and a height. A foot is 20 px, so a Medium creature is 100 px tall, with its eyes at 89."""

from dataclasses import replace
from random import Random

import pytest
import shapely

from rules.geometry.measures import gap_between, is_on_centre_line
from rules.geometry.parts import Body, Brightness, GlobalLight, Glow, Lamp, Level, LowWall, Shade, Sound, Surface
from tests.rules.geometry.dice import Dice
from tests.rules.geometry.oracle import rectangle, stature
from tests.rules.geometry.pieces import area, body, box, fence, space_of, wall


def creature(x, y=0, size=100, **fields):
    return body(x, y, size=size, **{"tallness": size} | fields)


WEST, EAST = creature(0), creature(1000)
UPSTAIRS = area(box(-500, -500, 1500, 500), surfaces=(Surface(200),))


@pytest.mark.parametrize(
    ("width", "height", "across", "down"),
    [(100, 100, 25, 25), (50, 50, 12.5, 12.5), (200, 200, 50, 50), (300, 100, 100, 25), (400, 200, 150, 50)],
)
def test_the_outer_points_are_a_quarter_of_each_side_out_or_in_the_outermost_spaces(width, height, across, down):
    found = space_of().sight_lines(WEST, Body("cart", 1000, 0, width, height))
    expected = {(1000 + i * across, j * down) for i in (-1, 0, 1) for j in (-1, 0, 1)}
    assert {(line.x, line.y) for line in found} == expected


def test_only_a_body_bigger_than_one_space_takes_the_brightest_of_its_nine_points():
    lit = space_of(lamps=[Lamp("lamp", 0, 0, Glow(bright=180, dim=280))])
    assert [lit.brightness_at(creature(x, size=200)) for x in (230, 231, 330, 331)] == [2, 1, 1, 0]
    hex_token = Body("hex", 190, 0, 115.47, 100)
    assert [lit.brightness_at(each) for each in (creature(190), hex_token)] == [Brightness.DIM] * 2

    gloom = Lamp("gloom", 1000, 0, Glow(dim=60, is_darkness=True))
    night = area(box(940, -500, 1040, 500), shades=(Shade(0, 1),))
    noon = GlobalLight(shines_between=(0, 0.5))
    for space in (space_of(lamps=[gloom], global_light=noon), space_of(areas=[night], global_light=noon)):
        assert [space.brightness_at(creature(1000, size=size)) for size in (100, 200)] == [0, 2]
    assert space_of(lamps=[gloom]).view(WEST, creature(1000, size=400)).lines == 7  # all but to its centre and past it


@pytest.mark.parametrize(
    ("top", "observer", "target", "is_seen"),
    [
        (88, WEST, EAST, True),
        (89, WEST, EAST, False),
        (100, replace(WEST, eye_height=120), replace(EAST, eye_height=120), True),
        (60, replace(WEST, is_lying=True), EAST, True),  # the line has risen to 83 by then
        (60, WEST, replace(EAST, is_lying=True), False),
        (39, WEST, replace(EAST, is_lying=True, eye_height=120), True),
        (200, replace(WEST, z=200), replace(EAST, z=200), True),  # a wall of the storey below
    ],
)
def test_sight_and_sound_pass_from_eye_to_eye(top, observer, target, is_seen):
    space = space_of([fence(900, bottom=0, top=top)])
    expected = (9, Sound.CLEAR) if is_seen else (0, Sound.BLOCKED)
    for view in (space.view(observer, target), space.view(target, observer)):
        assert (view.lines, view.sound) == expected


@pytest.mark.parametrize(
    ("barrier", "target", "expected"),
    [
        (fence(900, top=49), EAST, LowWall.NONE),
        (fence(900, top=50), EAST, LowWall.HALF),
        (fence(900, top=74), EAST, LowWall.HALF),
        (fence(900, top=75), EAST, LowWall.THREE_QUARTERS),
        (fence(850, top=75), EAST, LowWall.NONE),  # a whole space from its edge
        (fence(1100, top=75), EAST, LowWall.NONE),  # behind it
        (wall(900, 15, 900, 500, top=75), EAST, LowWall.HALF),  # only three lines pass over its end
        (fence(900, top=75), creature(1000, size=200), LowWall.NONE),
        (fence(900, top=75), replace(EAST, z=20), LowWall.HALF),
        (fence(900, top=25), replace(EAST, is_lying=True), LowWall.THREE_QUARTERS),
        (fence(900, bottom=200, top=400), EAST, LowWall.NONE),
    ],
)
def test_a_low_wall_beside_a_target_is_measured_from_its_feet(barrier, target, expected):
    view = space_of([barrier]).view(WEST, target)
    assert (view.lines, view.covered_lines, view.low_wall) == (9, 0, expected)


def test_a_wall_that_is_lowered_in_place_becomes_a_low_wall():
    space = space_of([tall := fence(900)])
    assert space.view(WEST, EAST).low_wall is LowWall.NONE
    space.set_wall(replace(tall, top=60))
    assert space.view(WEST, EAST).low_wall is LowWall.HALF


def test_a_lamp_on_the_floor_shines_over_a_wall_that_eyes_pass():
    space = space_of([fence(100, bottom=0, top=60)], [Lamp("lamp", 0, 0, Glow(bright=2000))])
    assert [space.brightness_at(each) for each in (EAST, replace(EAST, is_lying=True))] == [2, 0]


def test_a_giant_stoops_under_a_ceiling_and_looks_over_its_edge_from_outside():
    giant, above, below = creature(0, size=400), replace(EAST, z=200), EAST
    space = space_of([fence(500, bottom=0, top=200)], areas=[UPSTAIRS])
    assert [space.view(giant, other).lines for other in (above, below)] == [0, 0]
    assert [space.view(other, giant).lines for other in (above, below)] == [0, 0]
    assert space.view(creature(-1000, size=500), above).lines == 9


def test_the_ground_parts_what_is_under_it_from_what_is_on_it():
    space, below = space_of(ground=0), replace(EAST, z=-200)
    view = space.view(WEST, below)
    assert (view.lines, view.sound, space.sight_lines(WEST, below)[0].stopped_by) == (0, Sound.BLOCKED, "ground")
    assert space.view(replace(WEST, z=-200), below).lines == 9


@pytest.mark.parametrize(
    ("heights", "layout", "expected"),
    [
        ((-200, 0), {}, True),
        ((0, 200), {}, True),
        ((0, 201), {}, False),
        ((600, 600), {}, True),
        ((0, 400), {"areas": [UPSTAIRS]}, True),
        ((0, 401), {"areas": [UPSTAIRS]}, False),
        ((0, 400), {"areas": [replace(UPSTAIRS, shapes=(box(0, 0, 500, 500),))]}, False),  # past the floor's edge
        ((1000, 1100), {"ground": 1000}, True),
        ((1000, 1100), {"levels": (Level("loft", 1000, 1400),)}, True),
        ((1000, 1300), {"levels": (Level("loft", 1000, 1400),)}, False),
    ],
)
def test_two_share_the_ground_within_ten_feet_of_their_floors_or_at_one_elevation(heights, layout, expected):
    a, b = (replace(each, z=z, level="loft") for each, z in zip((WEST, EAST), heights, strict=True))
    space = space_of(**layout)
    assert (space.view(a, b).shares_ground, space.view(b, a).shares_ground) == (expected, expected)


def test_a_body_is_between_two_only_at_its_own_height():
    ogre, flyer = creature(500, size=200), replace(EAST, z=1000)
    assert [is_on_centre_line(replace(ogre, z=z), WEST, EAST) for z in (0, 50, 51, -150, -151)] == [1, 1, 0, 1, 0]
    assert [is_on_centre_line(replace(ogre, z=z), WEST, flyer) for z in (0, 400, 700)] == [0, 1, 0]
    assert gap_between(replace(WEST, tallness=300, is_lying=True), replace(WEST, z=250)) == 150


@pytest.mark.parametrize("seed", range(0, 18, 3))
def test_the_centre_line_agrees_with_shapely(seed):
    dice, heights = Dice(seed), Random(seed)
    for _ in range(300):
        blocker, a, b = (replace(dice.body(id), z=heights.uniform(0, 200)) for id in "xab")
        line = shapely.LineString([(it.x, it.y, it.z + float(stature(it)) / 2) for it in (a, b)])
        over = rectangle(blocker).intersection(line)
        ends = [] if over.is_empty or over.equals(line) else shapely.points(shapely.get_coordinates(over))
        zs = [line.interpolate(line.project(end)).z for end in ends]
        expected = bool(zs) and min(zs) <= blocker.z + stature(blocker) and max(zs) >= blocker.z
        assert is_on_centre_line(blocker, a, b) == expected
