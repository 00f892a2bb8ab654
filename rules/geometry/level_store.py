"""Numbers the levels, and the sets of levels, that things name."""

from copy import copy
from math import inf

import numpy as np

from rules.geometry.kernel.layouts import ANY_LEVEL, EVERY_LEVEL, LEVEL, Levels
from rules.geometry.parts import Body, Lamp, Level


class LevelStore:
    """A number, once given, never changes, so rows that were packed earlier stay valid."""

    def __init__(self) -> None:
        self._numbers: dict[str | None, int] = {None: ANY_LEVEL}
        self._sets: dict[frozenset[str], int] = {frozenset(): EVERY_LEVEL}
        self._defined: dict[str | None, Level] = {}
        self._packed: Levels | None = None

    def copy(self) -> "LevelStore":
        twin = copy(self)
        twin._numbers, twin._sets = self._numbers.copy(), self._sets.copy()
        return twin

    def define(self, levels: tuple[Level, ...]) -> None:
        if levels == tuple(self._defined.values()):
            return  # or sound's corners would be found anew whenever the darkness changes
        self._defined = {level.id: level for level in levels}
        for level in levels:
            self.number(level.id)
        self._packed = None

    def number(self, level: str | None) -> int:
        if level not in self._numbers:
            self._numbers[level] = len(self._numbers)
            self._packed = None
        return self._numbers[level]

    def number_set(self, levels: frozenset[str]) -> int:
        if levels not in self._sets:
            self._sets[levels] = len(self._sets)
            self._packed = None
        return self._sets[levels]

    def sees(self, observer: str | None, target: str | None) -> bool:
        return observer is None or target is None or target in self._seen_from(observer)

    def lit_from(self, level: str | None) -> int:
        """The set of levels that a light carried on `level` can shine into: those that see it."""
        if level is None:
            return EVERY_LEVEL
        return self.number_set(
            frozenset([level, *(other.id for other in self._defined.values() if level in other.sees)])
        )

    def home_of(self, lamp: Lamp) -> int:
        """The level, of those that it lights, at whose height a lamp hangs."""
        for level in self._defined.values():
            if level.bottom <= lamp.z < level.top and (not lamp.levels or level.id in lamp.levels):
                return self.number(level.id)
        return ANY_LEVEL

    def room_for(self, body: Body) -> tuple[float, float]:
        """The bottom of a body's level, and the height from its feet to the top. Either may be without end."""
        level = self._defined.get(body.level)
        if level is None:
            return -inf, inf
        return level.bottom, level.top - body.z if level.top > body.z else inf

    def packed(self) -> Levels:
        if self._packed is None:
            rows = LEVEL.rows(self._pack(name) for name in self._numbers)
            includes = np.zeros((len(self._sets), len(rows)), np.bool_)
            includes[EVERY_LEVEL, :] = includes[:, ANY_LEVEL] = True
            for names, number in self._sets.items():
                includes[number, [self._numbers[name] for name in names if name in self._numbers]] = True
            self._packed = Levels(rows, includes)
        return self._packed

    def _seen_from(self, name: str) -> frozenset[str]:
        level = self._defined.get(name)
        return level.sees | {name} if level else frozenset([name])

    def _pack(self, name: str | None) -> bytes:
        if name is None:
            return LEVEL.pack(-inf, inf, EVERY_LEVEL)
        level = self._defined.get(name, Level(name, bottom=inf, top=-inf))  # an unknown level has no height
        return LEVEL.pack(level.bottom, level.top, self.number_set(self._seen_from(name)))
