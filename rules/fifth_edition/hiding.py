"""The Hide action. It ends in a roll, whose client then writes the sneak."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from rules.creatures import is_dead
from rules.fifth_edition.reasons import explain_own_place
from rules.model.lines import say
from rules.model.memory import Spot
from rules.model.outcome import Answer, Roll
from rules.model.scene import Json, Sneak, State, Token
from rules.ruleset import Order, Refusal
from rules.second_tries import circumstances, hold_for_gm
from rules.surroundings import Surroundings
from rules.table import Table
from rules.watch import enemies_on_screen, find, located_by


def hide(table: Table, order: Order, roll_for: Callable[[Table, Order, Token], Roll]) -> Answer:
    args = order.args
    if args.cover and not order.is_gm:
        raise Refusal("refusal.gm-grants-cover")
    rolls = [roll_for(table, order, token) for token in order.tokens]
    again: dict[str, Json] = {"still": args.still, "result": args.result, "mode": args.mode}
    if args.named is not None:
        again["from"] = [*args.named]
    answer = Answer()
    for token, roll in zip(order.tokens, rolls, strict=True):
        if not hold_for_gm(table, order, token, table.memory(token.id).last_hide, answer, again):
            answer.rolls.append(roll)
            if roll.check is None and roll.sneak:
                _confirm(table, order, replace(token, sneak=replace(roll.sneak, result=roll.total)), answer)
    return answer


def _confirm(table: Table, order: Order, hidden: Token, answer: Answer) -> None:
    """With no dice in the chat, the player would have no sign that anything happened."""
    if order.is_secret_for(hidden):
        return
    observed = [other for other, state in located_by(table, hidden) if state is State.OBSERVED]
    lines = explain_own_place(Surroundings(table, hidden), observed)
    (table.journal.card(hidden.id).lines if order.is_gm else answer.lines).extend(lines)


def hides_blindly(table: Table, token: Token, named: Collection[str] | None) -> bool:
    """Whether nobody is named, or someone whose place is unknown. With no list, every perceived enemy is named."""
    located = [other for other, _ in located_by(table, token) if not other.is_ally_of(token) and not is_dead(other)]
    if named is None:
        return not any(other.is_enemy_of(token) for other in located)
    return not named or not {other.id for other in located}.issuperset(named)


def left_out_by(table: Table, order: Order, token: Token) -> frozenset[str]:
    """Only an enemy that the player was offered can be left out on purpose."""
    if order.args.named is None:
        return frozenset()
    return frozenset(enemy.id for enemy, _ in enemies_on_screen(table, token)).difference(order.args.named)


def plain_roll(table: Table, order: Order, token: Token) -> Roll:
    args = order.args
    return Roll(
        token.id,
        check="stealth" if args.result is None else None,
        total=args.result,
        secret=order.is_secret_for(token),
        sneak=Sneak(
            # In combat it lasts to the end of the next turn, so a bonus action to Hide does not waste the action.
            holding_breath=bool(token.sneak and token.sneak.holding_breath and table.turn_for(token.id)),
            cover=args.cover or _cover_still_granted(table, token),
            left_out=left_out_by(table, order, token),
        ),
    )


def _cover_still_granted(table: Table, token: Token) -> int | None:
    """A goblin that shoots from its bush and hides again is still in the bush."""
    memory = table.memory(token.id)
    if token.id in memory.lost_cover:
        return None
    if token.sneak:
        return token.sneak.cover
    return memory.granted_cover if memory.granted_at == Spot.of(token.body) else None


def note_hide(table: Table, token: Token, was_located_by: Mapping[str, State]) -> None:
    assert token.sneak is not None
    table.memory(token.id).last_hide = circumstances(table, token)
    if token.sneak.cover:
        table.memory(token.id).lost_cover.discard(token.id)
    # One that is left out on purpose keeps track of the hider, if it had it to begin with.
    for observer in sorted(token.sneak.left_out & was_located_by.keys()):
        find(table, observer, token.id, say("how.left-out"))
