"""The steps that a token can take from space to space."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from math import dist

import numpy as np
from numpy.typing import NDArray

from rules.geometry.parts import Door, Wall
from rules.heat.crowd import Crowd, is_avoided
from rules.heat.lattice import Lattice, Point
from rules.heat.sampler import Sampler
from rules.model.jobs import Work

Doors = tuple[str, ...]
# Where to, the doors to open, and where the token is judged. Plain tuples, of which there are very many,
# are soon passed over by the garbage collector, whose rounds would otherwise hold up a move.
Step = tuple[int, Doors, tuple[Point, ...]]

_BLOCK_SIDE = 4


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
        self.sampler, self.lattice, self._allowed = sampler, lattice, allowed.tolist()
        state, token = sampler.state, sampler.token
        self._space = state.space.copy()  # whose doors stay as they are
        self._crowd = Crowd(
            token.body, (each.body for each in state.on_stage() if is_avoided(each, token)), lattice.size
        )
        self.is_square = state.scene.settings.grid == "square"
        self.steps: dict[int, tuple[Step, ...]] = {}

    def is_taken(self, space: int) -> bool:
        return bool(self._crowd.are_taken(self.lattice.points[[space]])[0])

    def block_of(self, space: int) -> Work[list[int]]:
        """The spaces around this one, whose steps are then known."""
        lattice, walls = self.lattice, self.sampler.state.scene.walls
        block = lattice.block_of(space, _BLOCK_SIDE)
        if space in self.steps:
            return block
        self.steps.update((each, ()) for each in block)
        around = zip(block, lattice.around(np.array(block)).tolist(), strict=True)
        pairs = [(each, other) for each, others in around for other in others if other >= 0 and self._allowed[other]]
        if not pairs:
            return block
        legs = lattice.stops[pairs].reshape(-1, 4)
        met = self._space.barriers_on(self.sampler.token.body, legs)
        shut = {leg for leg, ids in met.items() if not all(_opens(walls[each].wall) for each in ids)}
        steps = [
            (each, (other, tuple(met.get(leg, ())), self.judged_at((x0, y0), (x1, y1))))
            for leg, ((each, other), (x0, y0, x1, y1)) in enumerate(zip(pairs, legs.tolist(), strict=True))
            if leg not in shut
        ]
        yield
        judged = list({point for _, (*_, judged_at) in steps for point in judged_at})
        taken = dict(zip(judged, self._crowd.are_taken(np.array(judged).reshape(-1, 2)).tolist(), strict=True))
        for each, step in steps:
            if not any(map(taken.__getitem__, step[-1])):
                self.steps[each] += (step,)
        return block

    def judged_at(self, start: Point, end: Point) -> tuple[Point, ...]:
        """As `steps_along` has it: half way, or by quarters on a gridless diagonal, which is longer than a space."""
        (x0, y0), (x1, y1) = start, end
        if self.is_square or dist(start, end) < 1.1 * self.lattice.size:
            return ((x0 + x1) / 2, (y0 + y1) / 2), end
        return *((x0 + (x1 - x0) * share, y0 + (y1 - y0) * share) for share in (0.25, 0.5, 0.75)), end


def _opens(wall: Wall) -> bool:
    return wall.door is not Door.NONE and not wall.is_locked
