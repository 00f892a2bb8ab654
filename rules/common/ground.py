"""Only tremorsense passes to or from a burrower. It misses whatever flies, hovers or is ethereal, and they lack it."""

from rules.common.senses import tremorsense
from rules.common.senses.sense import HINDRANCES, PASSES
from rules.engine.pair import Pair
from rules.engine.parts import Rule
from rules.model.creatures import Condition, has
from rules.model.lines import Line, say
from rules.model.scene import Token

OFF_THE_GROUND = frozenset({Condition.FLYING, Condition.HOVERING, Condition.ETHEREAL})


def _is_grounded(token: Token) -> bool:
    return token.stats.conditions.isdisjoint(OFF_THE_GROUND)


def _has_earth_between(pair: Pair) -> bool:
    return has(pair.observer, Condition.BURROWING) or has(pair.target, Condition.BURROWING)


def _passes(passes: bool, pair: Pair, sense: str) -> bool:
    if sense == tremorsense.SENSE.name:
        return passes and _is_grounded(pair.observer) and _is_grounded(pair.target)
    return passes and not _has_earth_between(pair)


def _hindrances(lines: list[Line], pair: Pair) -> list[Line]:
    if _has_earth_between(pair):
        lines = [*lines, say("reason.burrowing")]
    if tremorsense.SENSE.name in pair.observer.stats.senses and not _passes(True, pair, tremorsense.SENSE.name):
        lines = [*lines, say("reason.off-the-ground")]
    return lines


RULE = Rule(PASSES.changed_by(_passes), HINDRANCES.changed_by(_hindrances))
