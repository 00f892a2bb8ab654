"""The steps that a token can take from space to space."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from math import dist

import numpy as np
from numpy.typing import NDArray

from rules.heat.barriers import Barriers, Doors
from rules.heat.lattice import Lattice
from rules.heat.sampler import Sampler
from rules.model.jobs import Work

Point = tuple[float, float]
# Where to, how long, the doors to open, and where the token is judged. Plain tuples, of which there are very many,
# are soon passed over by the garbage collector, whose rounds would otherwise hold up a move.
Step = tuple[int, float, Doors, tuple[Point, ...]]

_BLOCK_SIDE = 4
_ORIGIN = -1  # where a token stands that is not on a space


@contextmanager
def opening(sampler: Sampler, doors: Iterable[str]) -> Iterator[None]:
    space, walls = sampler.state.space, [sampler.state.scene.walls[door].wall for door in doors]
    for wall in walls:
        space.set_wall(replace(wall, is_open=True))
    yield
    for wall in walls:
        space.set_wall(wall)


class Floor:
    """The steps that the token can take, worked out a block of spaces at a time as a search comes to them."""

    def __init__(self, sampler: Sampler, lattice: Lattice, allowed: NDArray[np.bool_]) -> None:
        self.sampler, self._lattice, self._allowed = sampler, lattice, allowed
        self._barriers = Barriers(sampler.state, sampler.token)
        self._is_square = sampler.state.scene.settings.grid == "square"
        self._origin = sampler.token.body.x, sampler.token.body.y
        self._nearest = lattice.nearest(*self._origin)
        on_space = self._nearest and dist(self.point(self._nearest[0]), self._origin) < 1e-6
        self.start = self._nearest[0] if on_space else _ORIGIN
        self.steps: dict[int, tuple[Step, ...]] = {}

    def read(self) -> Work[None]:
        return self._barriers.read()

    def is_taken(self, space: int) -> bool:
        return self._barriers.are_taken(self._lattice.points[[space]])[0]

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
        self.steps.update((each, ()) for each in block)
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
            (each, (other, self.length(*leg), doors, self.judged_at(*leg)))
            for (each, other), doors in zip(pairs, crossed, strict=True)
            if doors is not None and (leg := (points[each], points[other]))
        ]
        yield
        judged = list({point for _, (*_, judged_at) in steps for point in judged_at})
        taken = dict(zip(judged, self._barriers.are_taken(np.array(judged).reshape(-1, 2)), strict=True))
        for each, step in steps:
            if not any(map(taken.__getitem__, step[-1])):
                self.steps[each] += (step,)
        return block

    def judged_at(self, start: Point, end: Point) -> tuple[Point, ...]:
        """As `steps_along` has it: half way, or by quarters on a gridless diagonal, which is longer than a space."""
        (x0, y0), (x1, y1) = start, end
        if self._is_square or dist(start, end) < 1.1 * self._lattice.size:
            return ((x0 + x1) / 2, (y0 + y1) / 2), end
        return *((x0 + (x1 - x0) * share, y0 + (y1 - y0) * share) for share in (0.25, 0.5, 0.75)), end
