"""The system's cover statuses count as granted cover, against every observer."""

from rules.common.cover import COVERS, FULL, GOOD, SLIGHT, Cover, CoverKind
from rules.engine.pair import Pair
from rules.engine.parts import Rule

BY_CONDITION = {"cover-half": SLIGHT, "cover-three-quarters": GOOD, "cover-total": FULL}


def _with_statuses(covers: list[Cover], pair: Pair) -> list[Cover]:
    conditions = pair.target.stats.conditions
    return covers + [Cover(value, CoverKind.GRANTED) for name, value in BY_CONDITION.items() if name in conditions]


RULE = Rule(COVERS.changed_by(_with_statuses))
