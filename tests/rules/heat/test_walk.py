"""The shortest way on foot."""

import pytest

from rules.geometry.parts import Door
from rules.heat.walk import find_walk, in_the_way
from rules.model.memory import Spot
from tests.rules.heat.yards import BOUNDS
from tests.rules.playing import SPACE, Play, door, guard, wall


def walk(*things, to=(5.5, 0.5), start=(0.5, 0.5), avoid=()):
    play = Play(guard(*start), *things, bounds=BOUNDS)
    bodies = [play[each].body for each in avoid]
    return find_walk(play.engine._context, play["guard"].body, Spot(to[0] * SPACE, to[1] * SPACE), bodies)


def spaces(found):
    return [(stride.to[0] / SPACE, stride.to[1] / SPACE) for stride in found.strides]


def two_doors(near, far):
    return (
        wall(3, -9, 3, 0),
        door(3, 0, 3, 1, "near", **near),
        wall(3, 1, 3, 6),
        door(3, 6, 3, 7, "far", **far),
        wall(3, 7, 3, 20),
    )


LOCKED, SECRET = {"is_locked": True}, {"door": Door.SECRET}


@pytest.mark.parametrize(
    ("near", "far", "strides", "opened", "stopped_by"),
    [
        ({}, {}, 5, ["near"], None),
        (LOCKED, {}, 13, ["far"], None),
        (SECRET, {"is_open": True}, 13, [], None),
        (LOCKED, LOCKED, 2, [], "near"),
        (SECRET, LOCKED, 6, [], "far"),
    ],
)
def test_it_opens_ordinary_doors_and_stops_at_another_only_if_it_must(near, far, strides, opened, stopped_by):
    found = walk(*two_doors(near, far))
    assert (len(found.strides), found.stopped_by) == (strides, stopped_by)
    assert [each for stride in found.strides for each in stride.doors] == opened


def test_walls_can_leave_no_way():
    assert walk(wall(3, -9, 3, 20)) is None


def test_it_goes_round_those_that_it_avoids_and_stops_on_its_own_side_of_one():
    others = guard(2.5, 0.5, "between"), guard(5.5, 0.5, "there")
    assert spaces(walk(*others)) == [(x + 0.5, 0.5) for x in range(1, 6)]
    assert spaces(walk(*others, avoid=["between", "there"])) == [(1.5, 0.5), (2.5, 1.5), (3.5, 0.5), (4.5, 0.5)]


def test_it_ends_on_the_side_of_a_wall_that_the_place_is_on():
    assert spaces(walk(wall(3.2, -9, 3.2, 3), to=(3.1, 0.5))) == [(1.5, 0.5), (2.5, 0.5)]


def test_it_sets_out_from_between_spaces_and_goes_nowhere_if_it_is_there():
    assert spaces(walk(start=(0.9, 0.7), to=(2.5, 0.5))) == [(1.5, 0.5), (2.5, 0.5)]
    assert walk(to=(0.6, 0.6)) == ([], None)


def test_what_is_in_a_legs_way_comes_nearest_first():
    things = wall(4, 0, 4, 1, "a"), door(2, 0, 2, 1, "b"), door(3, 0, 3, 1, "open", is_open=True)
    play = Play(guard(0.5, 0.5), *things, wall(1, 0, 1, 1, stops_movement=False))
    assert [each.id for each in in_the_way(play.engine._context, play["guard"].body, (550, 50))] == ["b", "a"]
