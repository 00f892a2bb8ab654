"""The way to a space that needs the lowest total, and of those ways the shortest."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count
from math import dist, inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.heat.barriers import Barriers, Doors
from rules.heat.gauge import Gauge, Work
from rules.heat.lattice import Lattice
from rules.memory import Spot

Point = tuple[float, float]

MOST_SEARCHES = 8
_BLOCK_SIDE = 4
_SPACES_AT_ONCE = 30
_ORIGIN = -1  # where a token stands that is not on a space


class Route(NamedTuple):
    need: float
    length: float
    points: list[Point]
    doors: Doors


class _Step(NamedTuple):
    to: int
    length: float
    doors: Doors
    judged_at: list[Point]


def find_route(gauge: Gauge, lattice: Lattice, allowed: NDArray[np.bool_], to: Spot) -> Work[Route | None]:
    """Its need holds with all its doors open throughout, and also if each is open only for the step through it.

    A search knows only the second. Where a door that stays open costs more, it is tried both ways: open, and unused.
    """
    goals = lattice.nearest(to.x, to.y)
    if not goals or not allowed[goals[0]]:
        return None
    floor = _Floor(gauge, lattice, allowed)
    yield from floor.read()
    best: Route | None = None
    order, none = count(), frozenset[str]()
    choices = [((-inf, 0.0), next(order), none, none)]
    for _ in range(MOST_SEARCHES):
        if not choices or (best and best[:2] <= choices[0][0]):
            break
        _, _, opened, unused = heappop(choices)
        with _open(gauge, opened):
            route = yield from _Search(floor, opened, unused).route_to(goals[0])
        if route is None:
            continue
        need = yield from floor.need_with_doors_open(route)
        if best is None or (max(need, route.need), route.length) < best[:2]:
            best = route._replace(need=max(need, route.need))
        if need > route.need and (shut := [door for door in route.doors if door not in opened]):
            door = yield from floor.costliest_door(route, shut)
            heappush(choices, (route[:2], next(order), opened, unused | {door}))
            heappush(choices, (route[:2], next(order), opened | {door}, unused))
    return best


@contextmanager
def _open(gauge: Gauge, doors: Iterable[str]) -> Iterator[None]:
    space, walls = gauge.table.space, [gauge.table.scene.walls[door].wall for door in doors]
    for wall in walls:
        space.set_wall(replace(wall, is_open=True))
    yield
    for wall in walls:
        space.set_wall(wall)


class _Floor:
    """The steps that the token can take, worked out a block of spaces at a time as a search comes to them."""

    def __init__(self, gauge: Gauge, lattice: Lattice, allowed: NDArray[np.bool_]) -> None:
        self.gauge, self._lattice, self._allowed = gauge, lattice, allowed
        self._barriers = Barriers(gauge.table, gauge.token)
        self._is_square = gauge.table.scene.settings.grid == "square"
        self._origin = gauge.token.body.x, gauge.token.body.y
        self._nearest = lattice.nearest(*self._origin)
        on_space = self._nearest and dist(self.point(self._nearest[0]), self._origin) < 1e-6
        self.start = self._nearest[0] if on_space else _ORIGIN
        self.steps: dict[int, list[_Step]] = {}

    def read(self) -> Work[None]:
        return self._barriers.read()

    def point(self, space: int) -> Point:
        return self._origin if space == _ORIGIN else tuple(self._lattice.points[space].tolist())

    def length(self, start: Point, end: Point) -> float:
        """In spaces. On squares a diagonal is one, and a hair more so that a route does not zigzag for nothing."""
        straight = dist(start, end) / self._lattice.size
        if not self._is_square:
            return straight
        return max(abs(end[0] - start[0]), abs(end[1] - start[1])) / self._lattice.size + straight * 1e-6

    def block_of(self, space: int) -> Work[list[int]]:
        """The spaces around this one, whose steps are then known."""
        block = [_ORIGIN] if space == _ORIGIN else self._lattice.block_of(space, _BLOCK_SIDE)
        if space in self.steps:
            return block
        self.steps.update((each, []) for each in block)
        pairs = [
            (each, other)
            for each in block
            for other in (self._nearest if each == _ORIGIN else self._lattice.around(each))
            if self._allowed[other]
        ]
        if not pairs:
            return block
        points = {each: self.point(each) for each in {each for pair in pairs for each in pair}}
        starts, ends = (np.array([points[pair[end]] for pair in pairs]) for end in (0, 1))
        crossed = yield from self._barriers.doors_on(starts, ends)
        steps = [
            (each, _Step(other, self.length(*leg), doors, self._judged_at(*leg)))
            for (each, other), doors in zip(pairs, crossed, strict=True)
            if doors is not None and (leg := (points[each], points[other]))
        ]
        yield
        judged = list({point for _, step in steps for point in step.judged_at})
        taken = dict(zip(judged, self._barriers.are_taken(np.array(judged).reshape(-1, 2)), strict=True))
        for each, step in steps:
            if not any(map(taken.__getitem__, step.judged_at)):
                self.steps[each].append(step)
        return block

    def need_with_doors_open(self, route: Route, doors: Sequence[str] | None = None) -> Work[float]:
        if not route.doors:
            return route.need
        legs = zip(route.points, route.points[1:], strict=False)
        points = np.array([route.points[0], *(point for leg in legs for point in self._judged_at(*leg))])
        with _open(self.gauge, doors or route.doors):
            return float((yield from self.gauge.at(points)).max())

    def costliest_door(self, route: Route, doors: Sequence[str]) -> Work[str]:
        needs = {}
        for door in doors:
            needs[door] = yield from self.need_with_doors_open(route, [door])
        return max(doors, key=needs.__getitem__)

    def _judged_at(self, start: Point, end: Point) -> list[Point]:
        """As `steps_along` has it: half way, or by quarters on a gridless diagonal, which is longer than a space."""
        (x0, y0), (x1, y1) = start, end
        if self._is_square or dist(start, end) < 1.1 * self._lattice.size:
            return [((x0 + x1) / 2, (y0 + y1) / 2), end]
        return [*((x0 + (x1 - x0) * share, y0 + (y1 - y0) * share) for share in (0.25, 0.5, 0.75)), end]


class _Search:
    """With some doors standing open and some never used. Any other is open for the one step through it."""

    def __init__(self, floor: _Floor, opened: frozenset[str], unused: frozenset[str]) -> None:
        self._floor, self._opened, self._unused = floor, opened, unused
        self._needs: dict[Point, float] = {}
        self._priced: dict[int, list[tuple[float, _Step]]] = {}

    def route_to(self, goal: int) -> Work[Route | None]:
        need = yield from self._lowest_need(goal)
        return None if need is None else (yield from self._shortest(goal, need))

    def _lowest_need(self, goal: int) -> Work[float | None]:
        floor, target = self._floor, self._floor.point(goal)
        # No route needs less than its last space does, so there is no use in looking for one.
        least = float((yield from floor.gauge.at(np.array([target])))[0])
        queue, lowest = [(least, 0.0, floor.start)], {floor.start: least}
        for turn in count(1):
            if not queue:
                break
            need, _, space = heappop(queue)
            if space == goal:
                return need
            if need == lowest[space]:
                for price, step in (yield from self._steps_from(space)):
                    if step.to not in lowest or max(need, price) < lowest[step.to]:
                        lowest[step.to] = max(need, price)
                        heappush(queue, (lowest[step.to], dist(step.judged_at[-1], target), step.to))
            if turn % _SPACES_AT_ONCE == 0:
                yield
        return None

    def _shortest(self, goal: int, need: float) -> Work[Route]:
        floor, target = self._floor, self._floor.point(goal)
        queue, lengths = [(0.0, 0.0, floor.start)], {floor.start: 0.0}
        came_by: dict[int, tuple[int, _Step]] = {}
        for turn in count(1):
            _, length, space = heappop(queue)
            if space == goal:
                break
            if length == lengths[space]:
                for price, step in (yield from self._steps_from(space)):
                    # Of two ways that are equally long, the one with fewer doors.
                    further = length + step.length + 1e-4 * len(step.doors)
                    if price <= need and further < lengths.get(step.to, inf) - 1e-9:
                        lengths[step.to], came_by[step.to] = further, (space, step)
                        heappush(queue, (further + floor.length(step.judged_at[-1], target), further, step.to))
            if turn % _SPACES_AT_ONCE == 0:
                yield
        steps: list[_Step] = []
        while space != floor.start:
            space, step = came_by[space]
            steps.insert(0, step)
        points = [floor.point(floor.start), *(step.judged_at[-1] for step in steps)]
        return Route(need, lengths[goal], points, tuple(dict.fromkeys(door for step in steps for door in step.doors)))

    def _steps_from(self, space: int) -> Work[list[tuple[float, _Step]]]:
        if space not in self._priced:
            yield from self._price((yield from self._floor.block_of(space)))
        return self._priced[space]

    def _price(self, block: list[int]) -> Work[None]:
        floor, needs = self._floor, self._needs
        fresh = list({point for each in block for step in floor.steps[each] for point in step.judged_at} - needs.keys())
        values = yield from floor.gauge.at(np.array(fresh).reshape(-1, 2))
        needs.update(zip(fresh, values.tolist(), strict=True))
        for space in block:
            priced = self._priced[space] = []
            for step in floor.steps[space]:
                price = max(map(needs.__getitem__, step.judged_at))
                if not self._unused.isdisjoint(step.doors):
                    continue
                if step.doors:
                    with _open(floor.gauge, set(step.doors) - self._opened):
                        values = yield from floor.gauge.at(np.array([floor.point(space), *step.judged_at]))
                    price = max(price, float(values.max()))
                priced.append((price, step))
