"""One map, and every question that the rules ask of it."""

from collections.abc import Iterable, Iterator
from copy import copy
from math import inf

import numpy as np
from numpy.typing import NDArray

from rules.geometry.area_store import AreaStore
from rules.geometry.body_store import VISITORS, BodyStore
from rules.geometry.daylight import daylight
from rules.geometry.grid import Pause
from rules.geometry.kernel.floors import find_floor, stoop
from rules.geometry.kernel.layouts import NOTHING, SIGHT, THING, VIEW, Floats, Indices, Lights, Point
from rules.geometry.kernel.light import YIELDING, find_darkness, light_on
from rules.geometry.kernel.nearby import find_bodies
from rules.geometry.kernel.plane import OFFSETS
from rules.geometry.kernel.sight import count_lines, survey
from rules.geometry.kernel.smoke import find_smoke
from rules.geometry.kernel.walls import FIRST, find_wall
from rules.geometry.lamp_store import LampStore
from rules.geometry.level_store import LevelStore
from rules.geometry.pair_codes import Arrays
from rules.geometry.pair_store import PairStore
from rules.geometry.parts import (
    Area,
    Body,
    Brightness,
    Ellipse,
    Environment,
    Lamp,
    LowWall,
    SightLine,
    Sound,
    SoundWay,
    View,
    Wall,
)
from rules.geometry.sound_store import SoundStore
from rules.geometry.step_search import StepSearch
from rules.geometry.sweeping import sweep_points
from rules.geometry.wall_store import WallStore

_DARKNESS_STEPS_PER_SPACE = 20
_BRIGHTNESSES, _SOUNDS, _LOW_WALLS = tuple(Brightness), tuple(Sound), tuple(LowWall)
_GROUND = "ground"  # in place of an id
_SECOND_VISITOR = np.array([1], np.int32)


class Space:
    """Walls, lamps, areas and bodies. Each `set_` adds or replaces; removing an unknown id does nothing.

    A body that a question is about need not be on the stage. If one with its id is, it takes that one's place for
    that question, light and all. Lists come in the order of their ids. One thread at a time may use a space.
    """

    def __init__(
        self,
        environment: Environment,
        walls: Iterable[Wall] = (),
        lamps: Iterable[Lamp] = (),
        areas: Iterable[Area] = (),
    ) -> None:
        self._levels = LevelStore()
        self._walls = WallStore(self._levels)
        self._lamps = LampStore(self._levels)
        self._areas = AreaStore(self._levels)
        self._bodies = BodyStore(self._levels)
        self._sound = SoundStore(self._walls, self._areas, self._bodies)
        self.tells_few_lines = True  # whether a pair's code tells fewer than half the lines from more
        self.set_environment(environment)
        for wall in walls:
            self.set_wall(wall)
        for lamp in lamps:
            self.set_lamp(lamp)
        for area in areas:
            self.set_area(area)

    def copy(self) -> "Space":
        """One that no later change to either reaches. Far quicker than building it anew."""
        twin = copy(self)
        twin._levels = levels = self._levels.copy()
        twin._walls, twin._lamps = self._walls.copy(levels), self._lamps.copy(levels)
        twin._areas, twin._bodies = self._areas.copy(levels), self._bodies.copy(levels)
        twin._sound = self._sound.copy(twin._walls, twin._areas, twin._bodies)
        return twin

    @property
    def environment(self) -> Environment:
        return self._environment

    def set_environment(self, environment: Environment) -> None:
        self._environment = environment
        self._levels.define(environment.levels)
        self._lamps.repack(environment.darkness)
        self._areas.repack(environment)
        self._bodies.repack(environment)
        self._sound.space = float(environment.space)

    def prepare(self, pause: Pause) -> None:
        """Index the map now, and not at the first question."""
        self._walls.packed(pause)
        pause()
        self._lamps.packed()

    def set_wall(self, wall: Wall) -> None:
        self._walls.set(wall)

    def remove_wall(self, wall_id: str) -> None:
        self._walls.remove(wall_id)

    def set_lamp(self, lamp: Lamp) -> None:
        self._lamps.set(lamp)

    def remove_lamp(self, lamp_id: str) -> None:
        self._lamps.remove(lamp_id)

    def set_area(self, area: Area) -> None:
        self._areas.set(area)

    def remove_area(self, area_id: str) -> None:
        self._areas.remove(area_id)

    def set_body(self, body: Body, reach: float = 0.0, earshot: float = 0.0) -> None:
        """Put a body on the stage. `reach` is how far it senses without sight, and `earshot` how far round corners."""
        self._bodies.set(body, reach, earshot)

    def remove_body(self, body_id: str) -> None:
        self._bodies.remove(body_id)

    def body_ids(self) -> list[str]:
        """The bodies on the stage, in the order of `count_lines`."""
        return self._bodies.ids[VISITORS:]

    def view(self, observer: Body, target: Body) -> View:
        self._bodies.visit(observer, target, reach=inf)
        return self._survey(_SECOND_VISITOR, is_observer=True)[0]

    def views_of(self, target: Body) -> list[View]:
        """From each other body that has a line to the target, or has it in reach. Beyond reach, sound is BLOCKED."""
        self._bodies.visit(target)
        return self._survey(self._bodies.others(), is_observer=False)

    def views_to(self, target: Body, observers: Iterable[str]) -> dict[str, View]:
        """Like `view`, from each of `observers` that is on the stage."""
        self._bodies.visit(target)
        rows, reaches = self._bodies.among(observers), self._bodies.rows["reach"]
        usual, reaches[rows] = reaches[rows], inf
        views = self._survey(rows, is_observer=False)
        reaches[rows] = usual
        return {view.observer: view for view in views}

    def codes_to(
        self, target: Body, observers: Iterable[str], limits: Floats, *, at_any_range: bool = False
    ) -> dict[str, int]:
        """The pair codes of those of `observers` that are on the stage and, unless `at_any_range`, in contact."""
        ids = [observer for observer in observers if observer in self._bodies.slots]
        arrays, rows = self.arrays(target), self.rows_of(ids)
        point = np.array([[target.x, target.y]])
        codes, _ = sweep_points(arrays, point, rows, rows[:0], limits, at_any_range=at_any_range)
        return {observer: code for observer, code in zip(ids, codes[0].tolist(), strict=True) if code}

    def views_from(self, observer: Body, reach: float, targets: Iterable[str]) -> list[View]:
        """Like `views_of`, towards those of `targets` that are on the stage."""
        targets = list(targets)  # a generator may itself ask this space something
        self._bodies.visit(observer, reach=reach)
        return self._survey(self._bodies.among(targets), is_observer=True)

    def count_lines(self) -> NDArray[np.int8]:
        """`piercing_lines` for every pair of bodies on the stage, by observer and then by target."""
        bodies = self._bodies.rows[VISITORS:]
        counts = np.empty((len(bodies), len(bodies)), np.int8)
        count_lines(self._walls.packed(), self._areas.packed(), bodies, bodies, counts)
        return counts

    def count_lines_to(self, body: Body, points: Floats, observers: Iterable[str]) -> NDArray[np.int8]:
        """`piercing_lines` to a body at each of the points, by observer (in no set order) and then by point."""
        bodies = self._bodies
        bodies.visit(body)
        starts, targets = bodies.rows[bodies.among(observers)], bodies.rows[:1].repeat(len(points))
        targets["x"], targets["y"] = points.T
        counts = np.empty((len(starts), len(targets)), np.int8)
        count_lines(self._walls.packed(), self._areas.packed(), starts, targets, counts)
        return counts

    def arrays(self, visitor: Body | None = None) -> Arrays:
        """All that a search of many pairs reads, with a body in the first row. They hold until the next question."""
        self._bodies.visit(visitor)
        walls, areas, lights = self._walls.packed(), self._areas.packed(), self._lights()
        rest = self._environment, self._areas.has_shades, self._sound, self.tells_few_lines
        return Arrays(walls, areas, lights, self._bodies, *rest)

    def rows_of(self, ids: Iterable[str]) -> Indices:
        """For a sweep: the rows of bodies that are on the stage, in the given order."""
        return np.array([self._bodies.slots[body] for body in ids], np.int32)

    def sight_lines(self, observer: Body, target: Body) -> list[SightLine]:
        """The nine lines, the centre's first. A level that the observer's does not see stops them all at once."""
        self._bodies.visit(observer, target)
        start, centre = self._visitor(0), self._visitor(1)
        lines = []
        for x, y in self._points_of(1):
            end = centre._replace(x=x, y=y)
            share, stopper = min(self._stops(start, end, centre), key=lambda stop: stop[0], default=(0.0, None))
            if not self._levels.sees(observer.level, target.level):
                share, stopper = 0.0, target.level
            spot = (start.x + share * (end.x - start.x), start.y + share * (end.y - start.y))
            lines.append(SightLine(end.x, end.y, stopper, None if stopper is None else spot))
        return lines

    def brightness_at(self, body: Body) -> Brightness:
        """The light at a body's centre; the brightest at its nine points, if it is bigger than one space."""
        self._bodies.visit(body)
        areas, rows = self._areas, self._bodies.rows
        brightest, open_points = light_on(self._walls.packed(), areas.packed(), self._lights(), rows[0])
        if areas.may_shade(rows):
            points = [point for line, point in enumerate(self._points_of(0)) if open_points >> line & 1]
            brightest = max([brightest, *(daylight(self._environment, areas.at(x, y, rows)) for x, y in points)])
        elif open_points:
            brightest = max(brightest, daylight(self._environment, ()))
        return _BRIGHTNESSES[brightest]

    def in_darkness_source(self, body: Body) -> bool:
        """Whether a darkness source fills a body's centre, with no light of higher priority there."""
        self._bodies.visit(body)
        lights = self._lights()
        if not len(lights.darkness):
            return False
        centre = self._visitor(0)
        return find_darkness(self._walls.packed(), self._areas.packed(), lights, centre, centre, YIELDING)[1] != NOTHING

    def areas_at(self, body: Body) -> list[str]:
        """The areas that hold a body's centre, outlines included."""
        self._bodies.visit(body)
        return [area.id for area in self._areas.at(body.x, body.y, self._bodies.rows)]

    def areas_near(self, body: Body, gap: float) -> list[str]:
        """The areas at a body's height and level that are less than `gap` from its rectangle."""
        self._bodies.visit(body)
        return self._areas.near(body, self._bodies.rows, float(gap))

    def area_is_crossed(self, area_id: str, a: Body, b: Body) -> bool:
        """Whether the segment between two centres crosses or touches an area's outline, seen from above."""
        return self._areas.is_crossed(area_id, a, b)

    def nearest_point(self, area_id: str, body: Body) -> tuple[float, float]:
        """The point of an area that is nearest to a body's centre; that centre, if the area is empty."""
        return self._areas.nearest_point(area_id, body)

    def bodies_near(self, body: Body, gap: float) -> list[str]:
        """The other bodies whose `gap_between` is less than `gap`."""
        bodies = self._bodies
        bodies.visit(body)
        count = find_bodies(bodies.rows, bodies.others(), float(gap), bodies.found)
        return sorted([bodies.ids[slot] for slot in bodies.found[:count].tolist()]) if count else []

    def doors_near(self, body: Body, gap: float) -> list[str]:
        """The doors on a body's level, open or not, that are less than `gap` from it."""
        self._bodies.visit(body)
        return self._walls.doors_near(self._bodies.rows, float(gap))

    def sound_ways(self, maker: Body, listeners: Iterable[str], reach: float, toll: float = inf) -> dict[str, SoundWay]:
        """Sound's shortest ways to those of `listeners` that are on the stage and within reach by them.

        Each closed door after the first counts as `toll`.
        """
        listeners = list(listeners)
        self._bodies.visit(maker)
        return self._sound.ways_from_visitor(self._bodies.among(listeners), reach, toll)

    def sound_over(
        self, maker: Body, points: Floats, reach: float, toll: float = inf
    ) -> tuple[Floats, dict[str, SoundWay]]:
        """The lengths to points at the maker's own height, inf beyond reach; and the `sound_ways` to everyone."""
        self._bodies.visit(maker)
        return self._sound.spread_from_visitor(points, self._bodies.others(), reach, toll)

    def confine_sound(self, centres: Floats) -> None:
        """From now on, only the straight line of a `View` leaves the grid spaces that have these centres."""
        self._sound.confine(centres)

    def barriers_on(self, body: Body, legs: Floats) -> dict[int, list[str]]:
        """The walls and closed doors that stop a body's centre on rows of (x0, y0, x1, y1), for each that has any."""
        met, found = self._walls.barriers_on(body, legs), dict[int, list[str]]()
        for leg, slot in sorted(set(map(tuple, met.tolist()))):
            found.setdefault(leg, []).append(self._walls.ids[slot])
        return found

    def passages_on(self, body: Body, legs: Floats) -> NDArray[np.int64]:
        """The worst `Passage` among each leg's barriers."""
        met, worst = self._walls.barriers_on(body, legs), np.zeros(len(legs), np.int64)
        np.maximum.at(worst, met[:, 0], self._walls.packed().rows["passage"][met[:, 1]])
        return worst

    def _visitor(self, slot: int) -> Point:
        return stoop(self._areas.packed(), self._levels.packed(), self._bodies.rows[slot])

    def _points_of(self, slot: int) -> list[list[float]]:
        row = self._bodies.rows[slot]
        points: list[list[float]] = (OFFSETS * (row["aim_x"], row["aim_y"]) + (row["x"], row["y"])).tolist()
        return points

    def _lights(self) -> Lights:
        lamps, bodies, environment = self._lamps.packed(), self._bodies, self._environment
        carried = bodies.dark_slots()
        darkness = THING.rows([lamps.darkness.tobytes(), *map(bodies.row, carried)]) if carried else lamps.darkness
        step = environment.space / _DARKNESS_STEPS_PER_SPACE
        return Lights(lamps.lights, lamps.grid, darkness, bodies.rows, bodies.replaced, step, bool(environment.levels))

    def _survey(self, others: Indices, *, is_observer: bool) -> list[View]:
        walls, areas, ids, out = self._walls.packed(), self._areas.packed(), self._bodies.ids, self._bodies.views
        count = survey(walls, areas, self._lights(), others, is_observer, float(self._environment.space), out)
        rows = list(VIEW.struct.iter_unpack(out[:count].tobytes()))
        ways = {}
        if bent := [row[0] for row in rows if row[-1]]:
            theirs, own = np.array(bent), np.zeros(len(bent), np.intp)
            open_ways, any_ways = self._sound.ways(theirs, own) if is_observer else self._sound.ways(own, theirs)
            ways = dict(zip(bent, zip(open_ways.tolist(), any_ways.tolist(), strict=True), strict=True))
        views = []
        for other, distance, lines, piercing, covered, in_angle, sound, smokeless, rank, low_wall, grounded, _ in rows:
            observer, target = (ids[0], ids[other]) if is_observer else (ids[other], ids[0])
            sight = lines, piercing, covered, in_angle == 1
            rest = _SOUNDS[sound], smokeless, rank, _LOW_WALLS[low_wall], grounded == 1
            views.append(View(observer, target, distance, *sight, *rest, *ways.get(other, (inf, inf))))
        views.sort()
        return views

    def _stops(self, start: Point, end: Point, centre: Point) -> Iterator[tuple[float, str]]:
        """Each kind of thing that stops a line to one of the points around `centre`, and at what share of it."""
        walls, areas, lights = self._walls.packed(), self._areas.packed(), self._lights()
        darkness_ids = self._lamps.packed().darkness_ids + [
            self._bodies.ids[slot] for slot in self._bodies.dark_slots()
        ]
        engulfing = NOTHING
        if lights.bodies[1]["lit_points"] == 1:
            engulfing = find_darkness(walls, areas, lights, centre, centre, YIELDING)[1]
        for (share, index), ids in (
            (find_wall(walls, start, end, SIGHT, FIRST, lights.bodies[1], 0.0), self._walls.ids),
            (find_floor(areas, walls.levels, start, end, SIGHT), [*self._areas.ids, _GROUND]),
            (find_smoke(areas, walls.levels, start, end), self._areas.ids),
            ((1.0, find_smoke(areas, walls.levels, centre, centre)[1]), self._areas.ids),
            (find_darkness(walls, areas, lights, start, end, YIELDING), darkness_ids),
            ((1.0, engulfing), darkness_ids),
        ):
            if index != NOTHING:
                yield share, ids[index]


def warm_up() -> None:
    """Compile the kernel, or load it from the cache, so that no later question has to wait for that."""
    space = Space(Environment(), areas=[Area("area", (Ellipse(100, 0, 10, 10),))])
    body = Body("body", 0, 0, 100, 100)
    space.view(body, body)
    space.count_lines()
    space.sight_lines(body, body)
    space.area_is_crossed("area", body, body)
    space.nearest_point("area", body)
    space.brightness_at(body)
    space.areas_near(body, 100)
    space.bodies_near(body, 100)
    space.doors_near(body, 100)
    space.sound_over(body, np.zeros((1, 2)), 100)
    space.barriers_on(body, np.zeros((1, 4)))
    list(StepSearch(np.zeros((1, 2)), 100, is_square=True).shortest(0, 0, 0))
    sweep_points(space.arrays(body), np.zeros((1, 2)), space.rows_of(()), space.rows_of(()), np.zeros(0))
    PairStore().compare(arrays := space.arrays(body), np.zeros(0), None, relight=True)
    no_codes = np.zeros((0, 2), np.int64)
    arrays.sound.bend(np.zeros((0, 4), np.int32), no_codes, 0, np.zeros(0), no_codes)
