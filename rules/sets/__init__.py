"""The rule sets, by the names that GMs choose them with."""

from rules.homebrew import Homebrew
from rules.official5e import Rules2014, Rules2024
from rules.pf2e import Pathfinder
from rules.ruleset import RuleSet

RULE_SETS: dict[str, RuleSet] = {rules.name: rules for rules in (Homebrew(), Rules2014(), Rules2024(), Pathfinder())}
DEFAULT_RULES = "homebrew"
