from math import inf, pi, sqrt

import pytest
import shapely
from shapely import affinity

from bridge.errors import InputError, LimitError
from rules.geometry.parts import Ellipse, Surface
from rules.model.scene import Clue
from tests.bridge.reading.documents import grid, ours, reader

AT = {"x": 100, "y": 200}
BOX = {"type": "rectangle", **AT, "width": 40, "height": 20}
CONE = {"type": "cone", **AT, "radius": 100, "angle": 90}
RING = {"type": "ring", **AT, "radius": 100, "innerWidth": 20, "outerWidth": 10}
TOKEN = {"type": "token", **AT, "width": 2, "height": 1, "shape": 4}
CLUE = {"focus": "tracks", "text": "Mud"}


def covered(zone):
    """The ground that a zone covers, worked out by shapely."""
    ground = shapely.Polygon()
    for shape in zone.area.shapes:
        if isinstance(shape, Ellipse):
            disc = shapely.Point(shape.x, shape.y).buffer(1, 64)
            piece = affinity.rotate(affinity.scale(disc, shape.radius_x, shape.radius_y), shape.rotation)
        else:
            piece = shapely.make_valid(shapely.Polygon(shape.points))
        ground = ground - piece if shape.is_hole else ground | piece
    return ground


def region(*shapes, scene=None, **fields):
    document = {"_id": "r", "shapes": list(shapes or [BOX]), "flags": ours(cover=8)} | fields
    return (scene or reader()).region(document)


def behaving(type, system, disabled=False, **fields):
    return region(behaviors=[{"type": type, "system": system, "disabled": disabled}], flags={}, **fields)


@pytest.mark.parametrize(
    ("shape", "area", "bounds"),
    [
        (BOX | {"rotation": 90}, 800, (110, 190, 130, 230)),
        (BOX | {"rotation": 90, "anchorX": 0, "anchorY": 0}, 800, (80, 200, 100, 240)),
        (BOX | {"anchorX": 0.5, "anchorY": 1}, 800, (80, 180, 120, 200)),
        ({"type": "circle", **AT, "radius": 10}, 100 * pi, (90, 190, 110, 210)),
        ({"type": "ellipse", **AT, "radiusX": 20, "radiusY": 10, "rotation": 90}, 200 * pi, (90, 180, 110, 220)),
        ({"type": "polygon", "points": [0, 0, 30, 0, 0, 40]}, 600, (0, 0, 30, 40)),
        (CONE | {"rotation": 45}, 2500 * pi, (100, 200, 200, 300)),
        (CONE | {"angle": 360}, 10_000 * pi, (0, 100, 200, 300)),
        (CONE | {"curvature": "flat"}, 10_000, (100, 100, 200, 300)),
        (CONE | {"curvature": "semicircle"}, 2500 + 1250 * pi, (100, 150, 200, 250)),
        (RING, (110**2 - 80**2) * pi, (-10, 90, 210, 310)),
        ({"type": "line", **AT, "length": 50, "width": 10, "rotation": 90}, 500, (95, 200, 105, 250)),
        (TOKEN, 20_000, (100, 200, 300, 300)),
        ({"type": "emanation", "base": TOKEN, "radius": 50}, 20_000 + 600 * 50 + 2500 * pi, (50, 150, 350, 350)),
        ({"type": "grid", "offsets": [{"i": 1, "j": 2}, {"i": 1, "j": 3}]}, 20_000, (200, 100, 400, 200)),
    ],
)
def test_each_shape_covers_its_ground(shape, area, bounds):
    ground = covered(region(shape))
    assert ground.area == pytest.approx(area, rel=1e-3)
    assert ground.bounds == pytest.approx(bounds, abs=0.1)


def test_a_rectangle_without_anchors_turns_about_its_origin_in_a_v14_scene():
    scene = reader(_stats={"coreVersion": "14.360"})
    assert covered(region(BOX | {"rotation": 90}, scene=scene)).bounds == (80, 200, 100, 240)


@pytest.mark.parametrize("type", [2, 3, 4, 5])
def test_hex_spaces_tile_without_gaps_or_overlaps(type):
    shape = {"type": "grid", "offsets": [{"i": i, "j": j} for i in range(3) for j in range(3)]}
    ground = covered(region(shape, scene=reader(grid=grid(type=type))))
    assert ground.area == pytest.approx(9 * 5000 * sqrt(3))
    assert not ground.buffer(0.01).interiors


def test_a_hole_cuts_earlier_shapes_but_the_middle_of_a_ring_does_not():
    hole = {"type": "rectangle", **AT, "width": 10, "height": 10, "hole": True}
    assert covered(region(BOX, hole)).area == 700
    assert covered(region(hole, BOX)).area == 800
    assert covered(region(BOX, RING)).contains(shapely.Point(110, 210))


def test_a_region_keeps_its_elevation_levels_and_flags():
    flags = ours(cover="12", noisy=True, obscured="heavy", clue=CLUE)
    zone = region(name="Reeds", elevation={"bottom": None, "top": 10, "topInclusive": False}, levels=["a"], flags=flags)
    assert (zone.area.bottom, zone.area.top, zone.area.includes_top, zone.area.levels) == (-inf, 200, False, {"a"})
    assert (zone.name, zone.cover, zone.noisy, zone.obscured) == ("Reeds", 12, True, "heavy")
    assert zone.clue == Clue("tracks", "Mud")
    assert region(elevation={"top": 10}).area.includes_top


@pytest.mark.parametrize(("mode", "expected"), [(0, 0.25), (1, 0.3), (2, 0.55)])
def test_a_region_overrides_brightens_or_darkens(mode, expected):
    (shade,) = behaving("adjustDarknessLevel", {"mode": mode, "modifier": 0.25}).area.shades
    assert 0.4 * shade.scale + shade.offset == pytest.approx(expected)


@pytest.mark.parametrize(
    ("placement", "top", "heights"),
    [("bottom", 9, [100]), ("top", 9, [180]), ("both", 9, [100, 180]), ("both", None, [100])],
)
def test_surfaces_lie_at_the_bounded_ends_of_a_region(placement, top, heights):
    zone = behaving("defineSurface", {"placement": placement, "light": False}, elevation={"bottom": 5, "top": top})
    assert zone.area.surfaces == tuple(Surface(z, True, False, True) for z in heights)


def test_a_region_that_does_nothing_is_left_out():
    assert behaving("teleportToken", {"mode": "x"}) is None
    assert behaving("adjustDarknessLevel", {"modifier": 1}, disabled=True) is None
    assert behaving("adjustDarknessLevel", {"modifier": 1}, hidden=True) is None
    assert region(BOX | {"width": 0}) is None


@pytest.mark.parametrize("shape", [{"type": "star"}, {"type": "polygon", "points": [1, 2, 3]}, BOX | {"width": -1}])
def test_a_malformed_shape_refuses_its_region(shape):
    with pytest.raises(InputError):
        region(shape)


def test_a_region_of_too_many_points_names_the_limit():
    with pytest.raises(LimitError) as caught:
        region({"type": "polygon", "points": list(range(200_002))})
    assert caught.value.line.args["cause"].args == {"limit": 100_000}


def tile(**fields):
    return reader().tile({"_id": "t", **AT, "width": 40, "height": 20, "texture": {"anchorX": 0.5}} | fields)


def test_a_tile_is_placed_by_its_corner_until_v14_and_then_by_its_anchor():
    assert covered(tile(flags=ours(cover=8))).bounds == (100, 200, 140, 220)
    assert covered(tile(flags=ours(cover=8), levels=[])).bounds == (80, 190, 120, 210)


def test_a_tile_counts_only_for_its_flags_and_a_hidden_one_only_for_its_clue():
    assert [tile(), tile(flags=ours(cover="")), tile(flags=ours(cover=8), hidden=True)] == [None] * 3
    hidden = tile(flags=ours(cover=8, clue=CLUE), hidden=True)
    assert (hidden.cover, hidden.clue) == (None, Clue("tracks", "Mud"))


def test_the_levels_module_makes_floors_of_tiles_and_of_the_background_until_v14():
    def floors(scene, flags, **fields):
        zone = scene.tile({"_id": "t", **AT, "width": 40, "height": 20, "flags": {"levels": flags}} | fields)
        return zone and [surface.z for surface in zone.area.surfaces]

    plain, raised = reader(), reader(flags={"levels": {"backgroundElevation": "10"}})
    v14 = reader(flags={"levels": {}}, _stats={"coreVersion": "14.364"})
    grounds = [each.settings.environment.ground for each in (plain, reader(flags={"levels": {}}), raised, v14)]
    assert grounds == [None, 0, 200, None]
    assert floors(plain, {"rangeTop": 20}, elevation=10) == floors(plain, {}, elevation=10, hidden=True) == [200]
    assert floors(plain, {"rangeBottom": 20}) == [400]
    assert floors(raised, {}, elevation=0) == [0]
    assert floors(plain, {"noCollision": True}, elevation=10) is None
    assert floors(plain, {"rangeBottom": "-Infinity"}) is None
    assert floors(raised, {}, elevation=10) is floors(v14, {}, elevation=10) is None


def test_terrain_alone_makes_a_zone_and_a_scene_has_its_own():
    scene = reader(flags=ours(terrain=["Sunlight"]))
    shapes = [{"type": "rectangle", "x": 0, "y": 0, "width": 100, "height": 100}]
    drift = scene.region({"_id": "r", "shapes": shapes, "flags": ours(terrain=["snow", 7])})
    assert (scene.settings.terrain, drift.terrain) == ({"sunlight"}, {"snow"})
    assert [line.args["field"] for line in scene.warnings] == ["flags.terrain.1"]
    assert scene.region({"_id": "r", "shapes": shapes, "flags": ours(terrain=[])}) is None
