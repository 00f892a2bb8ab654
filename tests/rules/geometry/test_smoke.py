"""What stops sight without being a barrier: smoke, and darkness of several ranks."""

from dataclasses import replace

import pytest

from rules.geometry.parts import Ellipse, Glow, Lamp, Sound
from tests.rules.geometry.pieces import area, body, box, space_of

WEST, EAST = body(0, 0, tallness=100), body(1000, 0, tallness=100)
BANK = box(400, -500, 600, 500)


@pytest.mark.parametrize(
    ("smoke", "lines"),
    [
        (area(BANK), 0),
        (area(box(990, -10, 1010, 10)), 0),  # around one's centre, and no more
        (area(box(400, 5, 600, 500)), 6),
        (area(BANK, box(300, -50, 700, 50, is_hole=True)), 9),
        (area(Ellipse(500, 300, 400, 295)), 6),
        (area(BANK, bottom=0, top=80), 9),  # both look over it
        (area(box(900, -500, 1100, 500), bottom=0, top=20), 0),  # one stands in it
        (area(BANK, bottom=100), 9),
    ],
)
def test_smoke_stops_sight_into_it_out_of_it_and_through_it(smoke, lines):
    space = space_of(areas=[replace(smoke, is_opaque=True)])
    for pair in ((WEST, EAST), (EAST, WEST)):
        view = space.view(*pair)
        assert (view.lines, view.smokeless_lines) == (lines, lines)
        assert (view.piercing_lines, view.covered_lines, view.sound) == (9, 0, Sound.CLEAR)


def test_a_slanting_line_meets_smoke_only_at_its_height():
    space = space_of(areas=[area(BANK, bottom=0, top=589, is_opaque=True)])
    assert space.view(WEST, replace(EAST, z=1400)).lines == 9
    line = space.sight_lines(replace(WEST, z=1000), EAST)[0]
    assert (line.stopped_by, line.stopped_at) == ("area", pytest.approx((500, 0)))


def gloom(x, rank, y=0, radius=100):
    return Lamp(f"{x} {y} {rank}", x, y, Glow(dim=radius, is_darkness=True, priority=rank))


@pytest.mark.parametrize(
    ("lamps", "rank"),
    [
        ([gloom(1000, 2)], 2),
        ([gloom(0, 4)], 4),
        ([gloom(300, 2), gloom(700, 5)], 5),
        ([gloom(300, 5), gloom(700, 2)], 5),
        ([gloom(500, 5, y=100)], 0),  # some lines pass beside it
        ([gloom(500, 5, y=100), gloom(800, 2)], 2),
        ([gloom(1000, 4, radius=10)], 4),
        ([gloom(500, 4), Lamp("daylight", 500, 0, Glow(bright=300, priority=5))], 0),
    ],
)
def test_the_rank_of_darkness_is_the_highest_on_the_best_line(lamps, rank):
    assert space_of(lamps=lamps).view(WEST, EAST).darkness_rank == rank
