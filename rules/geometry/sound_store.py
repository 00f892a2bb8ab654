"""Keeps a map's corners and cracks, worked out when sound first has to bend, and puts searches to the kernel."""

from copy import copy
from math import inf

import numpy as np

from rules.geometry.area_store import AreaStore
from rules.geometry.body_store import BodyStore
from rules.geometry.grid import Integers, build_grid, index_points
from rules.geometry.kernel.bends import FARTHEST, ears_of_changes, finish_changes
from rules.geometry.kernel.corners import MOST_CRACKS, find_corners
from rules.geometry.kernel.layouts import (
    CORNER,
    EAR,
    ECHO,
    NOTHING,
    SPACE,
    TOLERANCE,
    TRAIL,
    WALL,
    Acoustics,
    Codes,
    Floats,
    Grid,
    Indices,
    Known,
    Rows,
    Search,
    Walls,
)
from rules.geometry.kernel.search import LABELS
from rules.geometry.kernel.sound import NARROWEST_GAP, listen
from rules.geometry.parts import SoundWay
from rules.geometry.step_search import new_search
from rules.geometry.wall_store import WallStore

_RIM_PITCH = 0.5  # of a space
_MOST_ARMS = 32
_LABELS_PER_CORNER, _SPARE_LABELS = 12, 1000
_EVERYWHERE = Known(np.zeros((0, 0), np.bool_), 0.0, 0.0, 0.0)


class SoundStore:
    """Bodies are named by their rows."""

    def __init__(self, walls: WallStore, areas: AreaStore, bodies: BodyStore) -> None:
        self._walls, self._areas, self._bodies = walls, areas, bodies
        self.space = 0.0
        self._known = _EVERYWHERE
        self._acoustics: Acoustics | None = None
        self._made_of: tuple[object, ...] = ()

    def copy(self, walls: WallStore, areas: AreaStore, bodies: BodyStore) -> "SoundStore":
        twin = copy(self)
        twin._walls, twin._areas, twin._bodies = walls, areas, bodies
        if (acoustics := self._acoustics) is not None:
            twin._acoustics = Acoustics._make((*acoustics[:-3], *_scratch(len(acoustics.corners))))
        return twin

    def confine(self, centres: Floats) -> None:
        side = self.space / 2
        left, upper = (centres.min(axis=0) - side).tolist() if len(centres) else (0.0, 0.0)
        columns, rows = np.rint((centres - (left, upper)) / side).astype(np.intp).T
        squares = np.zeros((rows.max(initial=0) + 1, columns.max(initial=0) + 1), np.bool_)
        squares[rows, columns] = squares[rows - 1, columns] = True
        squares[rows, columns - 1] = squares[rows - 1, columns - 1] = True
        self._known, self._acoustics = Known(squares, left, upper, side), None

    def ways(
        self, makers: Integers | Indices, listeners: Integers | Indices, places: Floats | None = None
    ) -> tuple[Floats, Floats]:
        """A view's `open_way` and `way`, for each pair. With `places`, the makers stand there."""
        ears, bulk = self._ears(makers, listeners, self._bodies.rows["earshot"][listeners])
        if places is not None:
            ears["x"], ears["y"] = places.T
        self._listen(self._packed(), ears, inf)
        return ears["open_way"] - bulk, ears["way"] - bulk

    def bend(self, shifts: Indices, changes: Codes, count: int, limits: Floats, codes: Codes) -> None:
        """Finish the `count` changes of `compare_pairs` that MAY_BEND. Nearly every step has a few."""
        bodies, ears = self._bodies.rows, np.empty(count, EAR.dtype)
        ears_of_changes(bodies, self.space, shifts, changes, ears)
        self._listen(self._packed(), ears, inf)
        finish_changes(bodies, self.space, limits, ears, changes, codes)

    def ways_from_visitor(self, listeners: Indices, reach: float, toll: float) -> dict[str, SoundWay]:
        ears, bulk = self._ears(np.zeros_like(listeners), listeners, reach + TOLERANCE)
        self._listen(acoustics := self._packed(), ears, toll)
        return self._ways_to(acoustics, ears, bulk)

    def spread_from_visitor(
        self, points: Floats, listeners: Indices, reach: float, toll: float
    ) -> tuple[Floats, dict[str, SoundWay]]:
        """The lengths to some points and the ways to some listeners, from one search."""
        # The first ear is nobody's, and stands for the points.
        rows = np.concatenate(([0], listeners)).astype(np.intp)
        ears, bulk = self._ears(np.zeros_like(rows), rows, reach + TOLERANCE)
        ears["listener"][0], ears["reach"][0] = NOTHING, ears["reach"][0] - bulk[0] / 2
        usual, (x, y, radius) = self._packed(), ears[["x", "y", "reach"]][0].tolist()
        near = np.flatnonzero(np.hypot(points[:, 0] - x, points[:, 1] - y) <= radius)
        is_near = np.hypot(usual.corners["x"] - x, usual.corners["y"] - y) <= ears["reach"].max()
        corners = np.zeros(len(near) + np.count_nonzero(is_near), CORNER.dtype)
        spaces, corners[len(near) :] = corners[: len(near)], usual.corners[is_near]
        spaces["x"], spaces["y"], spaces["wall"] = *points[near].T, SPACE
        grid = index_points(corners["x"], corners["y"])
        acoustics = Acoustics._make((corners, grid, *usual[2:-3], *_scratch(len(corners))))
        self._listen(acoustics, ears, toll)
        labels, least = acoustics.search.labels[: acoustics.search.counts[LABELS]], np.full(len(corners) + 1, inf)
        np.minimum.at(least, labels["node"] >> 1, labels["cost"])
        lengths, least = np.full(len(points), inf), least[: len(near)]
        lengths[near] = np.where(least <= radius, np.maximum(least - bulk[0] / 2, 0.0), inf)
        return lengths, self._ways_to(acoustics, ears[1:], bulk[1:])

    def _ways_to(self, acoustics: Acoustics, ears: Rows, bulk: Floats) -> dict[str, SoundWay]:
        ways, found = {}, ears[["listener", "way", "trail"]].tolist()
        for (listener, way, number), less in zip(found, bulk.tolist(), strict=True):
            doors = []
            while number != NOTHING:
                door, at, number = acoustics.trail[number].tolist()
                doors.append((at, self._walls.ids[door]))
            if way < inf:
                ways[self._bodies.ids[listener]] = SoundWay(max(way - less, 0.0), tuple(id for _, id in sorted(doors)))
        return dict(sorted(ways.items()))

    def _ears(
        self, makers: Integers | Indices, listeners: Integers | Indices, reach: Floats | float
    ) -> tuple[Rows, Floats]:
        """For each pair, with how much the two bodies' sizes take off a distance."""
        bodies, ears = self._bodies.rows, np.empty(len(makers), EAR.dtype)
        bulks = np.maximum(bodies["radius"] - self.space / 2, 0.0)
        bulk = bulks[makers] + bulks[listeners]
        ears["maker"], ears["x"], ears["y"] = makers, bodies["x"][makers], bodies["y"][makers]
        ears["listener"], ears["reach"] = listeners, np.minimum(reach + bulk, FARTHEST)
        return ears, bulk

    def _listen(self, acoustics: Acoustics, ears: Rows, toll: float) -> None:
        listen(self._walls.packed(), self._areas.packed(), acoustics, self._bodies.rows, ears, float(toll))

    def _packed(self) -> Acoustics:
        areas, walls = self._areas.packed(), self._walls.packed()
        made_of = self._walls.plan, walls.levels, areas
        acoustics = self._acoustics
        if acoustics is None or acoustics.space != self.space or [*map(id, made_of)] != [*map(id, self._made_of)]:
            corners, *cracks = _corners_and_cracks(walls, self.space)
            if self._known is _EVERYWHERE:  # or the other storeys are not known
                corners = np.concatenate((corners, self._areas.rims(_RIM_PITCH * self.space)), dtype=CORNER.dtype)
            grid, scratch = index_points(corners["x"], corners["y"]), _scratch(len(corners))
            acoustics = Acoustics._make((corners, grid, *cracks, self._known, self.space, *scratch))
            self._acoustics, self._made_of = acoustics, made_of
        return acoustics


def _corners_and_cracks(walls: Walls, space: float) -> tuple[Rows, Rows, Grid, Indices]:
    ends = 2 * len(walls.rows)
    corners, cracks = np.zeros(ends, CORNER.dtype), np.empty((ends * MOST_CRACKS, 4))
    flanks, scratch = np.empty((len(cracks), 2), np.int32), (np.empty_like(walls.grid.cells), np.empty((_MOST_ARMS, 2)))
    corner_count, crack_count = find_corners(walls, NARROWEST_GAP * space, *scratch, corners, cracks, flanks)
    cracks, rows = cracks[:crack_count], np.zeros(crack_count, WALL.dtype)
    rows["x0"], rows["y0"], rows["x1"], rows["y1"] = cracks.T
    return corners[:corner_count], rows, build_grid(cracks, filled=False), flanks[:crack_count].copy()


def _scratch(corners: int) -> tuple[Search, Rows, Rows]:
    labels = _LABELS_PER_CORNER * corners + _SPARE_LABELS
    return new_search(2 * corners + 1, labels), np.empty(labels, ECHO.dtype), np.empty(2 * labels, TRAIL.dtype)
