"""Finds the rule set that a world or a report names."""

from bridge.errors import InputError
from bridge.reading.fields import shortened
from rules.engine import RuleSet
from rules.model.lines import say
from rules.sets import DEFAULT_RULES, RULE_SETS


def read_rules(name: str | None) -> RuleSet:
    """The rule set of this name. An unknown one is an error: other rules could show what should be hidden."""
    rules = RULE_SETS.get(name or DEFAULT_RULES)
    if rules is None:
        raise InputError(say("link.unknown-rules", rules=shortened(name or ""), known=list(RULE_SETS)))
    return rules
