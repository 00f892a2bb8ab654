"""A creature that is blind beyond a radius, or whose Light Perception has a range, has no eyesight past it."""

from math import isfinite

from rules.common.senses.perceiving import is_by_eye
from rules.common.senses.sense import HINDRANCES, PASSES
from rules.engine.pair import RANGES, Game, Pair
from rules.engine.parts import Rule
from rules.model.lines import Line, say
from rules.model.scene import Token


def _is_in_range(pair: Pair) -> bool:
    feet = pair.observer.stats.sight_range
    return feet > 0 and pair.within(feet)


def _passes(passes: bool, pair: Pair, sense: str) -> bool:
    return passes and (_is_in_range(pair) or not is_by_eye(pair, sense))


def _ranges(ranges: frozenset[float], token: Token, game: Game) -> frozenset[float]:
    feet = token.stats.sight_range
    return ranges | {feet} if feet > 0 and isfinite(feet) else ranges


def _hindrances(lines: list[Line], pair: Pair) -> list[Line]:
    feet = pair.observer.stats.sight_range
    return (
        lines
        if _is_in_range(pair)
        else [*lines, say("reason.sight-range", feet=feet) if feet else say("reason.no-eyes")]
    )


RULE = Rule(PASSES.changed_by(_passes), RANGES.changed_by(_ranges), HINDRANCES.changed_by(_hindrances))
