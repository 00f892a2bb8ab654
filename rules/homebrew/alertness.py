"""What raises an NPC's alertness, and what lowers it again."""

from dataclasses import replace

from rules.creatures import has_ears
from rules.geometry.parts import Sound
from rules.model.lines import say
from rules.model.outcome import Answer, Button
from rules.model.scene import Alertness, Token
from rules.news import names
from rules.ruleset import Order
from rules.table import Table


def rouse(table: Table, finder: Token) -> None:
    """It has found an enemy. The GM may let it pass the word on."""
    if not finder.is_player_character:
        _alert(table, finder)
        buttons = table.journal.cards[None].buttons if None in table.journal.cards else []
        if any(button.action == "alarm" for button in buttons):
            return
        if any(ally.busy or ally.alertness is not Alertness.HIGH for ally in _in_earshot(table, finder)):
            table.journal.card().buttons.append(Button(say("button.alarm", name=finder.name), "alarm", (finder.id,)))


def note_damage(table: Table, before: Token, after: Token) -> None:
    was, now = before.stats.hit_points, after.stats.hit_points
    if was is not None and now is not None and now < was and not after.is_player_character:
        _alert(table, after)


def raise_alarm(table: Table, order: Order) -> Answer:
    roused = {token.id: token for caller in order.tokens for token in (caller, *_in_earshot(table, caller))}
    npcs = [token for token in roused.values() if not token.is_player_character]
    for token in npcs:
        _alert(table, token)
    if not npcs:
        return Answer(lines=[say("answer.alarm-unheard")])
    return Answer(
        lines=[say("answer.alarm", names=names(npcs))], buttons=[Button(say("button.standdown"), "standdown")]
    )


def stand_down(table: Table, order: Order) -> Answer:
    alert = [token for token in table.tokens.values() if token.alertness is Alertness.HIGH]
    for token in alert:
        table.edit(replace(token, alertness=Alertness.LOW))
    return Answer(lines=[say("answer.stood-down", names=names(alert)) if alert else say("answer.nobody-alert")])


def _alert(table: Table, token: Token) -> None:
    table.edit(replace(table.tokens[token.id], alertness=Alertness.HIGH, busy=False))


def _in_earshot(table: Table, caller: Token) -> list[Token]:
    """The caller's NPC allies who would hear it."""
    heard_by = (
        table.tokens[view.observer]
        for view in table.space.views_of(caller.body)
        if view.sound != Sound.BLOCKED and table.feet(view.distance) <= table.options.hearing_range
    )
    return [ally for ally in heard_by if ally.is_ally_of(caller) and has_ears(ally) and not ally.is_player_character]
