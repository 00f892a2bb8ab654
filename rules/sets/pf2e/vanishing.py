"""One that turns invisible in an encounter is hidden to those who watched it go, and undetected to the rest."""

from rules.engine.context import Context
from rules.engine.hooks import ON_TOKEN_CHANGE
from rules.engine.parts import Rule
from rules.model.creatures import is_invisible
from rules.model.scene import State, Token
from rules.sets.pf2e.awareness import join_unseen, start_sneaking


def _note_vanishing(context: Context, before: Token, token: Token) -> None:
    states = context.last_states(token.id)
    if is_invisible(before) or not is_invisible(token) or states is None or not context.turn_for(token.id):
        return
    watchers = {observer: state for observer, state in states.items() if state is State.OBSERVED}
    if token.sneak is None:
        join_unseen(context, start_sneaking(context, token), watchers)
    for watcher in watchers:
        context.spot(watcher, token.id)


RULE = Rule(ON_TOKEN_CHANGE.runs(_note_vanishing))
