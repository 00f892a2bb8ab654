"""Ways on foot, from space to space. The kernel searches, and asks for a space's steps when it first comes there."""

from collections.abc import Generator

import numpy as np
from numpy.typing import ArrayLike

from rules.geometry.kernel.layouts import LABEL, NOTHING, STEP, STEPS_FROM_A_SPACE, Floats, Search, Steps
from rules.geometry.kernel.steps import advance

_HAIR = 1e-6  # on squares a diagonal is one space, and this much more, so that a way does not zigzag for nothing
_DOOR_LENGTH = 1e-4  # of two ways that are equally long, the one with fewer doors


def new_search(nodes: int, labels: int) -> Search:
    """Its memory is taken only as far as it is used."""
    heads = np.full(nodes, NOTHING, np.int32)
    return Search(np.empty(labels, LABEL.dtype), heads, np.empty(labels, np.int32), np.zeros(3, np.int64))


class StepSearch:
    """Each search yields the spaces whose steps must be set before it can go on. Lengths are in spaces."""

    def __init__(self, points: Floats, size: float, *, is_square: bool) -> None:
        rows, counts = np.empty(len(points) * STEPS_FROM_A_SPACE, STEP.dtype), np.full(len(points), NOTHING, np.int32)
        per_pixel = (_HAIR / size, 1 / size) if is_square else (1 / size, 0.0)
        self._steps = Steps(rows, counts, np.ascontiguousarray(points, np.float64), *per_pixel)
        self._search = new_search(len(points), len(rows) + 2)

    def set_steps(self, spaces: ArrayLike, to: ArrayLike, needs: ArrayLike, doors: ArrayLike) -> None:
        """The last three have a row of `STEPS_FROM_A_SPACE` for each space. A step to NOTHING is none."""
        steps, spaces, to = self._steps, np.asarray(spaces), np.asarray(to)
        rows = steps.rows.reshape(-1, STEPS_FROM_A_SPACE)
        across, down = np.abs(steps.points[to] - steps.points[spaces, None]).transpose(2, 0, 1)
        lengths = steps.straight * np.hypot(across, down) + steps.squarely * np.maximum(across, down)
        rows["to"][spaces], rows["need"][spaces] = to, needs
        rows["length"][spaces] = lengths + _DOOR_LENGTH * np.asarray(doors)
        steps.counts[spaces] = STEPS_FROM_A_SPACE

    def lowest_need(self, start: int, goal: int, least: float) -> Generator[int, None, float | None]:
        """The least, from `least` up, that the worst step of a way can need. None if there is no way."""
        last = yield from self._run(start, goal, least, by_need=True)
        return None if last == NOTHING else float(self._search.labels["cost"][last])

    def shortest(self, start: int, goal: int, need: float) -> Generator[int, None, tuple[float, list[int]] | None]:
        """The length and the spaces, both ends included, of the shortest way whose steps need no more than that."""
        last = number = yield from self._run(start, goal, need, by_need=False)
        labels, spaces = self._search.labels, []
        while number != NOTHING:
            spaces.append(int(labels["node"][number]))
            number = int(labels["parent"][number])
        return (float(labels["cost"][last]), spaces[::-1]) if spaces else None

    def _run(self, start: int, goal: int, need: float, *, by_need: bool) -> Generator[int, None, int]:
        number = NOTHING
        while (number := advance(self._search, self._steps, start, goal, float(need), by_need, number)) != NOTHING:
            if (space := int(self._search.labels["node"][number])) == goal:
                break
            yield space
        return number
