"""Keeps a map's walls packed and indexed for the kernel."""

from bisect import bisect_left
from copy import copy
from math import inf, isfinite

import numpy as np

from rules.geometry.grid import Pause, build_grid, no_pause
from rules.geometry.kernel.layouts import WALL, Floats, Indices, Rows, Walls
from rules.geometry.kernel.nearby import find_doors
from rules.geometry.kernel.steps import find_barriers
from rules.geometry.level_store import LevelStore
from rules.geometry.parts import Barrier, Body, Door, Restriction, Wall

_NO_RESTRICTIONS = (Restriction.NONE,) * 3
_JOINED_AT_ONCE = 2_000  # no other world's thread runs during a join


class WallStore:
    def __init__(self, levels: LevelStore) -> None:
        self._levels = levels
        self._rows: dict[str, bytes] = {}
        self._packed: Walls | None = None
        self._found = np.empty(0, np.int32)
        self.ids: list[str] = []  # of the packed rows
        self.plan = object()  # a new one after any change but a door's swing

    def copy(self, levels: LevelStore) -> "WallStore":
        twin = copy(self)
        twin._levels, twin._rows = levels, self._rows.copy()
        if self._packed is not None:
            twin._packed = self._packed._replace(rows=WALL.rows([self._packed.rows.tobytes()]))
        return twin

    def set(self, wall: Wall) -> None:
        ends = (wall.x0, wall.y0, wall.x1, wall.y1)
        if ends[:2] == ends[2:] or not isfinite(sum(ends)):
            self.remove(wall.id)
            return
        old = self._rows.get(wall.id)
        row = self._rows[wall.id] = self._pack(wall)
        if self._packed is not None and old is not None and WALL.struct.unpack(old)[:4] == ends:
            slot, levels = bisect_left(self.ids, wall.id), self._levels.number_set(wall.levels)
            was = self._packed.rows[slot]
            stands_as_before = (was["bottom"], was["top"], was["levels"]) == (wall.bottom, wall.top, levels)
            if row != old and not (wall.door and was["is_door"] and stands_as_before):
                self.plan = object()
            WALL.write(self._packed.rows, slot, row)
            if wall.top < inf:
                self._packed = self._packed._replace(has_tops=True)
        else:
            self._packed = None

    def remove(self, wall_id: str) -> None:
        if self._rows.pop(wall_id, None) is not None:
            self._packed = None

    def packed(self, pause: Pause = no_pause) -> Walls:
        levels = self._levels.packed()
        if self._packed is None:
            self.ids = sorted(self._rows)  # so that no answer depends on the order of edits
            rows = np.empty(len(self.ids), WALL.dtype)
            for start in range(0, len(rows), _JOINED_AT_ONCE):
                pause()
                some = slice(start, start + _JOINED_AT_ONCE)
                rows[some] = WALL.rows(map(self._rows.__getitem__, self.ids[some]))
            pause()
            ends = np.column_stack([rows[name] for name in ("x0", "y0", "x1", "y1")])
            grid = build_grid(ends, filled=False, pause=pause)
            self._found, self.plan = np.empty_like(grid.cells), object()
            self._packed = Walls(rows, grid, levels, has_tops=bool((rows["top"] < inf).any()))
        if self._packed.levels is not levels:
            self._packed = self._packed._replace(levels=levels)
        return self._packed

    def doors_near(self, bodies: Rows, gap: float) -> list[str]:
        walls = self.packed()
        count = find_doors(walls, bodies, gap, self._found)
        return sorted({self.ids[slot] for slot in self._found[:count].tolist()})

    def barriers_on(self, body: Body, legs: Floats) -> Indices:
        """Rows of (leg, wall's row), of which some are repeated."""
        level, legs = self._levels.number(body.level), np.ascontiguousarray(legs, np.float64)
        walls, met = self.packed(), np.empty((len(legs), 2), np.int32)
        while (count := find_barriers(walls, float(body.z), level, legs, met)) > len(met):
            met = np.empty((count, 2), np.int32)
        return met[:count]

    def _pack(self, wall: Wall) -> bytes:
        sight, light, sound = wall.sight, wall.light, wall.sound
        is_door = wall.door != Door.NONE
        restrictions = _NO_RESTRICTIONS if is_door and wall.is_open else map(_restriction, (sight, light, sound))
        return WALL.pack(
            *(wall.x0, wall.y0, wall.x1, wall.y1, *restrictions, wall.stopped_side, wall.bottom, wall.top),
            self._levels.number_set(wall.levels),
            *(sight.threshold or 0.0, light.threshold or 0.0, sound.threshold or 0.0, wall.attenuates, is_door),
            wall.passage,
        )


def _restriction(barrier: Barrier) -> Restriction:
    """A wall that needs a threshold and has none is a normal wall."""
    return min(barrier.restriction, Restriction.NORMAL) if barrier.threshold is None else barrier.restriction
