"""Surprise: the GM is told who has noticed no enemy when combat starts."""

from rules.engine.actions import Action, PlainOrder
from rules.engine.cards import names
from rules.engine.context import Context
from rules.engine.hooks import ON_COMBAT_START
from rules.engine.parts import Rule
from rules.engine.queries import Queries
from rules.model.creatures import is_lifeless
from rules.model.lines import say
from rules.model.outcome import Answer, Button, SetStatus
from rules.model.scene import State, Token


def _report_unaware(context: Context) -> None:
    living = [token for token in context.on_stage() if not is_lifeless(token)]
    unaware = [token for token in living if context.turn_for(token.id) and _notices_no_enemy(context, token, living)]
    if unaware:
        button = Button(say("button.surprise"), "surprise", tuple(token.id for token in unaware))
        context.tell_gm(say("card.unaware", names=names(unaware)), button)


def _notices_no_enemy(scene: Queries, token: Token, living: list[Token]) -> bool:
    enemies = [other for other in living if other.is_enemy_of(token)]
    return bool(enemies) and all(scene.state_of(token, enemy) is State.UNNOTICED for enemy in enemies)


def _mark_surprised(context: Context, order: PlainOrder) -> Answer:
    for token in order.tokens:
        context.request(SetStatus(token.id, "surprised"))
    return Answer(lines=[say("answer.surprised", names=names(order.tokens))])


RULE = Rule(Action("surprise", _mark_surprised, gm_only=True), ON_COMBAT_START.runs(_report_unaware))
