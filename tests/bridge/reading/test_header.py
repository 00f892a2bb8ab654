from math import inf, sqrt

import pytest

from bridge.errors import InputError
from bridge.reading.scene_reader import SceneReader
from rules.geometry.parts import Brightness, GlobalLight, Level
from tests.bridge.reading.documents import grid, level, ours, reader


@pytest.mark.parametrize(
    ("units", "distance", "feet_per_space"),
    [
        *((units, 5, 5) for units in ("ft", "Ft.", " feet ", "'", "фт.", "Футов")),
        *((units, 1.5, 5) for units in ("m", "Metres", "meter(s)", "м", "МЕТРЫ")),
        ("m", 3, 10),
        ("yd", 2, 6),
        ("км", 1.5, 5000),
        ("miles", 1, 5280),
        ("клетки", 1, 5),
    ],
)
def test_units_set_the_length_of_a_foot(units, distance, feet_per_space):
    read = reader(grid=grid(units=units, distance=distance))
    assert (read.settings.environment.foot, read.warnings) == (100 / feet_per_space, [])


@pytest.mark.parametrize("units", ["cubits", ""])
def test_an_unknown_unit_warns_that_a_space_is_taken_for_five_feet(units):
    read = reader(grid=grid(units=units, distance=3))
    assert read.settings.environment.foot == 20
    assert [(line.code, line.args) for line in read.warnings] == [("reading.unknownUnit", {"unit": units, "feet": 5})]


@pytest.mark.parametrize(("type", "kind"), [(0, "gridless"), (1, "square"), (2, "hex-rows"), (5, "hex-columns")])
def test_grid_types_are_named(type, kind):
    assert reader(grid=grid(type=type)).settings.grid == kind


def test_only_old_hexes_are_measured_from_corner_to_corner():
    flat = SceneReader({"grid": 100, "gridType": 4, "gridDistance": 5, "gridUnits": "ft"})
    flagged = reader(grid=grid(type=2), flags={"core": {"legacyHex": True}})
    assert [each.settings.environment.space for each in (flat, flagged)] == pytest.approx([50 * sqrt(3)] * 2)
    assert SceneReader({"grid": 100, "gridType": 1}).settings.environment.space == 100
    assert reader(grid=grid(type=2)).settings.environment.space == 100


def test_the_map_starts_after_whole_spaces_of_padding_less_its_shift():
    assert reader().settings.bounds == (1000, 800, 4000, 3000)
    assert reader(shiftX=30, shiftY=-10).settings.bounds == (970, 810, 4000, 3000)
    assert reader(padding=0, width=500, height=400, background={"offsetX": 5}).settings.bounds == (-5, 0, 500, 400)


def lit(**light):
    return {"environment": {"globalLight": light}}


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ({}, None),
        (lit(enabled=False, bright=True), None),
        (lit(enabled=True, bright=True, darkness={"min": 0.1, "max": 0.4}), GlobalLight(True, (0.1, 0.4))),
        ({"globalLight": True, "globalLightThreshold": None}, GlobalLight(False, (0, 1))),
        ({"globalLight": True, "globalLightThreshold": 0}, GlobalLight(False, (0, 0))),
        ({"tokenVision": False} | lit(enabled=True, darkness={"max": 0.2}), GlobalLight(False, (0, 1))),
        ({"rulesBasedVision": True} | lit(enabled=True, bright=True), GlobalLight(False, (0, 0.749))),
        ({"flags": {"pf2e": {"rulesBasedVision": True}}}, GlobalLight(False, (0, 0.749))),
        ({"rulesBasedVision": False, "flags": {"pf2e": {"rulesBasedVision": True}}}, None),
    ],
)
def test_the_global_light_is_read_in_every_spelling(header, expected):
    assert reader(**header).settings.environment.global_light == expected


def test_darkness_is_read_in_both_spellings_and_the_newer_wins():
    assert reader(darkness=0.7).settings.environment.darkness == 0.7
    assert reader(darkness=0.7, environment={"darknessLevel": 0}).settings.environment.darkness == 0


def test_the_hearing_range_is_given_in_feet():
    metric, flags = grid(units="m", distance=1.5), {"pf2e": {"hearingRange": 18}}
    assert reader(grid=metric, flags=flags).settings.hearing_range == 60
    assert reader(grid=metric, flags=flags, hearingRange=9).settings.hearing_range == 30
    assert reader(flags={"pf2e": {"hearingRange": None}}).settings.hearing_range is None


def test_scene_flags_are_read_and_nonsense_in_one_spares_the_other():
    assert reader(flags=ours(ambient="dark")).settings.environment.ambient is Brightness.DARK
    read = reader(flags=ours(ambient="purple", noisy=True))
    assert (read.settings.environment.ambient, read.settings.noisy) == (None, True)
    assert [line.args["field"] for line in read.warnings] == ["flags.ambient"]


def test_levels_get_their_heights_in_pixels():
    levels = reader(levels=[level("cellar", None, 0), level("hall", 0, 20, ["cellar"])]).settings.environment.levels
    assert levels == (Level("cellar", -inf, 0), Level("hall", 0, 400, frozenset({"cellar"})))


@pytest.mark.parametrize("bad", [{"size": 0}, {"distance": 0}, {"distance": -5}, {"type": 9}, {"size": inf}])
def test_an_unusable_grid_is_refused_by_name(bad):
    with pytest.raises(InputError) as caught:
        reader(grid=grid(**bad))
    assert caught.value.line.args["field"] == f"grid.{next(iter(bad))}"
