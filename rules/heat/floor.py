"""The steps that a token can take from space to space."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from math import dist

import numpy as np
from numpy.typing import NDArray

from rules.geometry.kernel.layouts import NOTHING, STEPS_FROM_A_SPACE, Floats
from rules.geometry.parts import Door, Wall
from rules.heat.crowd import Crowd, is_avoided
from rules.heat.lattice import Lattice, Point
from rules.heat.sampler import Sampler
from rules.model.jobs import Work

Doors = tuple[str, ...]

_BLOCK_SIDE = 6
_LONG_STEP = 1.1  # spaces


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
        self.sampler, self.lattice, self._allowed = sampler, lattice, allowed
        state, token = sampler.state, sampler.token
        self._space = state.space.copy()  # whose doors stay as they are
        self._crowd = Crowd(
            token.body, (each.body for each in state.on_stage() if is_avoided(each, token)), lattice.size
        )
        self.is_square = state.scene.settings.grid == "square"
        self.steps = np.full((len(lattice.stops), STEPS_FROM_A_SPACE), NOTHING)  # where each leads
        self.doors: dict[int, dict[int, Doors]] = {}  # to open, by the space that a step leaves and the one it enters
        self._is_known = np.zeros(len(lattice.stops), np.bool_)

    def is_taken(self, space: int) -> bool:
        return bool(self._crowd.are_taken(self.lattice.points[[space]])[0])

    def block_of(self, space: int) -> Work[list[int]]:
        """The spaces around this one, whose steps are then known."""
        lattice, walls = self.lattice, self.sampler.state.scene.walls
        block = lattice.block_of(space, _BLOCK_SIDE)
        if self._is_known[space]:
            return block
        to = lattice.around(np.array(block))
        rows, columns = np.nonzero((to != NOTHING) & self._allowed[to])
        starts, ends = np.array(block)[rows], to[rows, columns]
        legs = np.hstack((lattice.stops[starts], lattice.stops[ends]))
        is_free = ~self._meets_the_crowd(legs[:, :2], legs[:, 2:])
        for leg, ids in self._space.barriers_on(self.sampler.token.body, legs).items():
            is_free[leg] &= all(_opens(walls[each].wall) for each in ids)
            if is_free[leg]:
                self.doors.setdefault(int(starts[leg]), {})[int(ends[leg])] = tuple(ids)
        self.steps[starts[is_free], columns[is_free]], self._is_known[block] = ends[is_free], True
        yield
        return block

    def _meets_the_crowd(self, starts: Floats, ends: Floats) -> NDArray[np.bool_]:
        """At any of the points where each step is judged."""
        meets = self._crowd.are_taken(ends) | self._crowd.are_taken((starts + ends) / 2)
        if not self.is_square:
            is_long = np.hypot(*(ends - starts).T) >= _LONG_STEP * self.lattice.size
            for share in (0.25, 0.75):
                meets |= is_long & self._crowd.are_taken(starts + (ends - starts) * share)
        return meets

    def judged_at(self, start: Point, end: Point) -> tuple[Point, ...]:
        """As `steps_along` has it: half way, or by quarters on a gridless diagonal, which is longer than a space."""
        (x0, y0), (x1, y1) = start, end
        if self.is_square or dist(start, end) < _LONG_STEP * self.lattice.size:
            return ((x0 + x1) / 2, (y0 + y1) / 2), end
        return *((x0 + (x1 - x0) * share, y0 + (y1 - y0) * share) for share in (0.25, 0.5, 0.75)), end


def _opens(wall: Wall) -> bool:
    return wall.door is not Door.NONE and not wall.is_locked
