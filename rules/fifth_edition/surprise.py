"""Who is caught unawares when combat starts."""

from rules.creatures import is_dead
from rules.model.lines import say
from rules.model.outcome import Answer, Button, SetStatus
from rules.model.scene import State, Token
from rules.news import names
from rules.ruleset import Order
from rules.table import Table
from rules.watch import state_of


def report_unaware(table: Table) -> None:
    living = [token for token in table.on_stage() if not is_dead(token)]
    unaware = [token for token in living if table.turn_for(token.id) and _notices_no_enemy(table, token, living)]
    if unaware:
        button = Button(say("button.surprise"), "surprise", tuple(token.id for token in unaware))
        table.journal.tell_gm(say("card.unaware", names=names(unaware)), button)


def _notices_no_enemy(table: Table, token: Token, living: list[Token]) -> bool:
    enemies = [other for other in living if other.is_enemy_of(token)]
    return bool(enemies) and all(state_of(table, token, enemy) is State.UNNOTICED for enemy in enemies)


def mark_surprised(table: Table, order: Order) -> Answer:
    table.journal.requests += [SetStatus(token.id, "surprised") for token in order.tokens]
    return Answer(lines=[say("answer.surprised", names=names(order.tokens))])
