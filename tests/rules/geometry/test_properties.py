from dataclasses import replace
from itertools import permutations
from math import cos, dist, inf, sin, tau
from pathlib import Path
from random import Random

import numpy as np
import pytest
import shapely

from bridge.reading.files import read_scene_file
from rules.geometry.measures import distance, gap_between, is_on_centre_line
from rules.geometry.pair_codes import view_from_code
from rules.geometry.parts import DEEP_DARKNESS, Body, Environment, Glow, Lamp
from rules.geometry.space import Space
from tests.rules.geometry.dice import Dice
from tests.rules.geometry.oracle import Oracle, at_height_and_level, rectangle, region
from tests.rules.geometry.pieces import LIMITED, body, chain, space_of

SCENES = Path(__file__).parents[4] / "shared" / "scenes"
REAL_MAPS = sorted(path for path in SCENES.glob("*") if path.suffix in (".json", ".dd2vtt"))


def with_bodies(space, bodies):
    for each in bodies:
        space.set_body(each, reach=inf)
    return space


def check_views(space, oracle, pairs):
    counts, order = space.count_lines(), space.body_ids()
    for observer, target in pairs:
        view = space.view(observer, target)
        assert view[3:-2] == oracle.view(observer, target), (observer, target)
        assert view.distance == pytest.approx(distance(observer, target, space.environment.space))
        assert view in space.views_of(target)
        assert [view] == space.views_from(observer, inf, [target.id])
        assert counts[order.index(observer.id), order.index(target.id)] == view.piercing_lines
        assert sum(line.stopped_by is None for line in space.sight_lines(observer, target)) == view.lines


@pytest.mark.parametrize("seed", range(36))
def test_sight_and_sound_agree_with_exact_arithmetic(seed):
    dice = Dice(seed)
    parts, bodies = dice.map(), dice.several(dice.body, 6)
    check_views(with_bodies(Space(*parts), bodies), Oracle(*parts), permutations(bodies, 2))


@pytest.mark.parametrize("seed", range(24))
def test_a_pairs_code_keeps_all_of_its_view_that_rules_tell_apart(seed):
    def told_apart(view):
        shares = [view.piercing_lines > 0, space.tells_few_lines and view.piercing_lines > 4]
        shares += [view.covered_lines > lines for lines in (0, 4, 8)]
        passes = view.lines > 0, view.smokeless_lines > 0, view.darkness_rank >= DEEP_DARKNESS, view.distance <= 450
        return shares, passes, view.in_angle, view.sound, view.low_wall, view.shares_ground

    dice = Dice(seed)
    parts, bodies = dice.map(), dice.several(dice.body, 10)
    space = with_bodies(Space(*parts), bodies)
    space.tells_few_lines = seed % 2 == 0
    for observer, target in permutations(bodies, 2):
        code = space.codes_to(target, [observer.id], np.array([450.0]))[observer.id]
        assert told_apart(view_from_code(code, [450])) == told_apart(space.view(observer, target))


@pytest.mark.parametrize("seed", range(36))
def test_light_agrees_with_exact_arithmetic(seed):
    dice = Dice(seed)
    parts, bodies = dice.map(), dice.several(dice.body, 6)
    space, oracle = with_bodies(Space(*parts), bodies), Oracle(*parts)
    for probe in (dice.body("probe") for _ in range(40)):
        assert space.brightness_at(probe) == oracle.brightness(probe, [*bodies, probe]), probe


@pytest.mark.parametrize("seed", range(0, 36, 6))
def test_darkness_fills_what_a_lamp_in_its_place_would_light(seed):
    dice = Dice(seed)
    environment, walls = Environment(), dice.several(dice.wall, 40)
    lamp = Lamp("lamp", 500.5, 500.5, Glow(dim=400, angle=dice.choice([200, 360])), facing=dice.uniform(0, 360))
    space = space_of(walls, [replace(lamp, glow=replace(lamp.glow, is_darkness=True))])
    oracle = Oracle(environment, walls, [lamp], [])

    def is_filled(a, b, share):
        return bool(oracle.brightness(body(a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)), []))

    for _ in range(25):
        a, b = body(*dice.spot()), body(*dice.spot())
        assert space.in_darkness_source(a) == is_filled(a, b, 0)
        line, whole = space.sight_lines(a, b)[0], distance(a, b, 100)
        clear = dist((a.x, a.y), line.stopped_at) if line.stopped_by else whole
        if line.stopped_by == "lamp":
            assert any(is_filled(a, b, (clear + nudge) / whole) for nudge in (0, 0.001))
        # The search may miss a sliver of up to 5 px, but never a stretch of 6.
        for start in range(0, int(clear) - 6, 20):
            assert not all(is_filled(a, b, (start + step) / whole) for step in range(7))


@pytest.mark.parametrize("seed", range(36))
def test_areas_agree_with_shapely(seed):
    dice = Dice(seed)
    parts = dice.map()
    space, oracle, areas = Space(*parts), Oracle(*parts), parts[3]
    for _ in range(25):
        a, b, gap = dice.body("a"), dice.body("b"), dice.length(50, 200, 50)
        centre, line = shapely.Point(a.x, a.y), shapely.LineString([(a.x, a.y), (b.x, b.y)])
        assert space.areas_at(a) == [area.id for area in oracle.areas_at(a)]
        near = [it.id for it in areas if at_height_and_level(it, a) and region(it).distance(rectangle(a)) < gap]
        assert space.areas_near(a, gap) == near
        for area in (area for area in areas if not region(area).is_empty):
            assert space.area_is_crossed(area.id, a, b) == region(area).boundary.dwithin(line, 1e-9)
            nearest = shapely.Point(space.nearest_point(area.id, a))
            assert region(area).distance(nearest) < 0.02
            assert nearest.distance(centre) == pytest.approx(region(area).distance(centre), abs=0.05)


@pytest.mark.parametrize("seed", range(12))
def test_nearness_agrees_with_shapely(seed):
    dice = Dice(seed)
    walls = [replace(wall, bottom=-inf, top=inf, levels=frozenset()) for wall in dice.several(dice.wall, 200)]
    doors = {wall.id: shapely.LineString([(wall.x0, wall.y0), (wall.x1, wall.y1)]) for wall in walls if wall.door}
    bodies = dice.several(dice.body, 20)
    space = space_of(walls, bodies=bodies)
    for a in bodies:
        near_doors = [id for id, door in doors.items() if door.length and door.distance(rectangle(a)) < 100 - 1e-9]
        assert space.doors_near(a, 100) == sorted(near_doors)
        assert space.bodies_near(a, 100) == sorted(b.id for b in bodies if b is not a and gap_between(a, b) < 100)
        for b in bodies:
            assert gap_between(a, replace(b, z=a.z, level=a.level)) == pytest.approx(
                rectangle(a).distance(rectangle(b))
            )
            line = shapely.LineString([(b.x, b.y), (bodies[0].x, bodies[0].y)])
            flat = [replace(each, z=0, tallness=0) for each in (a, b, bodies[0])]
            assert is_on_centre_line(*flat) == rectangle(a).boundary.dwithin(line, 1e-9)


@pytest.mark.parametrize("seed", range(20))
def test_no_line_aimed_at_a_joint_leaves_a_closed_room(seed):
    dice = Random(seed)
    x, y = (dice.uniform(-1, 1) * dice.choice([1e3, 1e7]) for _ in range(2))
    angles = [(number + dice.random() / 2) * tau / 60 for number in range(60)]
    inner, outer = ([(x + radius * cos(it), y + radius * sin(it)) for it in angles] for radius in (700, 1400))
    hedge = chain(*inner, inner[0], barrier=LIMITED)
    walled, hedged = space_of(chain(*inner, inner[0])), space_of(hedge)
    hedged_twice = space_of(hedge + chain(*outer, outer[0], barrier=LIMITED))
    for corner_x, corner_y in inner:
        inside, outside = body(x, y), body(x + 3 * (corner_x - x), y + 3 * (corner_y - y))
        for pair in ((inside, outside), (outside, inside)):
            assert [space.view(*pair).lines for space in (walled, hedged, hedged_twice)] == [0, 9, 0]


@pytest.mark.parametrize("seed", range(12))
def test_an_edited_space_answers_like_a_fresh_one(seed):
    dice = Dice(seed)
    environment = dice.environment()
    space, kept = Space(environment), {"wall": {}, "lamp": {}, "area": {}, "body": {}}
    for _ in range(120):
        kind = dice.choice(["wall", "wall", "wall", "lamp", "area", "body", "body"])
        id, roll = f"{kind}{dice.randrange(12 if kind == 'wall' else 6)}", dice.random()
        thing = getattr(dice, kind)(id)
        if roll < 0.05:
            dice.has_levels = not dice.has_levels
            space.set_environment(environment := dice.environment())
        elif roll < 0.25:
            kept[kind].pop(id, None)
            getattr(space, f"remove_{kind}")(id)
        else:
            if roll < 0.6 and kind == "wall" and (old := kept[kind].get(id)):
                thing = replace(thing, x0=old.x0, y0=old.y0, x1=old.x1, y1=old.y1)
            if roll < 0.45 and kind in ("lamp", "body"):
                thing = replace(thing, glow=Glow(dim=200, is_darkness=dice.random() < 0.5, priority=dice.randrange(3)))
            kept[kind][id] = thing
            getattr(space, f"set_{kind}")(thing)
        walls, lamps, areas, bodies = (sorted(it.values(), key=lambda _: dice.random()) for it in kept.values())
        fresh = space_of(walls, lamps, areas, bodies)
        fresh.set_environment(environment)
        probe, other = dice.body(f"body{dice.randrange(8)}"), dice.body("other")
        assert answers(space, probe, other) == answers(fresh, probe, other)


def answers(space, probe, other):
    near = space.areas_near(probe, 100), space.bodies_near(probe, 200), space.doors_near(probe, 200)
    views = space.view(other, probe), space.sight_lines(probe, other), space.views_of(probe)
    light = space.brightness_at(probe), space.in_darkness_source(probe)
    return near, views, light, space.areas_at(probe), sorted(space.body_ids()), space.count_lines().sum()


@pytest.mark.skipif(not REAL_MAPS, reason="the collection of real maps is not beside the repository")
@pytest.mark.parametrize("path", REAL_MAPS, ids=lambda path: path.stem)
def test_real_maps_agree_with_exact_arithmetic(path):
    scene, dice = read_scene_file(path.read_bytes())[0].scene, Random(1)
    walls = [marked.wall for marked in scene.walls.values()]
    parts = scene.settings.environment, walls, list(scene.lamps.values()), [it.area for it in scene.zones.values()]
    size = scene.settings.environment.space
    corners = [(wall.x0, wall.y0) for wall in walls] or [(0, 0)]

    def place(id, x, y):
        x, y = ((round(2 * at / size) + dice.randint(-6, 6)) * size / 2 for at in (x, y))
        return Body(id, x, y, size, size)

    pairs = [(place(f"a{n}", *at), place(f"b{n}", *at)) for n, at in enumerate(dice.choices(corners, k=60))]
    bodies = [each for pair in pairs for each in pair]
    space, oracle = with_bodies(Space(*parts), bodies), Oracle(*parts)
    check_views(space, oracle, pairs)
    assert [space.brightness_at(each) for each in bodies] == [oracle.brightness(each, []) for each in bodies]
