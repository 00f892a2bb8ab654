from dataclasses import replace

from rules.geometry.parts import Brightness, Glow, Lamp, Level, Sound, Surface
from tests.rules.geometry.pieces import area, body, box, fence, space_of

HALL, ATTIC = frozenset({"hall"}), frozenset({"attic"})
LEVELS = (Level("hall", 0, 400, ATTIC), Level("attic", 400, 800, HALL))
FLOOR = area(box(-2000, -2000, 2000, 2000), id="floor", surfaces=(Surface(400),))
# The guard's eye is 50 px up and the thief's 450, so the line between them is at the floor's height at x = 700.
GUARD, THIEF = body(0, 0, level="hall", tallness=100), body(800, 0, z=400, level="attic", tallness=100)
STAIRWELL = replace(FLOOR, shapes=(*FLOOR.shapes, box(650, -50, 750, 50, is_hole=True)))


def senses(space, observer=GUARD, target=THIEF):
    view = space.view(observer, target)
    return view.piercing_lines, view.sound


def test_a_floor_stops_sight_and_sound_both_ways():
    space = space_of(areas=[FLOOR], levels=LEVELS)
    assert senses(space) == senses(space, THIEF, GUARD) == (0, Sound.BLOCKED)
    assert space.sight_lines(GUARD, THIEF)[0][2:] == ("floor", (700, 0))


def test_a_stairwell_lets_lines_through():
    space = space_of(areas=[STAIRWELL], levels=LEVELS)
    assert senses(space) == (9, Sound.CLEAR)
    assert senses(space, replace(GUARD, y=1000)) == (0, Sound.BLOCKED)


def test_a_glass_floor_stops_only_sound():
    glass = replace(FLOOR, surfaces=(Surface(400, stops_sight=False),))
    assert senses(space_of(areas=[glass], levels=LEVELS)) == (9, Sound.BLOCKED)


def test_whoever_stands_on_a_floor_is_above_it():
    space, standing = space_of(areas=[FLOOR]), body(0, 0, z=400)
    assert senses(space, standing, body(500, 0, z=600)) == (9, Sound.CLEAR)
    assert senses(space, standing, body(500, 0, z=399)) == (0, Sound.BLOCKED)


def test_a_giants_head_is_not_upstairs():
    assert senses(space_of(areas=[FLOOR], levels=LEVELS), replace(GUARD, tallness=2000)) == (0, Sound.BLOCKED)


def test_a_level_sees_only_those_that_it_lists_but_hears_the_rest():
    space = space_of(levels=(Level("hall", 0, 400), LEVELS[1]))
    assert (senses(space), senses(space, THIEF, GUARD)) == ((0, Sound.CLEAR), (9, Sound.CLEAR))
    assert {line.stopped_by for line in space.sight_lines(GUARD, THIEF)} == {"attic"}


def test_a_wall_counts_only_on_its_levels():
    walls = [fence(400, levels=levels) for levels in (HALL, ATTIC, frozenset())]
    assert [senses(space_of([it], levels=LEVELS), GUARD, replace(GUARD, x=800))[0] for it in walls] == [0, 9, 0]


def test_each_part_of_a_line_between_levels_meets_its_own_walls():
    walls = [fence(x, levels=levels) for x in (300, 750) for levels in (HALL, ATTIC)]
    assert [senses(space_of([it], levels=LEVELS))[0] for it in walls] == [0, 9, 9, 0]


def test_a_map_may_have_hundreds_of_levels():
    levels = tuple(Level(f"level{number}", number * 400, number * 400 + 400) for number in range(200))
    space = space_of([fence(400, levels=frozenset({"level130"}))], levels=levels)
    walled = [it.id for it in levels if not senses(space, body(0, 0, level=it.id), body(800, 0, level=it.id))[0]]
    assert walled == ["level130"]


def test_a_lamp_lights_only_its_levels_and_not_through_a_floor():
    lamp = Lamp("lamp", 0, 0, Glow(bright=1000), z=50, levels=HALL | ATTIC)
    assert space_of([], [lamp], [STAIRWELL], levels=LEVELS).brightness_at(THIEF) is Brightness.BRIGHT
    assert space_of([], [lamp], [FLOOR], levels=LEVELS).brightness_at(THIEF) is Brightness.DARK
    assert space_of([], [replace(lamp, levels=HALL)], levels=LEVELS).brightness_at(THIEF) is Brightness.DARK


def test_light_ends_overhead_only_on_a_map_with_levels():
    lamp, bird = Lamp("lamp", 0, 0, Glow(100, 200)), body(100, 0, z=200, level="hall")
    assert space_of(lamps=[lamp]).brightness_at(bird) is Brightness.BRIGHT
    assert space_of(lamps=[lamp], levels=LEVELS).brightness_at(bird) is Brightness.DIM
    assert space_of(lamps=[lamp], levels=LEVELS).brightness_at(replace(bird, z=201)) is Brightness.DARK
