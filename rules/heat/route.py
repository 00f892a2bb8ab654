"""The way to a space that needs the lowest total, and of those ways the shortest."""

from collections.abc import Mapping, Sequence
from heapq import heappop, heappush
from itertools import count, pairwise
from math import dist, inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.heat.barriers import Doors
from rules.heat.floor import Floor, Point, Step, opening
from rules.heat.lattice import Lattice
from rules.heat.sampler import Sampler
from rules.model.jobs import Work
from rules.model.memory import Spot

# No further search is begun after this many, or once they have taken this many spaces in turn.
MOST_SEARCHES, MOST_TURNS = 8, 15_000
_SPACES_AT_ONCE = 30
_DOOR_LENGTH = 1e-4  # in spaces: of two ways that are equally long, the one with fewer doors


class Route(NamedTuple):
    need: float
    length: float
    points: list[Point]
    doors: Doors


def find_route(
    sampler: Sampler, lattice: Lattice, allowed: NDArray[np.bool_], to: Spot, known: Mapping[Point, float]
) -> Work[Route | None]:
    """Its need holds with all its doors open throughout, and also if each is open only for the step through it.

    A search knows only the second. Where a door that stays open costs more, it is tried both ways: open, and unused.
    `known` has the sampler's values at some points, with the doors as they stand.
    """
    goals = lattice.nearest(to.x, to.y)
    if not goals or not allowed[goals[0]]:
        return None
    floor = Floor(sampler, lattice, allowed)
    yield from floor.read()
    if goals[0] != floor.start and floor.is_taken(goals[0]):
        return None
    best: Route | None = None
    order, none = count(), frozenset[str]()
    choices = [((-inf, 0.0), next(order), none, none)]
    turns = 0
    for _ in range(MOST_SEARCHES):
        if not choices or turns > MOST_TURNS or (best and best[:2] <= choices[0][0]):
            break
        _, _, opened, unused = heappop(choices)
        search = _Search(floor, opened, unused, {} if opened else known)
        with opening(sampler, opened):
            route = yield from search.route_to(goals[0])
        turns += search.turns
        if route is None:
            continue
        need = yield from _need_with_open(floor, route, route.doors)
        if best is None or (max(need, route.need), route.length) < best[:2]:
            best = route._replace(need=max(need, route.need))
        if need > route.need and (shut := [door for door in route.doors if door not in opened]):
            costs = {}
            for door in shut:
                costs[door] = yield from _need_with_open(floor, route, [door])
            door = max(shut, key=costs.__getitem__)
            heappush(choices, (route[:2], next(order), opened, unused | {door}))
            heappush(choices, (route[:2], next(order), opened | {door}, unused))
    return best


def _need_with_open(floor: Floor, route: Route, doors: Sequence[str]) -> Work[float]:
    if not doors:
        return route.need
    points = [route.points[0], *(point for leg in pairwise(route.points) for point in floor.judged_at(*leg))]
    with opening(floor.sampler, doors):
        return float((yield from floor.sampler.at(np.array(points))).max())


class _Search:
    """With some doors standing open and some never used. Any other is open for the one step through it."""

    def __init__(
        self, floor: Floor, opened: frozenset[str], unused: frozenset[str], known: Mapping[Point, float]
    ) -> None:
        self._floor, self._opened, self._unused = floor, opened, unused
        self._needs = dict(known)
        self._sampled: set[int] = set()
        self._through_doors: dict[tuple[int, int], float] = {}
        self.turns = 0

    def route_to(self, goal: int) -> Work[Route | None]:
        need = yield from self._lowest_need(goal)
        return None if need is None else (yield from self._shortest(goal, need))

    def _lowest_need(self, goal: int) -> Work[float | None]:
        floor, target = self._floor, self._floor.point(goal)
        # No route needs less than its last space does, so there is no use in looking for one.
        least = float((yield from floor.sampler.at(np.array([target])))[0])
        queue, lowest = [(least, 0.0, floor.start)], {floor.start: least}
        while queue:
            need, _, space = heappop(queue)
            if space == goal:
                return need
            if need > lowest[space]:
                continue
            for step in (yield from self._steps_from(space)):
                to, _, _, judged_at = step
                if to not in lowest or need < lowest[to]:
                    price = max(need, (yield from self._price(space, step)))
                    if to not in lowest or price < lowest[to]:
                        lowest[to] = price
                        heappush(queue, (price, dist(judged_at[-1], target), to))
        return None

    def _shortest(self, goal: int, need: float) -> Work[Route]:
        floor, target = self._floor, self._floor.point(goal)
        queue, lengths = [(0.0, 0.0, floor.start)], {floor.start: 0.0}
        came_by: dict[int, tuple[int, Doors]] = {}
        while True:
            _, length, space = heappop(queue)
            if space == goal:
                break
            if length > lengths[space]:
                continue
            for step in (yield from self._steps_from(space)):
                to, stride, doors, judged_at = step
                further = length + stride + _DOOR_LENGTH * len(doors)
                if further < lengths.get(to, inf) - 1e-9 and (yield from self._price(space, step)) <= need:
                    lengths[to], came_by[to] = further, (space, doors)
                    heappush(queue, (further + floor.length(judged_at[-1], target), further, to))
        points, passed = [target], list[str]()
        while space != floor.start:
            space, doors = came_by[space]
            points.append(floor.point(space))
            passed += doors
        return Route(need, lengths[goal], points[::-1], tuple(dict.fromkeys(reversed(passed))))

    def _steps_from(self, space: int) -> Work[list[Step]]:
        floor, needs = self._floor, self._needs
        self.turns += 1
        if self.turns % _SPACES_AT_ONCE == 0:
            yield
        if space not in self._sampled:
            block = yield from floor.block_of(space)
            judged = {point for each in block for *_, judged_at in floor.steps[each] for point in judged_at}
            fresh = [point for point in judged if point not in needs]
            values = yield from floor.sampler.at(np.array(fresh).reshape(-1, 2))
            needs.update(zip(fresh, values.tolist(), strict=True))
            self._sampled.update(block)
        return [step for step in floor.steps[space] if self._unused.isdisjoint(step[2])]

    def _price(self, space: int, step: Step) -> Work[float]:
        floor, (to, _, doors, judged_at) = self._floor, step
        price = max(map(self._needs.__getitem__, judged_at))
        if not doors:
            return price
        if (space, to) not in self._through_doors:
            with opening(floor.sampler, set(doors) - self._opened):
                values = yield from floor.sampler.at(np.array([floor.point(space), *judged_at]))
            self._through_doors[space, to] = float(values.max())
        return max(price, self._through_doors[space, to])
