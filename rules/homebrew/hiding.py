"""What the homebrew adds to the Hide action: naming whom you hide from, keeping still, and being engaged."""

from collections.abc import Iterable
from dataclasses import replace

from rules.actions import asking
from rules.creatures import is_awake, is_invisible
from rules.fifth_edition.contest import net_mode
from rules.fifth_edition.hiding import hide, hides_blindly, plain_roll
from rules.homebrew.rerolls import reroll_request
from rules.model.lines import Line, say
from rules.model.outcome import Answer, Roll
from rules.model.scene import State, Token
from rules.ruleset import Order, Refusal
from rules.surroundings import Surroundings
from rules.table import Table
from rules.watch import enemies_on_screen


def take_hide(table: Table, order: Order) -> Answer:
    answer = hide(table, order, roll_to_hide)
    if order.args.named is None:
        answer.lines += _heard_only(table, [table.tokens[roll.token] for roll in answer.rolls if not roll.secret])
    return answer


def why(table: Table, order: Order) -> Answer:
    answer = asking.why(table, order)
    if not order.is_gm:
        answer.lines += _heard_only(table, order.tokens)
    return answer


def _heard_only(table: Table, tokens: Iterable[Token]) -> list[Line]:
    """Says why a Hide has no disadvantage with no enemy on the screen, and no more than those dice would."""
    return [
        say("why.hears-someone", name=token.name)
        for token in tokens
        if not hides_blindly(table, token, None) and not enemies_on_screen(table, token)
    ]


def no_roll(table: Table, order: Order, token: Token) -> Roll:
    return replace(plain_roll(table, order, token), check=None, total=None)


def roll_to_hide(table: Table, order: Order, token: Token) -> Roll:
    args = order.args
    # Whether a check waits rests on enemies that a player may not have found, so it never shapes a player's answer.
    if order.is_gm and args.result is not None and token.sneak and table.hiding(token.id).reroll_waits:
        return replace(reroll_request(token, secret=order.is_secret_for(token)), check=None, total=args.result)
    if args.still:
        _check_may_keep_still(table, token)

    is_ambush = order.is_secret_for(token) and (token.off_stage or table.turn_for(token.id) is None)
    mode = net_mode(advantage=args.still, disadvantage=not is_ambush and hides_blindly(table, token, args.named))

    roll = plain_roll(table, order, token)
    assert roll.sneak is not None
    roll = replace(roll, sneak=replace(roll.sneak, still=args.still))
    if args.result is None or (mode and mode != args.mode and (args.mode or mode == "advantage")):
        return replace(roll, check="stealth", total=None, mode=mode)
    if mode == "disadvantage" and args.mode is None:
        # The roll from the sheet stands as the first of the two dice.
        return replace(roll, check="stealth", total=None, at_most=args.result)
    return roll


def _check_may_keep_still(table: Table, token: Token) -> None:
    if not is_invisible(token):
        raise Refusal("refusal.still-needs-invisible", name=token.name)
    turn = table.turn_for(token.id)
    if turn and table.memory(token.id).moved_in == turn:
        raise Refusal("refusal.already-moved", name=token.name)


def watchers_of_the_fight(place: Surroundings) -> dict[str, Token]:
    """Who sees an enemy that the hider is engaged with, and which."""
    table, hider = place.table, place.token
    if table.combat is None:
        return {}
    hiding = table.hiding(hider.id)
    aware, hiding.located_at_first = hiding.found | hiding.located_at_first, set()
    watchers = {}
    for enemy in place.neighbours:
        if enemy.is_enemy_of(hider) and is_awake(enemy) and enemy.id in aware:
            place.depends_on_anyone = True
            fight = Surroundings(table, enemy)
            for view in fight.views:
                observer = table.tokens[view.observer]
                is_against = observer.id != hider.id and not observer.is_ally_of(hider)
                if is_against and table.rules.sense(fight, observer, view) is State.OBSERVED:
                    watchers[observer.id] = enemy
    return watchers
