"""What the senses read of an observer and a target. Creatures that differ only in the rest are perceived alike."""

from functools import cache

from rules.common.senses.sense import OfTheSenses
from rules.engine.pair import AS_OBSERVER, VIEW, Lens, the_observer, the_target
from rules.engine.parts import Plug, RuleSet
from rules.geometry.pair_codes import without_cover
from rules.model.creatures import Condition
from rules.model.scene import Sneak, Stats, Token

# The kernel has counted a posture already.
_UNREAD_OF_OBSERVER = frozenset({Condition.PRONE, Condition.INVISIBLE, Condition.CONCENTRATING})
_UNREAD_OF_TARGET = frozenset(
    {Condition.PRONE, Condition.BLINDED, Condition.DEAFENED, Condition.SLEEPING, Condition.CONCENTRATING}
)
_KEEN_ENOUGH_TO_BE_A_SENSE = frozenset({"smell"})


@cache
def _features(rules: RuleSet, unless_of: object) -> frozenset[str]:
    questions = {plug.point for plug in rules.declared(Plug) if isinstance(plug.point, OfTheSenses)}
    return rules.features_answering(AS_OBSERVER, VIEW, *questions, unless_of=unless_of)


def _as_observer(token: Token, rules: RuleSet) -> Token:
    own = token.stats
    features = own.features & _features(rules, the_target)
    stats = Stats(
        senses=own.senses,
        acuity=own.acuity,
        keen=own.keen & _KEEN_ENOUGH_TO_BE_A_SENSE,
        conditions=own.conditions - _UNREAD_OF_OBSERVER,
        hit_points=own.hit_points,
        is_object=own.is_object,
        sight_range=own.sight_range,
        features=features,
        editions=own.editions,
        level=own.level if features else 0,  # only features read it
    )
    return Token("", "", token.body, stats=stats)


def _as_target(token: Token, rules: RuleSet) -> Token:
    own = token.stats
    conditions, features = own.conditions - _UNREAD_OF_TARGET, own.features & _features(rules, the_observer)
    stats = Stats(conditions=conditions, is_object=own.is_object, features=features, level=own.level)
    return Token("", "", token.body, stats=stats, sneak=token.sneak and Sneak())


by_the_senses = Lens(_as_observer, _as_target, without_cover)
