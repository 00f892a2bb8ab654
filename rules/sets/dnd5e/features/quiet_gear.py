"""Items and a spell that help a Stealth roll."""

from rules.common.senses.sense import SIGHT
from rules.engine.pair import Pair, the_target
from rules.engine.parts import Feature, Rule
from rules.sets.dnd5e.contest import PERCEPTION_EDGE, Edge
from rules.sets.dnd5e.features.plugs import ADVANTAGE, DISADVANTAGE, is_2014, on_stealth, the_token
from rules.sets.dnd5e.stealth_check import STEALTH_BONUS

CLOAK_OF_ELVENKIND = "cloak-of-elvenkind"
WITHOUT_TRACE = 10


def _hard_to_make_out(edge: Edge, pair: Pair, sense: str) -> Edge:
    applies = sense == SIGHT or not is_2014(CLOAK_OF_ELVENKIND, pair.target, pair.game)
    return edge.plus(DISADVANTAGE) if applies else edge


RULE = Rule(
    Feature(CLOAK_OF_ELVENKIND, on_stealth(ADVANTAGE), PERCEPTION_EDGE.changed_by(_hard_to_make_out, of=the_target)),
    Feature("boots-of-elvenkind", on_stealth(ADVANTAGE)),
    Feature("cloak-of-the-bat", on_stealth(ADVANTAGE)),
    Feature("pass-without-trace", STEALTH_BONUS.changed_by(lambda bonus, token: bonus + WITHOUT_TRACE, of=the_token)),
)
