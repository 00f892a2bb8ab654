"""What Hide and Sneak share: making ready for a secret Stealth roll, and telling the GM its result."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine.actions import Arguments, PlainOrder
from rules.engine.cards import names, tally
from rules.engine.context import Context
from rules.model.bounds import Whole
from rules.model.lines import Line, say
from rules.model.scene import State, Token
from rules.sets.pf2e.avoid_notice import tell_of_avoiding_notice
from rules.sets.pf2e.awareness import join_unseen, start_sneaking, supersede_initiative


class Rolled(Arguments):
    result: Whole | None = None  # of a roll that has been made already


def rolled_in_secret(order: PlainOrder, tokens: Sequence[Token]) -> list[Line]:
    """For a player, who sees no dice."""
    action = say(f"pf2e.action.{order.action}")
    return [say("pf2e.answer.secret", names=names(tokens), action=action)] if tokens and not order.is_gm else []


def ready_for_roll(context: Context, token: Token, cover: int | None = None) -> Token | None:
    """The token, sneaking and ready for a Hide or a Sneak. Outside an encounter it only starts to Avoid Notice."""
    if not context.turn_for(token.id):
        if token.sneak is None:
            tell_of_avoiding_notice(context, start_sneaking(context, token, cover))
        return None
    return ready_for_new_result(context, token, cover)


def ready_for_new_result(context: Context, token: Token, cover: int | None = None) -> Token:
    """The token, sneaking. Whoever has it keeps it, until the roll says otherwise."""
    if token.sneak is None:
        states = {} if token.off_stage else context.open_states(token)
        join_unseen(context, start_sneaking(context, token, cover), states)
    else:
        context.edit(replace(token, sneak=replace(token.sneak, cover=cover or token.sneak.cover)))
        supersede_initiative(context, token)
        # After a new roll, whoever knows its space knows it from that roll.
        context.confirm_spaces(token.id)
    return context.tokens[token.id]


def tell_result(context: Context, token: Token, action: str, total: int | None) -> None:
    """Tell the GM where a secret roll has left the token. With no total, it needed no check."""

    def tell() -> None:
        states = context.last_states(token.id) or {}
        # Enemies first, since a crowd may not leave room for all.
        others = sorted((it for it in context.others(token) if it.id in states), key=token.is_enemy_of, reverse=True)
        results = [
            say(f"pf2e.result.{state}", names=tally(observers))
            for state in (State.OBSERVED, State.HIDDEN, State.UNDETECTED)
            if (observers := [observer for observer in others if states[observer.id] is state])
        ]
        outcome, done = results or [say("pf2e.result.unnoticed")], say(f"pf2e.action.{action}")
        if total is None:
            context.tell_gm(say("pf2e.card.no-check", name=token.name, action=done, results=outcome))
        else:
            context.tell_gm(say("pf2e.card.rolled", name=token.name, action=done, total=total, results=outcome))

    context.when_judged(tell)
