"""Nine sight lines for every pair of tokens: our kernel beside Intel Embree and shapely's STRtree."""

import random
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import median
from time import perf_counter, thread_time
from typing import Any, NamedTuple

import numpy as np
import shapely
from embreex import mesh_construction, rtcore_scene

from rules.geometry.parts import Body, Environment, Restriction, Wall
from rules.geometry.space import Space
from rules.model.scene import Scene

OFFSETS = np.array([(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)])
# Embree computes in single precision, so it can put a line that all but touches a wall's end on the other side.
EMBREE_MAY_DIFFER = 0.002
# On a busy machine, the wall clock would charge the slower engine for more of the waiting. Windows counts CPU time
# only in steps of 16 ms.
clock = perf_counter if sys.platform == "win32" else thread_time


class Race(NamedTuple):
    walls: int
    ours: float
    embree: float
    shapely: float


def seconds(*jobs: Callable[[], object], rounds: int) -> list[float]:
    """The median of each. They take turns, so that a busy moment of the machine falls on all alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(rounds):
        for job, own in zip(jobs, times, strict=True):
            began = clock()
            job()
            own.append(clock() - began)
    return [median(own) for own in times]


class Peers:
    """The three engines over one scene's plain walls, which are all that the peers can represent."""

    def __init__(self, scene: Scene, bodies: Sequence[Body]) -> None:
        walls = [Wall(w.id, w.x0, w.y0, w.x1, w.y1) for marked in scene.walls.values() if _is_plain(w := marked.wall)]
        self.wall_count = len(walls)
        self._space = Space(Environment(space=scene.settings.environment.space), walls)
        # Off the grid by a little: the engines settle a line that exactly grazes a wall in different ways.
        dice = random.Random(2)
        moved = {body.id: replace(body, x=body.x + dice.random(), y=body.y + dice.random()) for body in bodies}
        for body in moved.values():
            self._space.set_body(body)
        ordered = [moved[body] for body in self._space.body_ids()]
        self._others = ~np.eye(len(ordered), dtype=bool)

        centres = np.array([(body.x, body.y) for body in ordered])
        quarters = np.array([min(body.width, body.height) / 4 for body in ordered])
        points = centres[:, None] + OFFSETS * quarters[:, None, None]
        observers, targets = np.nonzero(self._others)
        self._starts, self._ends = np.repeat(centres[observers], 9, axis=0), points[targets].reshape(-1, 2)
        self._segments = np.array([((wall.x0, wall.y0), (wall.x1, wall.y1)) for wall in walls])
        self._prepare_embree()

    def _prepare_embree(self) -> None:
        def at_height(points: Any, z: float) -> Any:
            return np.column_stack([points, np.full(len(points), z)]).astype(np.float32)

        # One upright triangle for each half of a wall.
        (a0, a1), (b0, b1) = ([at_height(self._segments[:, end], z) for z in (-100, 150)] for end in (0, 1))
        self._embree = rtcore_scene.EmbreeScene()
        triangles = np.concatenate([np.stack([a0, b0, b1], axis=1), np.stack([a0, b1, a1], axis=1)])
        mesh_construction.TriangleMesh(self._embree, triangles)
        lengths = np.hypot(*(self._ends - self._starts).T)
        self._origins = at_height(self._starts, 0)
        self._directions = at_height((self._ends - self._starts) / lengths[:, None], 0)
        self._lengths = lengths.astype(np.float32)

    def ours(self) -> Any:
        return self._space.count_lines()

    def embree(self) -> Any:
        return self._embree.run(self._origins, self._directions, dists=self._lengths.copy(), query="OCCLUDED")

    def race(self, *, shapely_share: int, rounds: int) -> Race:
        """shapely gets every `shapely_share`th pair, and its time is scaled up. No engine's index is timed."""
        expected = self.ours()[self._others]
        by_embree = (self.embree() == -1).reshape(-1, 9).sum(axis=1)
        if np.mean(by_embree != expected) > EMBREE_MAY_DIFFER:
            raise SystemExit(f"Embree disagrees on {np.sum(by_embree != expected)} of {len(expected)} pairs.")

        ends = np.stack([self._starts, self._ends], axis=1).reshape(-1, 9, 2, 2)[::shapely_share].reshape(-1, 2, 2)
        lines, tree = shapely.linestrings(ends), shapely.STRtree(shapely.linestrings(self._segments))
        began = clock()
        stopped = tree.query(lines, predicate="intersects")[0]
        shapely_seconds = (clock() - began) * len(self._starts) / len(lines)
        passed = np.ones(len(lines), bool)
        passed[stopped] = False
        if not np.array_equal(passed.reshape(-1, 9).sum(axis=1), expected[::shapely_share]):
            raise SystemExit("shapely disagrees with our sight lines.")
        ours, embree = seconds(self.ours, self.embree, rounds=rounds)
        return Race(self.wall_count, ours, embree, shapely_seconds)


def _is_plain(wall: Wall) -> bool:
    has_length = (wall.x0, wall.y0) != (wall.x1, wall.y1)
    return has_length and wall.sight.restriction is Restriction.NORMAL and not wall.is_open and not wall.stopped_side


def scattered(scene: Scene, count: int) -> list[Body]:
    """Tokens for a map that comes with none."""
    dice, (left, top, width, height) = random.Random(3), scene.settings.bounds
    side = scene.settings.environment.space
    return [
        Body(f"{number:03}", left + dice.random() * width, top + dice.random() * height, side, side)
        for number in range(count)
    ]
