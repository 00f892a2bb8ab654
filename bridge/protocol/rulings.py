"""Reads a world's choice of rule set and rulings, from the link or from a report."""

from bridge.errors import InputError
from bridge.protocol.incoming import GivenRulings
from bridge.reading.fields import Path, dotted, salvage, shortened
from rules.engine import RuleSet
from rules.model.lines import Line, say
from rules.model.rulings import Rulings
from rules.sets import DEFAULT_RULES, RULE_SETS


def read_rules(name: str | None) -> RuleSet:
    """An unknown name is an error: judging by other rules than the GM chose could show what should be hidden."""
    rules = RULE_SETS.get(name or DEFAULT_RULES)
    if rules is None:
        raise InputError(say("link.unknown-rules", rules=shortened(name or ""), known=list(RULE_SETS)))
    return rules


def read_options(given: object) -> tuple[Rulings, list[Line]]:
    """With a warning for each ruling that makes no sense, and keeps its default."""
    dropped: list[Path] = []
    rulings = salvage(GivenRulings, given, dropped)
    warnings = [say("link.bad-ruling", field=dotted(path)) for path in dropped]
    return Rulings(**rulings.model_dump(exclude_none=True)), warnings
