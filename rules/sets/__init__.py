"""The rule sets, by the names that GMs choose them with. Each is a list of rules, one file to a rule."""

from rules.engine.parts import RuleSet
from rules.sets.dnd5e.editions import RULES_2014, RULES_2024
from rules.sets.homebrew.rule_set import HOMEBREW
from rules.sets.pf2e.rule_set import PATHFINDER

RULE_SETS: dict[str, RuleSet] = {rules.name: rules for rules in (HOMEBREW, RULES_2014, RULES_2024, PATHFINDER)}
DEFAULT_RULES = HOMEBREW.name
