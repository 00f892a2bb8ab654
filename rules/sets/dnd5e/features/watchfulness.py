"""Traits, items and a spell that sharpen or dull Perception."""

from dataclasses import replace

from rules.engine.pair import AS_OBSERVER, VIEW, Pair, the_observer
from rules.engine.parts import Feature, Rule
from rules.model.creatures import Condition, is_asleep
from rules.model.scene import Token
from rules.sets.dnd5e.features.plugs import ADVANTAGE, DISADVANTAGE, gives_sense, on_perception, on_sight

ROBE_FEET = 120


def _with_one_head_awake(token: Token, pair: Pair) -> Token:
    if not is_asleep(token):
        return token
    conditions = token.stats.conditions - {Condition.SLEEPING, Condition.UNCONSCIOUS}
    return replace(token, stats=replace(token.stats, conditions=conditions))


RULE = Rule(
    Feature("two-heads", *on_perception(ADVANTAGE)),
    Feature("sentinel-shield", *on_perception(ADVANTAGE)),
    Feature("rod-of-alertness", *on_perception(ADVANTAGE)),
    Feature("awareness-ioun-stone", *on_perception(ADVANTAGE)),
    Feature("enthrall", *on_perception(DISADVANTAGE)),
    Feature("eyes-of-the-eagle", on_sight(ADVANTAGE)),
    Feature(
        "robe-of-eyes",
        on_sight(ADVANTAGE),
        gives_sense("darkvision", ROBE_FEET),
        gives_sense("see-invisibility", ROBE_FEET),
        VIEW.changed_by(lambda view, pair: view._replace(in_angle=True), of=the_observer),
    ),
    Feature("wakeful", AS_OBSERVER.changed_by(_with_one_head_awake, of=the_observer)),
)
