"""Familiars, companions and summons roll no initiative, so one that is sneaking rolls Stealth when its master rolls."""

from dataclasses import dataclass

from rules.engine.context import Context
from rules.engine.hooks import UPKEEP
from rules.engine.parts import Rule
from rules.engine.queries import Queries
from rules.model.creatures import is_dead
from rules.model.memory import Lifetime, Record
from rules.model.outcome import Check, Roll
from rules.model.scene import Token
from rules.sets.pf2e.awareness import result_of


@dataclass(frozen=True)
class RollAsked(Record, lifetime=Lifetime.SNEAK, bookkeeping=True):
    roll_asked_in: str | None = None  # the encounter


def sneaking_minions(scene: Queries) -> list[Token]:
    """Those whose Stealth counts at initiative. One that has hidden during the encounter has its own roll."""
    minions = (scene.tokens.get(minion) for minion in sorted(scene.masters))
    return [
        token
        for token in minions
        if token and token.sneak and not token.off_stage and not is_dead(token)
        if token.initiative or result_of(scene, token.id) is None
    ]


def _ask_for_rolls(context: Context) -> None:
    combat = context.scene.combat
    for minion in sneaking_minions(context):
        master = context.tokens.get(context.masters[minion.id])
        is_due = combat and master and (master.initiative or context.combat) and not minion.initiative
        if combat and is_due and context.recall(RollAsked, minion.id).roll_asked_in != combat.id:
            context.remember(RollAsked(combat.id), minion.id)
            context.request(Roll(minion.id, Check.INITIATIVE, secret=True))


RULE = Rule(UPKEEP.runs(_ask_for_rolls))
