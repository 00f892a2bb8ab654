"""Undo in Pathfinder, which also takes back that someone has learnt a sneak's space."""

from rules.actions import mending
from rules.journal import Finding, Journal
from rules.outcome import Answer
from rules.ruleset import Order
from rules.table import Table


class Spotting(Finding):
    """The observer has learnt the target's space, and no more."""


def undo(table: Table, order: Order) -> Answer:
    past = next((past for past in reversed(table.history) if _has_anything_standing(table, past)), Journal())
    for spotting in [each for each in past.findings if isinstance(each, Spotting) and _stands(table, each)]:
        # The shared undo knows only of findings, and forgets this one with all that has followed from it.
        hiding = table.hiding(spotting.target)
        hiding.spotted.discard(spotting.observer)
        hiding.found.add(spotting.observer)
    return mending.undo(table, order)


def close_spottings(table: Table, target: str) -> None:
    """After a new roll, whoever knows the target's space knows it from that roll."""
    for past in table.history:
        past.findings = [each for each in past.findings if not (isinstance(each, Spotting) and each.target == target)]


def _has_anything_standing(table: Table, past: Journal) -> bool:
    revealed = (table.tokens[token] for token in past.revealed if token in table.tokens)
    return any(token.sneak is None for token in revealed) or any(_stands(table, each) for each in past.findings)


def _stands(table: Table, finding: Finding) -> bool:
    target = table.tokens.get(finding.target)
    if target is None or target.sneak is None or target.sneak.id != finding.sneak:
        return False
    hiding = table.hiding(target.id)
    return finding.observer in hiding.found or (isinstance(finding, Spotting) and finding.observer in hiding.spotted)
