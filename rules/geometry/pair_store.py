"""Keeps the code of every pair that is being judged, so that a move can be answered with the few that it changes."""

from typing import NamedTuple

import numpy as np

from rules.geometry.body_store import VISITORS
from rules.geometry.kernel.bends import UNCHANGED
from rules.geometry.kernel.layouts import NOTHING, Floats
from rules.geometry.kernel.pairs import (
    IS_TARGET,
    MOVED_BESIDE,
    MOVED_IN_CONTACT,
    MOVED_ITSELF,
    compare_pairs,
)
from rules.geometry.pair_codes import Arrays, Lie, lie_from_code

NO_SIDE = 0  # nobody's ally


class Shift(NamedTuple):
    """What has changed about one target."""

    target: str
    codes: dict[str, int]  # by observer
    lie: Lie
    has_moved: bool  # it, or the map about it
    moved_beside: bool  # a neighbour, now or before, has moved
    moved_in_contact: bool  # so has a neighbour, or an observer whose senses may reach it


class PairStore:
    """Allies make no pair."""

    def __init__(self) -> None:
        self._parts: dict[str, tuple[int, bool]] = {}
        self._recast: set[str] = set()
        self._ids: list[str] = []
        self._cast = np.zeros((0, 3), np.int32)
        self._codes = np.zeros((0, 0), np.int64)

    def cast(self, body: str, side: int, *, is_target: bool) -> None:
        """Name a body's side. Codes are kept for the pairs that it is the target of."""
        if self._parts.get(body) != (side, is_target):
            self._parts[body] = side, is_target
            self._recast.add(body)

    def is_target(self, body: str) -> bool:
        return body in self._parts and self._parts[body][1]

    @property
    def is_recast(self) -> bool:
        return bool(self._recast)

    def compare(self, arrays: Arrays, limits: Floats, moved: set[str] | None, *, relight: bool) -> list[Shift]:
        """What has changed since the last call, given who has `moved` (None if the map has) and whether a light has.

        `limits` are the distances, in rising order, on either side of which a code differs.
        """
        walls, areas, lights, bodies, environment, *_ = arrays
        ids, slots = bodies.ids, bodies.slots
        if ids[VISITORS:] != self._ids or len(self._cast) != len(ids):
            self._follow(ids[VISITORS:])
        cast = self._cast
        for body in self._recast & slots.keys():
            (side, is_target), row = self._parts[body], slots[body]
            if not is_target:
                self._codes[row] = 0
            cast[row, :2] = IS_TARGET * is_target, side
        # A light can outshine a darkness source, and so open a line between any two.
        if moved is None or (relight and len(lights.darkness)):
            movers = np.arange(VISITORS, len(ids), dtype=np.int32)
        else:
            movers = np.array([slots[body] for body in moved | self._recast if body in slots], np.int32)
        self._recast = set()

        shifts = np.empty((len(ids), 4), np.int32)
        changes = np.empty((min(2 * len(movers), len(ids)) * len(ids), 2), np.int64)
        measures = limits, arrays.tells_few_lines, float(environment.space)
        shifted, changed, bent = compare_pairs(
            walls, areas, lights, *measures, cast, movers, relight, self._codes, bodies.views, shifts, changes
        )
        rows, changes = shifts[:shifted].tolist(), changes[:changed]
        if bent:
            arrays.sound.bend(shifts, changes, bent, limits, self._codes)
        observers, new_codes = changes.T.tolist()
        lies = {place: lie_from_code(place, arrays) for place in {row[2] for row in rows}}
        found, start = [], 0
        for row, what, place, end in rows:
            movements = what & MOVED_ITSELF > 0, what & MOVED_BESIDE > 0, what & MOVED_IN_CONTACT > 0
            pairs = zip(observers[start:end], new_codes[start:end], strict=True)
            codes = {ids[observer]: code for observer, code in pairs if code != UNCHANGED}
            found.append(Shift(ids[row], codes, lies[place], *movements))
            start = end
        return found

    def _follow(self, ids: list[str]) -> None:
        """Bodies have come or gone, which moves others to new rows."""
        was = {body: row for row, body in enumerate(self._ids, VISITORS)}
        new = np.array([row for row, body in enumerate(ids, VISITORS) if body in was], np.intp)
        old = np.array([was[body] for body in ids if body in was], np.intp)
        cast, codes = np.zeros((len(ids) + VISITORS, 3), np.int32), np.zeros((len(ids) + VISITORS,) * 2, np.int64)
        cast[:VISITORS, 1] = NOTHING
        cast[new], codes[np.ix_(new, new)] = self._cast[old], self._codes[np.ix_(old, old)]
        self._ids, self._cast, self._codes = ids, cast, codes
        self._parts = {body: self._parts[body] for body in ids if body in self._parts}
