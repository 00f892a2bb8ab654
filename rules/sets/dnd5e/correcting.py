"""A total stands when the Stealth modifier behind it changes, as when a spell ends. The GM can correct it."""

from dataclasses import dataclass, replace

from rules.common.awaiting import AWAITING, Matter
from rules.engine.actions import Action, PlainOrder, Refusal
from rules.engine.cards import names
from rules.engine.context import Context
from rules.engine.hooks import ON_TOKEN_CHANGE
from rules.engine.parts import Rule
from rules.engine.queries import Queries
from rules.model.lines import Line, say
from rules.model.memory import Lifetime, Record
from rules.model.outcome import Answer, Button
from rules.model.scene import Token
from rules.sets.dnd5e.stealth_check import ON_NEW_CHECK, STEALTH_BONUS, Counted

CORRECT = "correct-total"


@dataclass(frozen=True)
class Drift(Record, lifetime=Lifetime.SNEAK, bookkeeping=True):
    modifier_drift: int = 0  # by how much the modifier has risen since the roll


class _Drifted(list[Token]):
    """A spell that ends for a whole party makes one button."""


def _modifier(scene: Queries, token: Token) -> int:
    return token.stats.stealth + scene.rules.answer(STEALTH_BONUS, 0, token)


def _note_change(context: Context, before: Token, after: Token) -> None:
    was, now = before.sneak, after.sneak
    if was is None or now is None or was.id != now.id or now.result is None:
        return
    if was.result != now.result:
        context.remember(Drift(), after.id)
    elif change := _modifier(context, after) - _modifier(context, before):
        drift = context.recall(Drift, after.id).modifier_drift + change
        context.remember(Drift(drift), after.id)
        if drift:
            drifted = context.note(_Drifted)
            drifted.append(after)
            context.list_for_gm("card.drifted", _entry(after, now.result, drift))
            context.offer_gm(_button(drifted), one_per_card=True)


def _entry(token: Token, result: int, drift: int) -> Line:
    return say("card.drifter", name=token.name, result=result, corrected=result + drift)


def _button(tokens: list[Token]) -> Button:
    return Button(say("button.correct", names=names(tokens)), CORRECT, tuple(each.id for each in tokens))


def _awaiting(matters: list[Matter], scene: Queries) -> list[Matter]:
    for token in scene.sneaks():
        result, drift = token.sneak and token.sneak.result, scene.recall(Drift, token.id).modifier_drift
        if drift and isinstance(result, int):
            line = say("card.drifted", names=[_entry(token, result, drift)])
            matters.append(Matter(f"{CORRECT}:{token.id}:{result}:{drift}", [line], [_button([token])]))
    return matters


def _correct(context: Context, order: PlainOrder) -> Answer:
    corrected = []
    for token in order.tokens:
        sneak, drift = token.sneak, context.recall(Drift, token.id).modifier_drift
        if sneak and sneak.result is not None and drift:
            context.remember(Drift(), token.id)
            _recount_bonuses(context, token)
            context.edit(replace(token, sneak=replace(sneak, result=sneak.result + drift)))
            corrected.append(say("card.hider", name=token.name, result=sneak.result + drift))
    if not corrected:
        raise Refusal("refusal.nothing-to-correct")
    return Answer(lines=[say("answer.corrected", names=corrected)])


def _recount_bonuses(context: Context, token: Token) -> None:
    """The total now has the bonuses of the features that the token has, and of no others."""
    counted = context.recall(Counted, token.id).features_rolled
    then, now = list[str](), list[str]()
    as_rolled = replace(token, stats=replace(token.stats, features=counted))
    context.rules.answer_noting(then, STEALTH_BONUS, 0, as_rolled)
    context.rules.answer_noting(now, STEALTH_BONUS, 0, token)
    context.remember(Counted(counted.difference(then).union(now)), token.id)


RULE = Rule(
    Action(CORRECT, _correct, gm_only=True),
    AWAITING.changed_by(_awaiting),
    ON_TOKEN_CHANGE.runs(_note_change),
    ON_NEW_CHECK.runs(lambda context, token: context.remember(Drift(), token.id)),
)
