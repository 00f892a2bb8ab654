from math import inf

import pytest

from rules.geometry.parts import Barrier, Door, Glow, Lamp, Restriction, Wall
from rules.model.scene import Clue, MarkedWall
from tests.bridge.reading.documents import ours, reader, wall

NONE, LIMITED, NORMAL = (Barrier(each) for each in (Restriction.NONE, Restriction.LIMITED, Restriction.NORMAL))


def read(**fields):
    return reader().wall(wall(**fields)).wall


def lamp(**fields):
    return reader().lamp({"_id": "l", "x": 10, "y": 20} | fields)


def test_a_wall_with_only_its_ends_stops_everything():
    assert reader().wall(wall(c=[1, 2.5, 3, 4], unknown=1)) == MarkedWall(Wall("w", 1, 2.5, 3, 4))


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"sight": 0, "light": 10, "sound": 20}, (NONE, LIMITED, NORMAL)),
        ({"sense": 2}, (LIMITED, LIMITED, NORMAL)),
        ({"sense": 0, "sound": 2}, (NONE, NONE, LIMITED)),
        (
            {"sight": 30, "light": 30, "sound": 40, "threshold": {"sight": 10, "light": None, "sound": 5}},
            (Barrier(Restriction.PROXIMITY, 200), NORMAL, Barrier(Restriction.REVERSE_PROXIMITY, 100)),
        ),
    ],
)
def test_sight_light_and_sound_are_read_apart(fields, expected):
    assert (read(**fields).sight, read(**fields).light, read(**fields).sound) == expected


def test_movement_attenuation_and_levels_are_read():
    window = read(move=0, threshold={"attenuation": True}, levels=["a"])
    assert (window.stops_movement, window.attenuates, window.levels) == (False, True, {"a"})


def test_direction_one_stops_sources_on_the_negative_side():
    assert [read(dir=value).stopped_side for value in (0, 1, 2)] == [0, -1, 1]


@pytest.mark.parametrize(
    ("door", "state", "expected"),
    [
        (0, 1, (Door.NONE, False, False)),
        (1, 0, (Door.PLAIN, False, False)),
        (1, 1, (Door.PLAIN, True, False)),
        (2, 2, (Door.SECRET, False, True)),
    ],
)
def test_only_a_door_can_be_open_or_locked(door, state, expected):
    result = read(door=door, ds=state)
    assert (result.door, result.is_open, result.is_locked) == expected


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ({"wall-height": {"bottom": 0, "top": "10"}}, (0, 200)),
        ({"wall-height": {"bottom": "-Infinity", "top": ""}}, (-inf, inf)),
        ({"wallHeight": {"wallHeightBottom": None, "wallHeightTop": 5}}, (-inf, 100)),
        ({"wall-height": {"top": 1}, "wallHeight": {"wallHeightTop": 5}}, (-inf, 20)),
        ({"wall-height": {"bottom": 1, "top": "NaN"}}, (20, inf)),
    ],
)
def test_wall_height_flags_bound_a_wall(flags, expected):
    assert (read(flags=flags).bottom, read(flags=flags).top) == expected


def test_a_secret_door_keeps_its_clue():
    flags = ours(clue={"focus": "doors", "text": "A draught", "dc": ""})
    assert reader().wall(wall(door=2, flags=flags)).clue == Clue("doors", "A draught")


def test_a_lamp_is_read_in_pixels():
    config = {"bright": 10, "dim": 20, "angle": 90, "priority": 2, "darkness": {"min": 0.7, "max": 1}}
    result = lamp(config=config, elevation=-5, rotation=90, walls=False, levels=["a"])
    assert result == Lamp("l", 10, 20, Glow(200, 400, 90, False, 2, (0.7, 1)), -100, 180, False, frozenset("a"))
    assert lamp(config=config, hidden=True) is None


def test_flat_lights_are_read_and_config_wins_over_them():
    old = lamp(bright=1, dim=2.5, angle=0, t="u", darknessThreshold=0.5)
    assert (old.glow, old.stopped_by_walls) == (Glow(20, 50, 360, burns_between=(0.5, 1)), False)
    assert lamp(bright=1, dim=2.5, config={"bright": 0, "dim": 5}).glow == Glow(0, 100)


@pytest.mark.parametrize(
    "fields", [{"config": {"dim": 5, "negative": True}}, {"config": {"dim": 5, "luminosity": -0.5}}, {"dim": -5}]
)
def test_darkness_sources_are_known_in_every_spelling(fields):
    assert lamp(**fields).glow == Glow(0, 100, is_darkness=True)
