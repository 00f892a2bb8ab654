"""Published maps, which may not be copied into the project. The numbers are those of the collection's own notes."""

import os
from collections import Counter
from math import sqrt
from pathlib import Path

import pytest

from bridge.reading.files import read_scene_file
from rules.geometry.parts import Door, Restriction

SCENES = Path(__file__).parents[4] / "shared" / "scenes"
V14_MAPS = "STEALTH_BRIDGE_V14_MAPS"  # a folder with Forgotten Adventures' maps, from packs/_source/maps


def load(name, folder=SCENES):
    if not folder.is_dir():
        pytest.skip("the collection of real scenes is not here")
    (reading,) = read_scene_file((folder / name).read_bytes())
    assert reading.warnings == []
    return reading


def load_v14(name):
    if not os.environ.get(V14_MAPS):
        pytest.skip(f"{V14_MAPS} names no folder")
    return load(name, Path(os.environ[V14_MAPS]))


def walls(reading):
    return [marked.wall for marked in reading.scene.walls.values()]


def count_with(restriction, reading):
    return sum(restriction in (wall.sight.restriction, wall.light.restriction) for wall in walls(reading))


@pytest.mark.parametrize(
    ("name", "counts", "space", "feet"),
    [
        ("v07-warning-sign.json", (379, 45, 0), 128, 5),
        ("v9-humvee-ambush-hex.json", (0, 0, 8), 91 * sqrt(3) / 2, 2 / 0.3),
        ("v10-irovetti-palace.json", (714, 23, 0), 150, 5),
        ("v10-spire-dormitory.json", (296, 134, 0), 150, 5),
        ("v11-lab-complex.json", (582, 0, 0), 100, 5 / 0.3),
        ("v12-toxic-sewer.json", (177, 44, 0), 140, 5),
        ("v12-crew-quarters-gridless.json", (49, 4, 1), 50, 1 / 0.3),
        ("v13-zincher-tenement.json", (366, 0, 0), 140, 5),
        ("academy-south-rooms.dd2vtt", (441 + 41, 0, 0), 128, 5),
        ("sample-map.dd2vtt", (7 + 59 + 2, 2, 0), 256, 5),
    ],
)
def test_a_real_scene_is_read_whole(name, counts, space, feet):
    reading = load(name)
    environment = reading.scene.settings.environment
    assert (reading.wall_count, reading.light_count, len(reading.scene.tokens)) == counts
    assert (environment.space, environment.foot) == pytest.approx((space, space / feet))


def test_real_doors_windows_and_limited_walls_keep_their_kind():
    palace = walls(load("v10-irovetti-palace.json"))
    assert Counter(wall.door for wall in palace) == {Door.PLAIN: 178, Door.SECRET: 11, Door.NONE: 525}
    assert sum(wall.stopped_side != 0 for wall in palace) == 27
    assert count_with(Restriction.LIMITED, load("v07-warning-sign.json")) == 21
    assert count_with(Restriction.PROXIMITY, load("v13-zincher-tenement.json")) == 79


def test_real_tokens_on_an_old_hex_grid_stand_in_the_middle_of_hexes():
    tokens = load("v9-humvee-ambush-hex.json").scene.tokens.values()
    side, half_space = 91 / 2, 91 * sqrt(3) / 4
    small = [token.body for token in tokens if token.body.width < 100]
    assert len(small) == 7
    for body in small:
        column, half_row = (body.x - side) / (1.5 * side), body.y / half_space
        assert (column, half_row) == pytest.approx((round(column), round(half_row)), abs=0.03)
        assert round(column) % 2 == round(half_row) % 2


def test_the_v14_tomb_has_its_darkness():
    tomb = load_v14("tomb-of-horrors-72x95.json")
    assert (tomb.wall_count, tomb.light_count, count_with(Restriction.LIMITED, tomb)) == (1855, 34, 825)
    assert sum(lamp.glow.is_darkness for lamp in tomb.scene.lamps.values()) == 4
    assert sum(len(zone.area.shades) for zone in tomb.scene.zones.values()) == 1


def test_the_v14_manor_has_its_levels_and_floors():
    manor = load_v14("manor-house-levels-49x65.json")
    assert (manor.wall_count, manor.light_count, len(manor.scene.settings.environment.levels)) == (1262, 149, 4)
    floors = sorted(surface.z / 20 for zone in manor.scene.zones.values() for surface in zone.area.surfaces)
    assert floors == [-20, -1, 0, 20, 40]
