"""What the senses read of an observer and a target. Creatures that differ only in the rest are perceived alike."""

from dataclasses import replace
from functools import cache

from rules.common.senses.sense import OfTheSenses
from rules.engine.pair import AS_OBSERVER, VIEW, Lens
from rules.engine.parts import Plug, RuleSet
from rules.model.creatures import Condition
from rules.model.scene import Sneak, Stats, Token

_POSTURE = frozenset({Condition.PRONE})  # which the kernel has counted
_KEEN_ENOUGH_TO_BE_A_SENSE = frozenset({"smell"})


@cache
def _features(rules: RuleSet) -> frozenset[str]:
    questions = {plug.point for plug in rules.declared(Plug) if isinstance(plug.point, OfTheSenses)}
    return rules.features_answering(AS_OBSERVER, VIEW, *questions)


def _as_target(token: Token, rules: RuleSet) -> Token:
    own = token.stats
    stats = Stats(
        conditions=own.conditions - _POSTURE,
        hit_points=own.hit_points,
        is_object=own.is_object,
        features=own.features & _features(rules),
        editions=own.editions,
        level=own.level,
    )
    return Token("", "", token.body, stats=stats, sneak=token.sneak and Sneak())


def _as_observer(token: Token, rules: RuleSet) -> Token:
    own, plain = token.stats, _as_target(token, rules)
    stats = replace(
        plain.stats,
        keen=own.keen & _KEEN_ENOUGH_TO_BE_A_SENSE,
        senses=own.senses,
        acuity=own.acuity,
        sight_range=own.sight_range,
    )
    return Token("", "", token.body, stats=stats)


by_the_senses = Lens(_as_observer, _as_target)
