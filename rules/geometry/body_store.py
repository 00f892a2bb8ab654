"""Keeps the bodies on the stage packed for the kernel, with room for two visitors."""

from collections.abc import Iterable
from copy import copy

import numpy as np

from rules.geometry.kernel.layouts import NOTHING, THING, VIEW, Indices
from rules.geometry.level_store import LevelStore
from rules.geometry.parts import Body, Environment
from rules.geometry.things import burns, pack_body

VISITORS = 2

_SIZE = THING.dtype.itemsize
_NOBODY = pack_body(Body("", 0, 0, 0, 0), 0.0, 0.0, LevelStore(), Environment())


class BodyStore:
    """The first rows hold the bodies that a question is about, which take the place of any with the same id."""

    def __init__(self, levels: LevelStore) -> None:
        self._levels = levels
        self._environment = Environment()
        self._bodies: dict[str, tuple[Body, float, float]] = {}
        self.slots: dict[str, int] = {}
        self._visitors: list[Body | None] = [None] * VISITORS
        self._dark_slots: set[int] = set()
        self._others: tuple[tuple[int, int] | None, Indices] = None, np.empty(0, np.int32)
        self.ids = [""] * VISITORS  # by row
        self.replaced = (NOTHING, NOTHING)
        self._memory = bytearray(_NOBODY * VISITORS)
        self._resize()

    def copy(self, levels: LevelStore) -> "BodyStore":
        twin = copy(self)
        twin._levels, twin._bodies, twin.slots = levels, self._bodies.copy(), self.slots.copy()
        twin._visitors, twin._dark_slots, twin.ids = self._visitors.copy(), self._dark_slots.copy(), self.ids.copy()
        twin._memory = self._memory.copy()
        twin._resize()
        return twin

    def set(self, body: Body, reach: float, earshot: float) -> None:
        row = pack_body(body, reach, earshot, self._levels, self._environment)
        if body.id not in self.slots:
            self.slots[body.id] = len(self.ids)
            self.ids.append(body.id)
            self._resize()
        self._bodies[body.id] = body, reach, earshot
        self._write(self.slots[body.id], body, row)

    def remove(self, body_id: str) -> None:
        slot = self.slots.pop(body_id, None)
        if slot is None:
            return
        del self._bodies[body_id]
        last = self.ids.pop()
        self._dark_slots.discard(len(self.ids))
        if last != body_id:
            self.ids[slot], self.slots[last] = last, slot
            self.set(*self._bodies[last])
        self._resize()

    def repack(self, environment: Environment) -> None:
        """Follow a change of the scene's darkness, grid or levels."""
        self._environment = environment
        for kept in list(self._bodies.values()):
            self.set(*kept)
        self._seat(0, None, 0.0)

    def visit(self, first: Body | None, second: Body | None = None, reach: float | None = None) -> None:
        """Put bodies in the visitors' rows. Several questions about one body pack it once."""
        if first is not self._visitors[0] or reach is not None:
            self._seat(0, first, reach or 0.0)
        if second is not None or self._visitors[1] is not None:
            self._seat(1, second, 0.0)
        first_slot = self.slots.get(first.id, NOTHING) if first else NOTHING
        self.replaced = first_slot, self.slots.get(second.id, NOTHING) if second else NOTHING

    def others(self) -> Indices:
        """The rows of all bodies but the first visitor's own."""
        count, own = len(self.ids), self.replaced[0]
        if self._others[0] != (count, own):  # a move asks about one body many times over
            slots = self._numbers[VISITORS:count]
            self._others = (count, own), slots[slots != own]
        return self._others[1]

    def among(self, ids: Iterable[str]) -> Indices:
        """The rows of those of `ids` that are on the stage, but for the first visitor's own."""
        slots = {self.slots.get(body_id, NOTHING) for body_id in ids} - {NOTHING, self.replaced[0]}
        return np.array(list(slots), np.int32)

    def dark_slots(self) -> list[int]:
        """The rows that carry darkness, in the order of their ids."""
        return sorted(self._dark_slots.difference(self.replaced), key=self.ids.__getitem__) if self._dark_slots else []

    def row(self, slot: int) -> bytes:
        return bytes(self._memory[slot * _SIZE : (slot + 1) * _SIZE])

    def _seat(self, slot: int, body: Body | None, reach: float) -> None:
        earshot = self._bodies[body.id][2] if body and reach and body.id in self._bodies else 0.0
        self._write(slot, body, pack_body(body, reach, earshot, self._levels, self._environment) if body else _NOBODY)
        self._visitors[slot] = body
        self.ids[slot] = body.id if body else ""

    def _write(self, slot: int, body: Body | None, row: bytes) -> None:
        self._memory[slot * _SIZE : (slot + 1) * _SIZE] = row
        if body and body.glow and body.glow.is_darkness and burns(body.glow, self._environment.darkness):
            self._dark_slots.add(slot)
        else:
            self._dark_slots.discard(slot)

    def _resize(self) -> None:
        count = len(self.ids)
        if count * _SIZE >= len(self._memory):
            self._memory = self._memory + bytes(len(self._memory))
            self._numbers = np.arange(len(self._memory) // _SIZE, dtype=np.int32)
            self.found = np.empty_like(self._numbers)
            self.views = np.empty(len(self._numbers), VIEW.dtype)
        self.rows = np.frombuffer(self._memory, THING.dtype, count)
