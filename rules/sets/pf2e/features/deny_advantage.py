"""Deny Advantage: it is not off-guard to a hidden or undetected attacker of its level or lower."""

from rules.engine.parts import Feature
from rules.model.scene import State, Token
from rules.sets.pf2e.strikes import IS_OFF_GUARD, the_attacked


def _only_to_its_betters(is_off_guard: bool, target: Token, attacker: Token, state: State) -> bool:
    return is_off_guard and attacker.stats.level > target.stats.level


FEATURE = Feature("deny-advantage", IS_OFF_GUARD.changed_by(_only_to_its_betters, of=the_attacked))
