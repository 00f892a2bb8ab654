"""The shortest way on foot, for a guard who is sent somewhere. It minds no observer."""

from collections.abc import Iterable
from itertools import pairwise
from math import dist
from typing import NamedTuple

import numpy as np

from rules.engine.queries import Queries
from rules.geometry.kernel.layouts import NOTHING
from rules.geometry.parts import Body, Passage, Wall
from rules.geometry.step_search import StepSearch
from rules.heat.crowd import Crowd
from rules.heat.lattice import Lattice, Point
from rules.model.memory import Spot

_MOST_SPACES = 250 * 250
_BLOCK_SIDE = 12
_NEAR_ENOUGH = 3  # spaces


class Stride(NamedTuple):
    to: Point
    doors: tuple[str, ...]  # to open before it


class Walk(NamedTuple):
    strides: list[Stride]
    stopped_by: str | None  # the locked or secret door before which it ends


def find_walk(scene: Queries, body: Body, to: Spot, avoid: Iterable[Body] = ()) -> Walk | None:
    """To the free space nearest `to`, at the body's own height and level; None if walls leave no way.

    Only where ordinary doors give no way does it lead up to a locked one, and only then to a secret one.
    """
    ground = _Ground(scene, body, avoid)
    if (goal := ground.free_space_near(to)) is None:
        return None
    for worst in (Passage.DOOR, Passage.LOCKED, Passage.SECRET_DOOR):
        if (points := ground.way_to(goal, worst)) is not None:
            return _as_far_as_it_goes(scene, body, points)
    return None


def in_the_way(scene: Queries, body: Body, to: Point) -> list[Wall]:
    """Every wall and closed door that stops a body on a straight leg, the nearest first."""
    met = scene.space.barriers_on(body, np.array([(body.x, body.y, *to)]))
    return _in_order(scene, met.get(0, []), (body.x, body.y), to)


def _in_order(scene: Queries, wall_ids: list[str], start: Point, end: Point) -> list[Wall]:
    def share_before(wall: Wall) -> float:
        dx, dy = wall.x1 - wall.x0, wall.y1 - wall.y0
        before, after = (dx * (y - wall.y0) - dy * (x - wall.x0) for x, y in (start, end))
        return before / (before - after)

    return sorted((scene.scene.walls[wall].wall for wall in wall_ids), key=share_before)


def _as_far_as_it_goes(scene: Queries, body: Body, points: list[Point]) -> Walk:
    legs, strides = list(pairwise(points)), list[Stride]()
    met = scene.space.barriers_on(body, np.array(legs).reshape(-1, 4))
    for number, (start, end) in enumerate(legs):
        doors = _in_order(scene, met.get(number, []), start, end)
        if shut := [door.id for door in doors if door.passage is not Passage.DOOR]:
            return Walk(strides, shut[0])
        strides.append(Stride(end, tuple(door.id for door in doors)))
    return Walk(strides, None)


class _Ground:
    """The steps that a body can take. Each needs the worst `Passage` on it."""

    def __init__(self, scene: Queries, body: Body, avoid: Iterable[Body]) -> None:
        self._space, self._body = scene.space, body
        self._lattice = lattice = Lattice(scene.scene.settings, body, _MOST_SPACES)
        self._crowd = Crowd(body, avoid, lattice.size)
        self._search = StepSearch(lattice.stops, lattice.size, is_square=scene.scene.settings.grid == "square")

    def free_space_near(self, to: Spot) -> int | None:
        """Of those that no wall parts from it. Of two as near, the one on the walker's side."""
        lattice, home = self._lattice, (self._body.x, self._body.y)
        spaces = np.array(lattice.nearest(to.x, to.y, _NEAR_ENOUGH), np.intp)
        points = lattice.points[spaces]
        parted = self._space.passages_on(self._body, np.hstack((points, np.full_like(points, to[:2])))) > Passage.FREE
        # A place on a wall, such as a door that was heard, is parted from both sides.
        free = spaces[~self._crowd.are_taken(points) & (~parted | parted.all())].tolist()
        nearness = {
            each: (round(dist(lattice.point(each), to[:2]), 3), dist(lattice.point(each), home)) for each in free
        }
        return min(nearness, key=nearness.__getitem__, default=None)

    def way_to(self, goal: int, worst: Passage) -> list[Point] | None:
        search = self._search.shortest(self._lattice.home, goal, worst)
        try:
            while True:
                self._learn_around(next(search))
        except StopIteration as done:
            return None if done.value is None else [*map(self._lattice.point, done.value[1])]

    def _learn_around(self, space: int) -> None:
        lattice = self._lattice
        block = np.array(lattice.block_of(space, _BLOCK_SIDE))
        to = lattice.around(block)
        starts, ends = lattice.stops[block].repeat(to.shape[1], axis=0), lattice.stops[to.ravel()]
        passages = self._space.passages_on(self._body, np.hstack((starts, ends))[to.ravel() != NOTHING])
        needs = np.full(to.size, Passage.NONE)
        needs[to.ravel() != NOTHING] = passages
        needs[self._crowd.are_taken(ends) | self._crowd.are_taken((starts + ends) / 2)] = Passage.NONE
        self._search.set_steps(block, to, needs.reshape(to.shape), needs.reshape(to.shape) > Passage.FREE)
