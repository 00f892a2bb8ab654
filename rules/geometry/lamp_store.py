"""Keeps a map's lamps packed and indexed for the kernel."""

from copy import copy
from math import isfinite
from typing import NamedTuple

import numpy as np

from rules.geometry.grid import build_grid
from rules.geometry.kernel.layouts import THING, Grid, Rows
from rules.geometry.level_store import LevelStore
from rules.geometry.parts import Lamp
from rules.geometry.things import burns, pack_lamp


class BurningLamps(NamedTuple):
    lights: Rows
    grid: Grid
    darkness: Rows
    darkness_ids: list[str]


class LampStore:
    def __init__(self, levels: LevelStore) -> None:
        self._levels = levels
        self._darkness = 0.0
        self._lamps: dict[str, Lamp] = {}
        self._rows: dict[str, bytes] = {}
        self._packed: BurningLamps | None = None

    def copy(self, levels: LevelStore) -> "LampStore":
        twin = copy(self)
        twin._levels, twin._lamps, twin._rows = levels, self._lamps.copy(), self._rows.copy()
        return twin

    def set(self, lamp: Lamp) -> None:
        self.remove(lamp.id)
        self._lamps[lamp.id] = lamp
        if burns(lamp.glow, self._darkness) and isfinite(lamp.x + lamp.y):
            self._rows[lamp.id] = pack_lamp(lamp, self._levels)
            self._packed = None

    def remove(self, lamp_id: str) -> None:
        self._lamps.pop(lamp_id, None)
        if self._rows.pop(lamp_id, None) is not None:
            self._packed = None

    def repack(self, darkness: float) -> None:
        """Follow a change of the scene's darkness or levels."""
        self._darkness = darkness
        for lamp in list(self._lamps.values()):
            self.set(lamp)

    def packed(self) -> BurningLamps:
        if self._packed is None:
            ids = sorted(self._rows)
            darkness_ids = [lamp_id for lamp_id in ids if self._lamps[lamp_id].glow.is_darkness]
            lights = THING.rows(self._rows[lamp_id] for lamp_id in ids if not self._lamps[lamp_id].glow.is_darkness)
            x, y, radius = lights["x"], lights["y"], lights["dim"]
            grid = build_grid(np.column_stack((x - radius, y - radius, x + radius, y + radius)), filled=True)
            darkness = THING.rows(self._rows[lamp_id] for lamp_id in darkness_ids)
            self._packed = BurningLamps(lights, grid, darkness, darkness_ids)
        return self._packed
