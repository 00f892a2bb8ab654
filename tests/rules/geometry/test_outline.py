from math import cos, sin, tau
from random import Random

import numpy as np
import pytest
import shapely

from rules.geometry import outline
from rules.geometry.outline import trace_outline
from rules.geometry.parts import Outline
from tests.rules.geometry.oracle import region
from tests.rules.geometry.pieces import area, box


def jagged_ring(corners, x=0, is_hole=False):
    spokes = ((1500 + 40 * (number % 2), tau * number / corners) for number in range(corners))
    return Outline(tuple((x + radius * cos(angle), radius * sin(angle)) for radius, angle in spokes), is_hole)


def length_of(segments):
    return np.hypot(*(segments[:, 2:] - segments[:, :2]).T).sum()


@pytest.mark.parametrize("seed", range(60))
def test_the_outline_of_tangled_shapes_is_shapelys(seed):
    dice = Random(seed)

    def shape(is_hole):
        x, y = dice.randrange(8) * 100, dice.randrange(8) * 100
        if dice.random() < 0.5:
            return box(x, y, x + dice.randint(1, 4) * 100, y + dice.randint(1, 4) * 100, is_hole)
        corners, snap = dice.choice([5, 12, 60]), dice.choice([1e-3, 1, 20])
        spokes = [(dice.uniform(200, 400), tau * number / corners) for number in range(corners)]
        points = [(x + snap * round(r * cos(a) / snap), y + snap * round(r * sin(a) / snap)) for r, a in spokes]
        return Outline(tuple(points), is_hole) if shapely.Polygon(points).is_valid else shape(is_hole)

    wood = area(*(shape(number > 0 and dice.random() < 0.4) for number in range(dice.randint(1, 8))))
    traced, expected = shapely.multilinestrings(trace_outline(wood).reshape(-1, 2, 2)), region(wood).boundary
    assert traced.difference(expected.buffer(1e-3)).length < 0.01
    assert expected.difference(traced.buffer(1e-3)).length < 0.01


def test_an_edge_that_is_drawn_there_and_back_is_no_outline():
    outer, inner = [(0, 0), (900, 0), (900, 900), (0, 900), (0, 0)], [(300, 300), (300, 600), (600, 600), (600, 300)]
    keyhole = Outline((*outer, *inner, inner[0]))
    spiked = Outline(((0, 0), (900, 0), (900, 900), (1200, 1300), (900, 900), (0, 900)))
    assert [length_of(trace_outline(area(shape))) for shape in (keyhole, spiked)] == [3600 + 1200, 3600]


def test_a_long_outline_is_tested_only_where_another_meets_it(monkeypatch):
    asked, find = [], outline.find_top_polygons
    monkeypatch.setattr(outline, "find_top_polygons", lambda *given: asked.append(len(given[2])) or find(*given))
    wood = area(jagged_ring(3000), box(1400, -50, 1600, 50, is_hole=True))
    assert length_of(trace_outline(wood)) == pytest.approx(region(wood).length)
    assert asked[0] < 100
