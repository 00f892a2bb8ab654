"""Holding your breath, and its lapse."""

from dataclasses import replace

from rules.model.lines import say
from rules.model.outcome import Answer, Button
from rules.model.scene import Token
from rules.news import names
from rules.ruleset import Order
from rules.table import Table


def hold(table: Table, order: Order) -> Answer:
    sneaks = order.sneaks()
    for token in sneaks:
        _set(table, token, holding=True)
    return Answer(lines=[say("answer.breath", names=names(sneaks))])


def lapse_outside_combat(table: Table, token: Token) -> None:
    """The token has moved or acted."""
    if token.sneak and token.sneak.holding_breath and table.turn_for(token.id) is None:
        _lapse(table, token)


def follow_turns(table: Table, token: Token) -> None:
    """Remind the hider on its next turn, and let the breath go when that turn has passed."""
    turn = table.turn_for(token.id)
    if not (token.sneak and token.sneak.holding_breath and turn and table.combat):
        return
    hiding = table.hiding(token.id)
    if hiding.breath_due is None:
        if table.combat.current == token.id and turn != hiding.breath_taken:
            hiding.breath_due = turn
            button = Button(say("button.breath", name=token.name), "breath", (token.id,))
            table.journal.tell_keeper(token, say("card.breath-due", name=token.name), button)
    elif turn != hiding.breath_due:
        _lapse(table, token)


def _lapse(table: Table, token: Token) -> None:
    _set(table, token, holding=False)
    table.journal.tell_keeper(token, say("card.breath-lapsed", name=token.name))


def _set(table: Table, token: Token, *, holding: bool) -> None:
    assert token.sneak is not None
    hiding = table.hiding(token.id)
    hiding.breath_taken, hiding.breath_due = table.turn_for(token.id) if holding else None, None
    table.edit(replace(token, sneak=replace(token.sneak, holding_breath=holding)))
