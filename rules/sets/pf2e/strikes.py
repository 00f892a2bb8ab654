"""A target that does not observe its attacker is off-guard to that attack, which then ends the attacker's hiding."""

from rules.engine.context import Context
from rules.engine.hooks import ON_DEED
from rules.engine.parts import Hook, Rule
from rules.model.events import Act, Deed
from rules.model.scene import State, Token
from rules.sets.pf2e.giving_away import give_away
from rules.sets.pf2e.targets import targets_of, tell_of_attack

AFTER_STRIKE = Hook[[Context, Token]]()


def _settle(context: Context, attacker: Token, deed: Deed) -> None:
    if deed.kind not in (Act.ATTACK, Act.AIMED_ATTACK):
        return
    for target in targets_of(context, attacker, deed):
        if context.state_of(target, attacker) is not State.OBSERVED:
            tell_of_attack(context, attacker, target, "pf2e.card.off-guard")
    context.rules.fire(AFTER_STRIKE, context, attacker)
    give_away(context, attacker, deed)


RULE = Rule(ON_DEED.runs(_settle))
