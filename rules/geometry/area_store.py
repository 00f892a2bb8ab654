"""Keeps a map's areas packed and indexed, and answers what is in or near them."""

from copy import copy
from functools import partial
from math import inf

import numpy as np

from rules.geometry.grid import build_grid
from rules.geometry.kernel.areas import holds
from rules.geometry.kernel.layouts import CORNER, TOLERANCE, Areas, Floats, Rows
from rules.geometry.kernel.nearby import find_areas, least_gap
from rules.geometry.kernel.outlines import meet_outline, nearest_on
from rules.geometry.level_store import LevelStore
from rules.geometry.outline import trace_outline
from rules.geometry.parts import Area, Body, Environment
from rules.geometry.rims import rim_of
from rules.geometry.shapes import pack_areas


class AreaStore:
    """Where a method takes `bodies`, the first row is that of `body`."""

    def __init__(self, levels: LevelStore) -> None:
        self._levels = levels
        self._environment = Environment()
        self._areas: dict[str, Area] = {}
        self._outlines: dict[str, Floats] = {}
        self._packed: Areas | None = None
        self.ids: list[str] = []  # of the packed rows
        self.has_shades = False

    def copy(self, levels: LevelStore) -> "AreaStore":
        twin = copy(self)
        twin._levels, twin._areas, twin._outlines = levels, self._areas.copy(), self._outlines.copy()
        return twin

    def set(self, area: Area) -> None:
        self.remove(area.id)
        self._levels.number_set(area.levels)  # now, so that packing never outdates the packed levels
        self._areas[area.id] = area
        self._packed = None

    def remove(self, area_id: str) -> None:
        if self._areas.pop(area_id, None) is not None:
            self._outlines.pop(area_id, None)
            self._packed = None

    def repack(self, environment: Environment) -> None:
        """Follow a change of the scene's ground or units."""
        if (environment.ground, environment.foot) != (self._environment.ground, self._environment.foot):
            self._packed = None
        self._environment = environment

    def packed(self) -> Areas:
        if self._packed is None:
            self.ids = sorted(self._areas)
            self.has_shades = any(area.shades for area in self._areas.values())
            self._slots = {area_id: slot for slot, area_id in enumerate(self.ids)}
            areas = [self._areas[area_id] for area_id in self.ids]
            packed = pack_areas(areas, self.outline, self._levels, self._environment)
            boxes = np.column_stack([packed.rows[name] for name in ("left", "upper", "right", "lower")])
            self._grid = build_grid(boxes, filled=True)
            self._found = np.empty_like(self._grid.cells)
            self._packed = packed
        return self._packed

    def at(self, x: float, y: float, bodies: Rows) -> list[Area]:
        """Those that hold a point of the first body."""
        return [self._areas[area_id] for area_id in self._around(bodies, 0.0) if self._holds(area_id, x, y)]

    def may_shade(self, bodies: Rows) -> bool:
        """Whether any that reaches the first body changes the daylight."""
        return self.has_shades and any(self._areas[area_id].shades for area_id in self._around(bodies, 0.0))

    def near(self, body: Body, bodies: Rows, gap: float) -> list[str]:
        within = gap - TOLERANCE
        return [
            area_id
            for area_id in self._around(bodies, gap)
            if (0.0 if self._holds(area_id, body.x, body.y) else least_gap(self.outline(area_id), bodies)) < within
        ]

    def nearest_point(self, area_id: str, body: Body) -> tuple[float, float]:
        if self._holds(area_id, body.x, body.y):
            return body.x, body.y
        return nearest_on(self.outline(area_id), float(body.x), float(body.y))

    def is_crossed(self, area_id: str, a: Body, b: Body) -> bool:
        return meet_outline(self.outline(area_id), float(a.x), float(a.y), float(b.x), float(b.y)) < inf

    def outline(self, area_id: str) -> Floats:
        if area_id not in self._outlines:
            self._outlines[area_id] = trace_outline(self._areas[area_id])
        return self._outlines[area_id]

    def rims(self, pitch: float) -> Rows:
        """Corners along the edges of the floors that stop sound, at most `pitch` apart."""
        parts = [np.empty(0, CORNER.dtype)]
        for area_id, area in sorted(self._areas.items()):
            if heights := [surface.z for surface in area.surfaces if surface.stops_sound]:
                rim = rim_of(self.outline(area_id), pitch, partial(self._holds, area_id))
                for z in heights:
                    rim["z"] = z
                    parts.append(rim.copy())
        return np.concatenate(parts)

    def _holds(self, area_id: str, x: float, y: float) -> bool:
        packed = self.packed()
        return holds(packed, self._slots[area_id], float(x), float(y))

    def _around(self, bodies: Rows, gap: float) -> list[str]:
        if not self._areas:
            return []
        rows = self.packed().rows
        count = find_areas(rows, self._grid, self._levels.packed(), bodies, gap, self._found)
        return sorted({self.ids[slot] for slot in self._found[:count].tolist()}) if count else []
