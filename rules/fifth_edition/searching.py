"""An active search: one Perception roll against every hider in reach, for that searcher alone."""

from collections.abc import Sequence

from rules.actions.asking import as_known
from rules.model.events import Deed
from rules.model.lines import say
from rules.model.outcome import Answer, Roll
from rules.model.scene import State, Token
from rules.ruleset import Order
from rules.second_tries import circumstances, hold_for_gm
from rules.table import Table
from rules.watch import find


def search(table: Table, order: Order) -> Answer:
    answer, result = Answer(), order.args.result
    for token in order.tokens:
        if not hold_for_gm(table, order, token, table.memory(token.id).last_search, answer, {"result": result}):
            check = "perception" if result is None else None
            answer.rolls.append(
                Roll(token.id, check, result, secret=order.is_secret_for(token), deed={"kind": "search"})
            )
    return answer


def settle_search(table: Table, searcher: Token, deed: Deed, found: Sequence[tuple[Token, State]]) -> None:
    """A `secret` search is the GM's: the player hears of it only if it finds someone."""
    journal, roll = table.journal, deed.total or 0
    for target, _ in found:
        find(table, searcher.id, target.id, say("how.searched", total=roll))
        table.stale.add(target.id)
    if not deed.secret:
        table.memory(searcher.id).last_search = circumstances(table, searcher)
    if found and searcher.is_player_character:
        names = [as_known(target, state) for target, state in found]
        journal.tell_players(searcher.id, say("card.search-finds", name=searcher.name, found=names))
    elif searcher.is_player_character and not deed.secret:
        journal.tell_players(searcher.id, say("card.search-fails", name=searcher.name))
    elif not found:
        journal.list_for_gm("card.searches-fail", say("card.searcher", name=searcher.name, total=roll))
