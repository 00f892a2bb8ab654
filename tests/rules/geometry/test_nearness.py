from dataclasses import replace
from math import inf

import pytest

from rules.geometry.measures import bearing, distance, gap_between, is_on_centre_line, overlap
from rules.geometry.parts import Door, Ellipse, Outline, Sound
from tests.rules.geometry.pieces import area, body, box, fence, space_of, wall

HERE = body(0, 0, id="here")
RING = area(box(0, 0, 900, 900), box(300, 300, 600, 600, is_hole=True))


def test_distance_counts_height_and_spares_a_large_creatures_bulk():
    ogre = body(300, 0, z=400, size=200)
    assert distance(HERE, ogre, 100) == space_of().view(HERE, ogre).distance == 450
    assert distance(HERE, body(300, 0, size=50), 100) == 300
    assert distance(HERE, body(10, 0, size=400), 100) == 0


def test_a_gap_runs_from_edge_to_edge():
    assert [gap_between(HERE, it) for it in (body(100, 100), body(400, 500), body(0, 0, z=70))] == [0, 500, 70]
    assert gap_between(replace(HERE, tallness=100), body(0, 0, z=130)) == 30
    assert gap_between(body(0, 0, level="hall"), body(0, 0, level="attic")) == inf


def test_touching_is_not_overlapping():
    tall = replace(HERE, tallness=100)
    others = (body(99, 0), body(100, 0), body(0, 0, z=99), body(0, 0, z=100))
    assert [overlap(tall, it) for it in others] == [overlap(it, tall) for it in others] == [True, False, True, False]
    assert overlap(HERE, body(0, 0))
    assert not overlap(body(0, 0, level="hall"), body(0, 0, level="attic"))


def test_the_centre_line_must_meet_the_blockers_outline():
    blockers = (body(200, 0), body(200, 50), body(200, 51), body(500, 0), body(200, 0, size=1000))
    assert [is_on_centre_line(it, HERE, body(400, 0)) for it in blockers] == [True, True, False, False, False]


def test_bearings_run_clockwise_from_east():
    assert [bearing(HERE, body(*at)) for at in ((5, 0), (0, 5), (-5, 0), (5, -5))] == [0, 90, 180, -45]


def test_bodies_are_near_when_strictly_within_the_gap():
    others = [body(199, 0, "near"), body(200, 0), body(0, 0, z=100), body(0, 0, level="attic")]
    assert space_of(bodies=[HERE, *others]).bodies_near(replace(HERE, level="hall"), 100) == ["near"]


def test_doors_are_near_whether_open_or_not():
    walls = [
        fence(149, id="shut", door=Door.SECRET),
        wall(-10, 0, 10, 0, id="open", door=Door.PLAIN, is_open=True),
        fence(-150, door=Door.PLAIN),
        fence(60),
        fence(60, door=Door.PLAIN, levels=frozenset({"attic"})),
        fence(60, door=Door.PLAIN, bottom=400),
    ]
    assert space_of(walls).doors_near(replace(HERE, level="hall"), 100) == ["open", "shut"]


def test_views_are_kept_to_those_in_sight_or_in_reach():
    space = space_of([fence(100, door=Door.PLAIN)], bodies=[HERE, body(-900, 0, "watcher")])
    space.set_body(body(600, 0, "listener"), reach=600)
    space.set_body(body(601, 0, "too far"), reach=600)
    expected = [("listener", 0, Sound.MUFFLED), ("watcher", 9, Sound.BLOCKED)]
    assert [(view.observer, view.lines, view.sound) for view in space.views_of(HERE)] == expected
    views = space.views_from(HERE, 600, ["watcher", "here", "too far", "listener", "gone", "watcher"])
    assert [(view.target, view.lines, view.sound) for view in views] == expected


def test_an_area_holds_its_outline_but_not_its_holes():
    space = space_of(areas=[replace(RING, shapes=(*RING.shapes, Ellipse(450, 450, 50, 50)))])
    held = [x for x in (-1, 0, 300, 301, 399, 400, 450) if space.areas_at(body(x, 450))]
    assert held == [0, 300, 400, 450]


def test_the_seam_of_two_holes_is_not_part_of_the_area():
    space = space_of(areas=[replace(RING, shapes=(*RING.shapes, box(600, 300, 900, 600, is_hole=True)))])
    assert space.areas_at(body(600, 450)) == space.areas_at(body(900, 450)) == []


def test_an_ellipse_is_exact_and_turns():
    assert space_of(areas=[area(Ellipse(0, 0, 500, 500))]).areas_at(body(300, 400)) == ["area"]
    space = space_of(areas=[area(Ellipse(0, 0, 500, 50, rotation=45))])
    assert (space.areas_at(body(300, 300)), space.areas_at(body(300, -300))) == (["area"], [])


@pytest.mark.parametrize(("includes_top", "heights"), [(True, [0, 399, 400]), (False, [0, 399])])
def test_an_area_has_a_bottom_and_a_top(includes_top, heights):
    space = space_of(areas=[replace(RING, bottom=0, top=400, includes_top=includes_top)])
    assert [z for z in (-1, 0, 399, 400, 401) if space.areas_at(body(100, 100, z=z))] == heights


def test_an_area_is_near_from_outside_inside_and_within_a_hole():
    space = space_of(areas=[RING])
    assert [x for x in (-150, -149, 150, 449, 450) if space.areas_near(body(x, 450), 100)] == [-149, 150, 449]


def test_only_the_true_outline_can_be_crossed_or_be_nearest():
    bitten = area(box(0, 0, 400, 400), box(200, 0, 600, 400), box(500, 100, 900, 300, is_hole=True))
    space = space_of(areas=[bitten])
    assert space.area_is_crossed("area", body(100, 200), body(550, 200))
    assert not space.area_is_crossed("area", body(100, 200), body(450, 200))
    assert not space.area_is_crossed("area", body(550, 200), body(1000, 200))
    assert space.nearest_point("area", body(880, 150)) == (600, 100)
    assert space.nearest_point("area", body(300, 150)) == (300, 150)


def test_an_area_without_a_proper_shape_is_nowhere():
    space = space_of(areas=[area(Outline(()), Outline(((0, 0), (9, 9))), Ellipse(0, 0, 0, 5))])
    assert space.areas_at(HERE) == space.areas_near(HERE, 100) == []
    assert not space.area_is_crossed("area", body(-50, 0), body(50, 0))
    assert space.nearest_point("area", body(7, 8)) == (7, 8)
