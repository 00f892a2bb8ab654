"""The way to a space that needs the lowest total, and of those ways the shortest."""

from collections.abc import Collection, Generator, Iterable, Mapping
from heapq import heappop, heappush
from itertools import chain, count, pairwise
from math import inf
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from rules.geometry.kernel.layouts import NOTHING
from rules.geometry.step_search import StepSearch
from rules.heat.floor import Floor, opening
from rules.heat.lattice import Lattice, Point
from rules.heat.sampler import Sampler
from rules.model.jobs import Work
from rules.model.memory import Spot

T = TypeVar("T")

# No further search is begun after this many, or once they have priced the steps from this many spaces.
MOST_SEARCHES, MOST_PRICED = 8, 15_000


class Route(NamedTuple):
    need: float
    length: float
    points: list[Point]
    doors: dict[str, int]  # to open, in order, each with the number of the point that the step through it leaves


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
    yield
    if goals[0] != lattice.home and floor.is_taken(goals[0]):
        return None
    best: Route | None = None
    order, none = count(), frozenset[str]()
    choices = [((-inf, 0.0), next(order), none, none)]
    priced = 0
    for _ in range(MOST_SEARCHES):
        if not choices or priced > MOST_PRICED or (best and best[:2] <= choices[0][0]):
            break
        _, _, opened, unused = heappop(choices)
        search = _Search(floor, opened, unused, {} if opened else known)
        with opening(sampler, opened):
            route = yield from search.route_to(goals[0])
        priced += search.spaces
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


def _need_with_open(floor: Floor, route: Route, doors: Collection[str]) -> Work[float]:
    if not doors:
        return route.need
    points = [route.points[0], *(point for leg in pairwise(route.points) for point in floor.judged_at(*leg))]
    with opening(floor.sampler, doors):
        return float((yield from floor.sampler.at(np.array(points))).max())


class _Search:
    """With some doors standing open and some never used. Any other is open for the one step through it.

    The points between spaces are most of the work, so they count as safe until a way is found to pass them.
    """

    def __init__(
        self, floor: Floor, opened: frozenset[str], unused: frozenset[str], known: Mapping[Point, float]
    ) -> None:
        self._floor, self._opened, self._unused = floor, opened, unused
        self._needs = dict(known)
        self._search = StepSearch(floor.lattice.stops, floor.lattice.size, is_square=floor.is_square)
        self.spaces = 0

    def route_to(self, goal: int) -> Work[Route | None]:
        floor, lattice = self._floor, self._floor.lattice
        # No route needs less than its last space does, so there is no use in looking for one.
        least = float((yield from floor.sampler.at(lattice.points[[goal]]))[0])
        while True:
            need = yield from self._fed(self._search.lowest_need(lattice.home, goal, least))
            if need is None or (way := (yield from self._fed(self._search.shortest(lattice.home, goal, need)))) is None:
                return None
            (length, spaces), least = way, need
            taken = {here: self._judged_at(here, there) for here, there in pairwise(spaces)}
            yield from self._price(chain.from_iterable(taken.values()))
            worse = [here for here, points in taken.items() if max(map(self._needs.__getitem__, points)) > need]
            if not worse:
                return Route(need, length, [*map(lattice.point, spaces)], self._doors_on(spaces))
            for space in worse:
                yield from self._price_steps_from(space)

    def _doors_on(self, spaces: Iterable[int]) -> dict[str, int]:
        doors: dict[str, int] = {}
        for number, (here, there) in enumerate(pairwise(spaces)):
            for door in self._floor.doors.get(here, {}).get(there, ()):
                doors.setdefault(door, number)
        return doors

    def _judged_at(self, here: int, there: int) -> tuple[Point, ...]:
        return self._floor.judged_at(self._floor.lattice.point(here), self._floor.lattice.point(there))

    def _fed(self, search: Generator[int, None, T]) -> Work[T]:
        """Give a search the steps that it asks for."""
        while True:
            try:
                space = next(search)
            except StopIteration as done:
                result: T = done.value
                return result
            yield from self._price_around(space)

    def _price(self, points: Iterable[Point]) -> Work[None]:
        if fresh := list({point for point in points if point not in self._needs}):
            values = yield from self._floor.sampler.at(np.array(fresh))
            self._needs.update(zip(fresh, values.tolist(), strict=True))

    def _price_around(self, space: int) -> Work[None]:
        """A step is taken to need what its last space does, unless it opens a door."""
        floor = self._floor
        block = yield from floor.block_of(space)
        self.spaces += len(block)
        to = floor.steps[block]
        ends, positions = np.unique(to, return_inverse=True)
        points = [*map(tuple, floor.lattice.stops[ends[ends != NOTHING]].tolist())]
        yield from self._price(points)
        needs = np.array([*[inf] * (len(ends) - len(points)), *map(self._needs.__getitem__, points)])
        self._search.set_steps(block, to, needs[positions].reshape(to.shape), 0)
        for each in floor.doors.keys() & block:
            yield from self._price_steps_from(each)

    def _price_steps_from(self, space: int) -> Work[None]:
        """At every point where they are judged. With a step's doors open, that includes its start."""
        floor = self._floor
        to, doors = floor.steps[space].copy(), floor.doors.get(space, {})
        to[[not self._unused.isdisjoint(doors.get(each, ())) for each in to.tolist()]] = NOTHING
        judged = {each: self._judged_at(space, each) for each in to.tolist() if each != NOTHING}
        yield from self._price(chain.from_iterable(judged.values()))
        needs = {each: max(map(self._needs.__getitem__, points)) for each, points in judged.items()}
        for each in sorted(doors.keys() & judged.keys()):
            with opening(floor.sampler, set(doors[each]) - self._opened):
                values = yield from floor.sampler.at(np.array([floor.lattice.point(space), *judged[each]]))
            needs[each] = max(needs[each], float(values.max()))
        prices = [(needs.get(each, inf), len(doors.get(each, ()))) for each in to.tolist()]
        self._search.set_steps([space], to[None], *np.array(prices).T[:, None])
