"""The silenced, the dead and the petrified make no sound. That the silenced hear none is in `has_ears`."""

from rules.common.senses.sense import HEARING, HINDRANCES, PASSES
from rules.engine.pair import Pair
from rules.engine.parts import Rule
from rules.model.creatures import Condition, has
from rules.model.lines import Line, say

SOUNDLESS = frozenset({Condition.SILENCED, Condition.DEAD, Condition.PETRIFIED})


def _is_soundless(pair: Pair) -> bool:
    return not pair.target.stats.conditions.isdisjoint(SOUNDLESS)


def _passes(passes: bool, pair: Pair, sense: str) -> bool:
    return passes and not (sense == HEARING and _is_soundless(pair))


def _hindrances(lines: list[Line], pair: Pair) -> list[Line]:
    return [*lines, say("reason.no-sound")] if _is_soundless(pair) or has(pair.observer, Condition.SILENCED) else lines


RULE = Rule(PASSES.changed_by(_passes), HINDRANCES.changed_by(_hindrances))
