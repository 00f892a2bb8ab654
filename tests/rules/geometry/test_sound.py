"""Sound round corners. Lengths are worked out by hand, or by the brute force of `sound_oracle`."""

from dataclasses import replace
from math import hypot, inf
from random import Random

import numpy as np
import pytest

from bridge.reading.files import read_scene_file
from rules.geometry.parts import Barrier, Body, Door, Environment, Level, Restriction, Surface
from rules.geometry.space import Space
from tests.rules.geometry.pieces import LIMITED, area, body, box, chain, space_of, wall
from tests.rules.geometry.sound_oracle import ways
from tests.rules.geometry.test_properties import REAL_MAPS

MAKER, LISTENER = body(-300, 0, "maker", tallness=100), body(300, 0, "listener", tallness=100)
FAR = 5000


def way(walls, maker=MAKER, listener=LISTENER, reach=3000, toll=inf, **rest):
    """Its length, and its doors; None if there is none."""
    found = space_of(walls, bodies=[listener], **rest).sound_ways(maker, [listener.id], reach, toll).get(listener.id)
    return found and (pytest.approx(found.length), found.doors)


def partition(gap, x=0, **kind):
    """A wall from far north to far south, but for a gap that begins at y = 400."""
    return [wall(x, -FAR, x, 400, **kind), wall(x, 400 + gap, x, FAR, **kind)]


def door(x, y0, y1, id="door", **kind):
    return wall(x, y0, x, y1, id=id, door=Door.PLAIN, **kind)


def test_it_takes_the_shorter_way_round_a_wall_and_is_in_reach_at_exactly_its_length():
    screen = [wall(0, -900, 0, 400)]
    assert way(screen) == way(screen, reach=1000) == (1000, ())
    assert way(screen, reach=999.9) is None


def test_it_bends_as_often_as_it_must():
    assert way(chain((-100, 400), (-100, -FAR), (100, -FAR), (100, 400))) == (2 * hypot(200, 400) + 200, ())


@pytest.mark.parametrize(("gap", "passes"), [(0, False), (1, False), (19.9, False), (20, True), (100, True)])
def test_a_way_that_bends_passes_no_gap_under_a_fifth_of_a_space(gap, passes):
    assert way(partition(gap)) == ((1000, ()) if passes else None)
    short_of_a_wall = [wall(0, -FAR, 0, 400), wall(-FAR, 400 + gap, FAR, 400 + gap)]
    assert way(short_of_a_wall) == ((1000, ()) if passes else None)


def test_a_straight_way_passes_any_gap():
    assert way(partition(2), replace(MAKER, y=401), replace(LISTENER, y=401)) == (600, ())


def test_the_gaps_beside_a_door_count_as_that_door():
    assert way([*partition(100), door(0, 405, 495)]) == (1000, ("door",))
    assert way([*partition(100), door(8, 390, 510)])[1] == ("door",)
    assert way([*partition(100), door(0, 405, 495, is_open=True)]) == (1000, ())


def test_a_second_closed_door_stops_it_or_adds_its_toll():
    walls = [each for x in (-100, 0, 100) for each in (*partition(100, x), door(x, 400, 500, f"at {x}"))]
    assert way(walls) is None
    assert way(walls, toll=600) == (2 * hypot(200, 400) + 200 + 1200, ("at -100", "at 0", "at 100"))


def test_a_view_has_both_the_open_way_and_the_shorter_one_through_a_door():
    space = space_of([wall(0, -FAR, 0, 100), door(0, 100, 200), wall(0, 200, 0, 400)])
    space.set_body(LISTENER, 2000, 2000)
    assert space.view(LISTENER, MAKER)[-2:] == pytest.approx((1000, 2 * hypot(300, 100)))
    space.set_wall(door(0, 100, 200, is_open=True))
    assert space.view(LISTENER, MAKER)[-2:] == pytest.approx((2 * hypot(300, 100),) * 2)


def test_limited_walls_count_along_the_whole_way():
    screen, hedges = wall(0, -FAR, 0, 400), [wall(x, -FAR, x, FAR, LIMITED) for x in (-200, 200)]
    assert (way([screen, hedges[0]]), way([screen, *hedges])) == ((1000, ()), None)


def test_a_window_passes_the_sound_of_whoever_is_near_it():
    def through(threshold):
        return way([*partition(100), wall(0, 400, 0, 500, Barrier(Restriction.PROXIMITY, threshold))])

    assert (through(500), through(400)) == ((1000, ()), None)  # the maker's edge is 450 from it


def test_walls_of_other_heights_and_levels_neither_stop_it_nor_close_a_gap():
    upstairs = [wall(0, 400, 0, 500, bottom=200), wall(0, 405, 0, 495, levels=frozenset({"attic"}))]
    pair = (replace(each, level="hall") for each in (MAKER, LISTENER))
    assert way([*partition(100), *upstairs, wall(-9, 400, 9, 500, top=50)], *pair) == (1000, ())


def test_big_bodies_count_from_their_outermost_spaces():
    assert way([wall(0, -900, 0, 400)], replace(MAKER, width=300, height=300), reach=900) == (900, ())


def storeys(hole, walls=()):
    """The maker is straight under the listener. Their middles are 150 below the floor and 50 above it."""
    floor = area(box(-FAR, -FAR, FAR, FAR), box(400, -hole / 2, 400 + hole, hole / 2, True), surfaces=(Surface(200),))
    below, above = replace(MAKER, x=0, level="hall"), replace(LISTENER, x=0, z=200, level="attic")
    levels = Level("hall", 0, 200), Level("attic", 200, 400)
    space = space_of(walls, areas=[floor], bodies=[below, above], levels=levels)
    up, down = space.sound_ways(below, [above.id], 3000), space.sound_ways(above, [below.id], 3000)
    return [each.length for each in (*up.values(), *down.values())]


def test_it_goes_from_storey_to_storey_by_an_opening_but_not_by_a_crack():
    assert storeys(100) == pytest.approx([hypot(400, 150) + hypot(400, 50)] * 2, rel=0.01)
    assert storeys(15) == []


def test_each_storeys_own_walls_are_in_its_way():
    screen = wall(200, -FAR, 200, 300, levels=frozenset({"attic"}))
    by_the_corner = hypot(400, 50, 150) + hypot(hypot(200, 250) + hypot(200, 300), 50)
    assert storeys(100, [screen]) == pytest.approx([by_the_corner] * 2, rel=0.03)
    assert storeys(100, [replace(screen, y1=FAR)]) == []


def check_against_brute_force(space, walls, source, targets, reach):
    """Gives how many of the ways bend."""
    side = space.environment.space
    maker, *listeners = (Body(str(n), at.real, at.imag, side, side) for n, at in enumerate([source, *targets]))
    for each in listeners:
        space.set_body(each, reach, reach)
    ids, points = [each.id for each in listeners], np.array([(at.real, at.imag) for at in targets])
    views, noises = space.views_to(maker, ids), space.sound_ways(maker, ids, reach, side)
    quiet, loud = ways(walls, source, targets, reach + 1, side), ways(walls, source, targets, reach + 1, side, side)
    over, along_with_it = space.sound_over(maker, points, reach, side)
    assert along_with_it == noises
    for each, (open_way, any_way), (_, noise), spread in zip(listeners, quiet, loud, over, strict=True):
        view = views[each.id]
        assert view == space.view(each, maker)  # one search for all, and one for each
        found = view.distance if view.sound == 2 else view.open_way, view.distance if view.sound else view.way
        found += noises[each.id].length if each.id in noises else inf, spread
        expected = np.minimum((open_way, any_way, noise, noise), reach)
        assert np.minimum(found, reach) == pytest.approx(expected, rel=0.03), (source, each)
    return sum(abs(at - source) + 1 < length < reach for at, (_, length) in zip(targets, quiet, strict=True))


def near(dice, at, reach):
    return at + complex(dice.uniform(-reach, reach), dice.uniform(-reach, reach))


def test_it_agrees_with_brute_force_among_carelessly_drawn_rooms():
    bent = 0
    for seed in range(12):
        dice, walls = Random(seed), []
        for _ in range(22):
            start, run = (
                complex(dice.randrange(-3, 4), dice.randrange(-3, 4)) * 150,
                dice.choice([150, 150j, 300, 300j]),
            )
            one, other = (near(dice, end, dice.choice([0, 0, 9])) for end in (start, start + run))
            kind = dice.choice([{}, {}, {}, {"door": Door.PLAIN, "is_open": dice.random() < 0.3}])
            ends = [complex(*end) for w in walls if w.door for end in ((w.x0, w.y0), (w.x1, w.y1))]
            if any(abs(own - end) < 30 for own in (one, other) for end in ends):
                kind = {}  # two doors that meet are one to the kernel, and the oracle would count both
            if all(abs(one + other - complex(w.x0 + w.x1, w.y0 + w.y1)) > 200 for w in walls):
                walls.append(wall(one.real, one.imag, other.real, other.imag, **kind))
        targets = [near(dice, 0, 500) for _ in range(12)]
        bent += check_against_brute_force(Space(Environment(), walls), walls, near(dice, 0, 300), targets, 1200)
    assert bent > 40


@pytest.mark.skipif(not REAL_MAPS, reason="the published maps are not part of the repository")
def test_it_agrees_with_brute_force_on_published_maps():
    bent, dice = 0, Random(1)
    for path in REAL_MAPS:
        scene = read_scene_file(path.read_bytes())[0].scene
        walls, side = [marked.wall for marked in scene.walls.values()], scene.settings.environment.space
        space = Space(scene.settings.environment, walls)
        for anchor in dice.sample(walls, min(len(walls), 2)):
            source = near(dice, complex(anchor.x0, anchor.y0), 2 * side)
            bent += check_against_brute_force(
                space, walls, source, [near(dice, source, 4 * side) for _ in range(15)], 6 * side
            )
    assert bent > 20
