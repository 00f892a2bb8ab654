"""An ethereal creature is perceived only by another, or by a sense that sees the ethereal.

It sees 60 ft into the material world, and has no other sense there.
"""

from rules.common.senses.perceiving import is_by_eye, senses_in_range
from rules.common.senses.sense import HINDRANCES, PASSES
from rules.engine.pair import RANGES, Game, Pair
from rules.engine.parts import Rule
from rules.model.creatures import Condition, has
from rules.model.lines import Line, say
from rules.model.scene import Token

SEES_FEET = 60


def _crosses_planes(pair: Pair) -> bool:
    return has(pair.observer, Condition.ETHEREAL) != has(pair.target, Condition.ETHEREAL)


def _is_in_view(pair: Pair) -> bool:
    if has(pair.observer, Condition.ETHEREAL):
        return pair.within(SEES_FEET)
    return any(sense.sees_ethereal for sense in senses_in_range(pair))


def _passes(passes: bool, pair: Pair, sense: str) -> bool:
    return passes and (not _crosses_planes(pair) or (is_by_eye(pair, sense) and _is_in_view(pair)))


def _ranges(ranges: frozenset[float], token: Token, game: Game) -> frozenset[float]:
    return ranges | {SEES_FEET} if has(token, Condition.ETHEREAL) else ranges


def _hindrances(lines: list[Line], pair: Pair) -> list[Line]:
    return [*lines, say("reason.ethereal")] if _crosses_planes(pair) else lines


RULE = Rule(PASSES.changed_by(_passes), RANGES.changed_by(_ranges), HINDRANCES.changed_by(_hindrances))
