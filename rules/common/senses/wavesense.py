"""Pathfinder's wavesense: it needs a line, and both creatures in water."""

from rules.common.senses.sense import Sense, through_any_darkness
from rules.common.terrain import observers_terrain, terrain
from rules.engine.pair import Pair

WATER = "water"


def _reaches(pair: Pair, lines: int) -> bool:
    return through_any_darkness(pair, lines) and WATER in pair.fact(terrain) and WATER in pair.fact(observers_terrain)


PATHFINDER = Sense("wavesense", reaches=_reaches)
