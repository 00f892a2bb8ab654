from dataclasses import replace
from math import inf, nan
from random import Random

import numpy as np
import pytest
from numba.extending import is_jitted

from rules.geometry import wall_store
from rules.geometry.grid import build_grid
from rules.geometry.kernel import areas, beam, edges, floors, light, nearby, outlines, pairs, plane, sight, smoke, walls
from rules.geometry.parts import Brightness, Door, Glow, Lamp
from rules.geometry.space import Space, warm_up
from tests.rules.geometry.dice import Dice
from tests.rules.geometry.oracle import Oracle
from tests.rules.geometry.pieces import LIMITED, area, body, box, fence, space_of, wall


@pytest.mark.parametrize("filled", [False, True])
def test_the_index_stays_small_when_everything_spans_the_map(filled):
    ends = np.random.default_rng(1).uniform(-1e7, 1e7, (100_000, 4))
    assert len(build_grid(ends, filled=filled).cells) < 15 * len(ends)


def test_a_far_outlier_does_not_crowd_the_rest_into_one_cell():
    starts = np.random.default_rng(1).uniform(0, 10_000, (5000, 2))
    xs, ys, cells = build_grid(np.vstack((np.hstack((starts, starts + 100)), [[1e7, 1e7, 1e7, -1e7]])), filled=False)
    assert np.diff(cells[: (len(xs) - 1) * (len(ys) - 1) + 1]).max() < 30


@pytest.mark.parametrize("seed", [2, 3, 4, 6])
def test_very_long_walls_and_far_bodies_are_judged_exactly(seed):
    dice = Dice(seed)
    environment, short, lamps, zones = dice.map()
    far = [(dice.randint(-(10**7), 10**7), dice.randint(-(10**7), 10**7)) for _ in range(5)]
    long = [wall(x, y, 1000 - x + dice.randint(-900, 900), 1000 - y, LIMITED) for x, y in far[:3]]
    parts = environment, short + long, lamps, zones
    space, oracle = Space(*parts), Oracle(*parts)
    for a in dice.several(dice.body, 8):
        for b in (dice.body("near"), *(body(*at) for at in far[3:])):
            assert (space.view(a, b)[3:-2], space.view(b, a)[3:-2]) == (oracle.view(a, b), oracle.view(b, a))


@pytest.mark.parametrize("bad", [nan, inf, -inf, 1e300])
def test_a_wild_coordinate_does_not_disturb_the_rest(bad):
    lamps = [Lamp("lost", bad, 0, Glow(dim=100)), Lamp("gloom", 0, 900, Glow(dim=100, is_darkness=True))]
    space = space_of([fence(500), wall(bad, 7000, 0, 7000)], lamps, [area(box(900, 900, bad, 950))])
    space.set_body(lost := body(bad, bad, "lost", glow=Glow(dim=100)), reach=600)
    space.set_body(body(0, 0, "west"))
    space.set_body(body(1000, 0, "east"))
    assert space.count_lines()[1:, 1:].tolist() == [[9, 0], [0, 9]]
    assert space.brightness_at(body(100, 0)) is Brightness.DARK
    assert len(space.sight_lines(lost, body(0, 0))) == 9
    assert space.doors_near(lost, 100) == []


def test_two_thousand_bodies_come_and_go():
    dice = Random(1)
    crowd = [body(dice.choice([-1, 1]) * dice.uniform(100, 900), dice.uniform(-900, 900)) for _ in range(2000)]
    space = space_of([fence(0)], bodies=crowd)
    for gone in crowd[::3]:
        space.remove_body(gone.id)
    expected = sorted(each.id for number, each in enumerate(crowd) if number % 3 and each.x > 0)
    assert [view.observer for view in space.views_of(body(2000, 0))] == expected


def test_a_door_toggle_keeps_the_index(monkeypatch):
    door, west, east = fence(500, door=Door.PLAIN), body(0, 0), body(1000, 0)
    space = space_of([door])
    assert space.view(west, east).lines == 0
    monkeypatch.delattr(wall_store, "build_grid")
    space.set_wall(replace(door, is_open=True))
    assert space.view(west, east).lines == 9


def test_nothing_is_compiled_after_the_warm_up_and_nothing_twice():
    warm_up()
    modules = (areas, beam, edges, floors, light, nearby, outlines, pairs, plane, sight, smoke, walls)
    functions = [value for module in modules for value in vars(module).values() if is_jitted(value)]
    entries = [function for function in functions if not function.targetoptions.get("no_cpython_wrapper")]
    assert {len(function.signatures) for function in entries} == {1}
    dice = Dice(1)
    space, a, b = Space(*dice.map()), dice.body("a"), dice.body("b")
    space.set_body(b, reach=600)
    for ask in (space.views_of, space.brightness_at, space.in_darkness_source, space.areas_at):
        ask(a)
    for ask in (space.areas_near, space.bodies_near, space.doors_near):
        ask(a, 100)
    space.views_from(a, 600, ["b"])
    space.sight_lines(a, b)
    space.area_is_crossed("area0", a, b)
    space.nearest_point("area0", a)
    assert max(len(function.signatures) for function in functions) == 1
