from dataclasses import replace
from math import inf

import pytest

from rules.geometry.parts import Barrier, Door, Restriction, Sound
from tests.rules.geometry.pieces import LIMITED, OPEN, body, chain, fence, space_of, wall

WEST, EAST = body(0, 0), body(1000, 0)


def lines(walls, observer=WEST, target=EAST):
    return space_of(walls).view(observer, target).piercing_lines


def centre_passes(walls, observer=WEST, target=EAST):
    return space_of(walls).sight_lines(observer, target)[0].stopped_by is None


def sound(walls, listener=WEST, maker=EAST):
    return space_of(walls).view(listener, maker).sound


@pytest.mark.parametrize(("reaches_to", "passing"), [(-20, 9), (-5, 6), (5, 3), (20, 0)])
def test_a_wall_stops_the_lines_that_it_reaches(reaches_to, passing):
    # Half way there, the three rows of lines are at about y = -12.5, 0 and 12.5.
    assert lines([wall(500, -500, 500, reaches_to)]) == passing


def test_sight_and_sound_each_have_their_own_value():
    assert (lines([fence(500, sight=OPEN)]), sound([fence(500, sight=OPEN)])) == (9, Sound.BLOCKED)
    assert (lines([fence(500, sound=OPEN)]), sound([fence(500, sound=OPEN)])) == (0, Sound.CLEAR)


@pytest.mark.parametrize("door", [Door.PLAIN, Door.SECRET])
def test_a_door_stops_sight_unless_it_is_open(door):
    states = ({}, {"is_locked": True}, {"is_open": True})
    assert [lines([fence(500, door=door, **state)]) for state in states] == [0, 0, 9]


def test_a_one_way_wall_stops_one_side():
    walls, north, south = [wall(0, 0, 100, 0, stopped_side=-1)], body(50, -50), body(50, 50)
    assert (lines(walls, north, south), lines(walls, south, north)) == (0, 9)


def test_a_line_stops_at_the_second_limited_wall():
    walls = [fence(700, LIMITED, id="third"), fence(300, LIMITED), fence(500, LIMITED, id="second")]
    assert (lines(walls[:1]), lines(walls[:2])) == (9, 0)
    assert space_of(walls).sight_lines(WEST, EAST)[0] == (1000, 0, "second", (500, 0))


@pytest.mark.parametrize(
    "points",
    [
        [(500, -100), (500, 0), (500, 100)],
        [(400, -100), (500, 0), (400, 100)],
        [(400, -100), (500, 0), (600, -100)],
        [(400, -100), (400, 0), (600, 0), (600, 100)],
        [(500, -100), (500, 100), (500, -100)],
        [(500, -100), (500, 0), (500, 0), (500, 100)],
    ],
    ids=["straight", "corner", "grazed corner", "step along the line", "doubled", "zero-length link"],
)
def test_a_joint_never_leaks_and_a_limited_one_counts_once(points):
    assert not centre_passes(chain(*points))
    assert centre_passes(chain(*points, barrier=LIMITED))
    assert not centre_passes([*chain(*points, barrier=LIMITED), fence(800, LIMITED)])


@pytest.mark.parametrize(("door_id", "wall_id"), [("a", "b"), ("b", "a")])
def test_at_a_doorpost_the_wall_is_named_since_opening_the_door_would_not_help(door_id, wall_id):
    walls = [wall(500, 0, 500, 100, door=Door.PLAIN, id=door_id), wall(500, -100, 500, 0, id=wall_id)]
    stoppers = {(line.y, line.stopped_by) for line in space_of(walls).sight_lines(WEST, EAST)}
    assert stoppers == {(-25, wall_id), (0, wall_id), (25, door_id)}


def test_a_line_along_the_stem_of_a_t_joint_is_stopped_by_its_bar():
    assert not centre_passes([wall(200, 0, 500, 0), wall(500, -100, 500, 100)])


def test_walls_in_line_or_of_no_length_stop_nothing():
    assert lines([wall(200, 0, 500, 0), wall(600, 0, 600, 0)]) == 9


def test_grazing_a_free_end_stops_a_line():
    assert not centre_passes([wall(500, 0, 500, 100)])
    assert centre_passes([wall(500, 0.001, 500, 100)])


def test_a_line_leaves_a_wall_that_it_starts_on_but_does_not_reach_a_point_on_one():
    assert lines([fence(0)]) == 9
    assert lines([fence(1000)]) == 3


@pytest.mark.parametrize(
    ("heights", "passes"),
    [((-inf, 200), False), ((-inf, 199), True), ((200, inf), False), ((201, inf), True)],
)
def test_a_walls_top_and_bottom_belong_to_it(heights, passes):
    walls = [fence(500, bottom=heights[0], top=heights[1])]
    assert centre_passes(walls, WEST, replace(EAST, z=400)) is passes


def test_a_low_wall_stops_only_the_low_lines():
    # The lines to x = 975, 1000 and 1025 are 205, 200 and 195 px up at the wall.
    assert lines([fence(500, top=201)], WEST, replace(EAST, z=400)) == 3


@pytest.mark.parametrize(
    ("kind", "threshold", "passing"),
    [
        (Restriction.PROXIMITY, 451, 9),
        (Restriction.PROXIMITY, 450, 0),
        (Restriction.PROXIMITY, None, 0),
        (Restriction.REVERSE_PROXIMITY, 549, 9),
        (Restriction.REVERSE_PROXIMITY, 550, 0),
        (Restriction.REVERSE_PROXIMITY, None, 0),
    ],
)
def test_a_threshold_counts_from_the_observers_edge(kind, threshold, passing):
    assert lines([fence(500, Barrier(kind, threshold))]) == passing


@pytest.mark.parametrize(
    ("kind", "wall_x", "reaches"),
    [(Restriction.PROXIMITY, 150, 250), (Restriction.REVERSE_PROXIMITY, 250, 350)],
)
def test_an_attenuated_window_shows_only_so_far(kind, wall_x, reaches):
    # With a threshold of 10 ft, a gap of 5 ft (or 15 ft in reverse) shows 5 ft more.
    space = space_of([fence(wall_x, Barrier(kind, 200), attenuates=True, id="window")])
    assert space.sight_lines(WEST, body(reaches, 0))[0].stopped_by is None
    assert space.sight_lines(WEST, body(reaches + 1, 0))[0][2:] == ("window", pytest.approx((reaches, 0)))


def test_an_observer_right_at_an_attenuated_window_sees_without_limit():
    assert lines([fence(50, Barrier(Restriction.PROXIMITY, 200), attenuates=True)]) == 9


@pytest.mark.parametrize(("wall_x", "covered"), [(851, 9), (850, 0), (100, 0)])
def test_only_walls_less_than_a_space_from_the_targets_edge_cover_it(wall_x, covered):
    assert space_of([fence(wall_x)]).view(WEST, EAST).covered_lines == covered


def test_a_near_wall_covers_even_behind_a_far_one():
    assert space_of([fence(100), wall(900, -500, 900, -5)]).view(WEST, EAST).covered_lines == 3


def test_a_near_limited_wall_does_not_cover_with_the_help_of_a_far_one():
    view = space_of([fence(100, LIMITED), fence(900, LIMITED)]).view(WEST, EAST)
    assert (view.piercing_lines, view.covered_lines) == (0, 0)


@pytest.mark.parametrize(
    ("x", "y", "in_angle"),
    [(0, 500, True), (550, 500, True), (551, 500, False), (0, -500, False), (0, -75, True), (0, -76, False)],
)
def test_one_point_in_the_cone_or_the_observers_own_circle_is_enough(x, y, in_angle):
    assert space_of().view(body(0, 0, facing=90, vision_angle=90), body(x, y)).in_angle is in_angle


def test_sound_is_muffled_by_exactly_one_closed_door():
    door, other_door = fence(500, door=Door.PLAIN), fence(700, door=Door.PLAIN)
    assert sound([door]) is Sound.MUFFLED
    assert sound([door, replace(other_door, is_open=True), fence(200, LIMITED)]) is Sound.MUFFLED
    assert sound([door, other_door]) is Sound.BLOCKED
    assert sound([door, fence(700)]) is Sound.BLOCKED
    assert sound([replace(door, sound=OPEN)]) is Sound.CLEAR


def test_the_joint_of_a_double_door_is_one_door():
    assert sound([wall(500, -100, 500, 0, door=Door.PLAIN), wall(500, 0, 500, 100, door=Door.PLAIN)]) is Sound.MUFFLED


def test_sound_travels_from_the_target():
    stops_the_west = [fence(500, stopped_side=1)]
    assert (sound(stops_the_west, WEST, EAST), sound(stops_the_west, EAST, WEST)) == (Sound.CLEAR, Sound.BLOCKED)


@pytest.mark.parametrize("step", [(91.3, 52.7), (78.808, 45.5), (0.1 + 100, 100 / 3), (-70.7, 170.7)])
def test_in_line_and_grazing_hold_where_coordinates_are_inexact(step):
    def at(steps):
        return 1000.1 + steps * step[0], 2000.7 + steps * step[1]

    for length in range(4, 30):
        ends, (x, y) = (body(*at(0)), body(*at(length))), at(2)
        assert centre_passes([wall(*at(1), *at(3)), wall(*at(length + 1), *at(length + 3))], *ends)
        assert not centre_passes([wall(x, y, x, y + 100)], *ends)
        assert not centre_passes([wall(x, y, x, y - 100)], *ends)
