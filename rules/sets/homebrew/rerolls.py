"""New Stealth checks: handling an object calls for one, and its result replaces the old."""

from dataclasses import dataclass, replace
from math import hypot

from rules.common.awaiting import AWAITING, Matter
from rules.common.second_tries import Tries, circumstances, hold_for_gm
from rules.engine.actions import Action, PlainOrder
from rules.engine.cards import MOST_NAMES, names
from rules.engine.context import Context
from rules.engine.grammar import Chat
from rules.engine.hooks import ON_DEED, ON_DOOR, ON_HIDE, Hide
from rules.engine.pair import Pair, numberless
from rules.engine.parts import Hook, Rule
from rules.engine.place import Place
from rules.engine.queries import Queries
from rules.geometry.parts import Wall
from rules.model.creatures import is_awake
from rules.model.events import Act, Deed
from rules.model.lines import Line, say
from rules.model.memory import Lifetime, OnUndo, Record
from rules.model.outcome import Answer, Button, Check, Roll
from rules.model.scene import Json, State, Token
from rules.sets.dnd5e.contact import perceive
from rules.sets.dnd5e.stealth_check import ON_NEW_CHECK, Boost, boost_for
from rules.sets.homebrew import breath

REROLL = "reroll"

# With whether it was rolled in secret.
BEFORE_REROLL = Hook[[Context, Token, bool]]()


@dataclass(frozen=True)
class Waiting(Record, lifetime=Lifetime.SNEAK, on_undo=OnUndo.RESET, bookkeeping=True):
    reroll_waits: bool = False  # the GM has been offered a new check


@dataclass(frozen=True)
class Rerolls(Record, lifetime=Lifetime.TOKEN, bookkeeping=True):
    last_reroll: str | None = None  # its circumstances
    reroll_due: bool = False  # something has called for a new check, so the next is no second try


class _Offered(list[Token]):
    """A group that moves together shares one button."""


@numberless
def _enemy_senses(pair: Pair) -> bool:
    return pair.observer.is_enemy_of(pair.target) and perceive(pair).reaches


def is_within_enemy_senses(place: Place) -> bool:
    return any(place.observers_for_whom(_enemy_senses))


def reroll_request(token: Token, boost: Boost, *, secret: bool) -> Roll:
    assert token.sneak is not None
    deed: dict[str, Json] = {"kind": REROLL, "sneak": token.sneak.id, "secret": secret}
    return Roll(token.id, Check.STEALTH, mode=boost.edge.mode, bonus=boost.bonus, secret=secret, deed=deed)


def note_cause(context: Context, token: Token) -> None:
    """The player may now roll again. This holds with no enemy near too, or a refusal would tell that there is none."""
    if context.rulings.reroll == "ask":
        context.remember(replace(context.recall(Rerolls, token.id), reroll_due=True), token.id)


def call_for(context: Context, token: Token, cause: Line) -> None:
    if context.recall(Waiting, token.id).reroll_waits or context.rulings.reroll == "never":
        return
    context.remember(Waiting(reroll_waits=True), token.id)
    if context.rulings.reroll == "auto":
        # A roll in the open would tell the player that an enemy is near.
        context.request(reroll_request(token, boost_for(context, token, is_hide=False), secret=True))
        return
    offered = context.note(_Offered)
    offered.append(token)
    if len(offered) <= MOST_NAMES:
        context.tell_gm(say("card.reroll", name=token.name, cause=cause))
    context.offer_gm(_button(offered), one_per_card=True)


def _button(tokens: list[Token]) -> Button:
    return Button(say("button.reroll", name=names(tokens)), REROLL, tuple(each.id for each in tokens))


def _awaiting(matters: list[Matter], scene: Queries) -> list[Matter]:
    due = [token for token in scene.sneaks() if scene.recall(Waiting, token.id).reroll_waits]
    if due and scene.rulings.reroll == "ask":
        key = ",".join(f"{token.id}={token.sneak.id}={token.sneak.result}" for token in due if token.sneak)
        matters.append(Matter(f"{REROLL}:{key}", [say("panel.awaiting.reroll", names=names(due))], [_button(due)]))
    return matters


def _forget_cause(context: Context, hide: Hide) -> None:
    context.remember(replace(context.recall(Rerolls, hide.token.id), reroll_due=False), hide.token.id)


def _reroll(context: Context, order: PlainOrder) -> Answer:
    answer = Answer()
    for token in order.sneaks():
        rerolls = context.recall(Rerolls, token.id)
        # Straight after a Hide, it would be a second roll for that Hide.
        tries = () if rerolls.reroll_due else (context.recall(Tries, token.id).last_hide, rerolls.last_reroll)
        if not any(hold_for_gm(context, order, token, last, answer, {}) for last in tries):
            boost = boost_for(context, token, is_hide=False)
            answer.rolls.append(reroll_request(token, boost, secret=order.is_secret_for(token)))
    return answer


def _take_result(context: Context, token: Token, deed: Deed) -> None:
    """Unlike a new Hide, this shakes off nobody who has found the token."""
    if token.sneak is None or deed.sneak != token.sneak.id or deed.total is None:
        return
    context.remember(Waiting(), token.id)
    context.rules.fire(BEFORE_REROLL, context, token, deed.secret)
    context.rules.fire(ON_NEW_CHECK, context, token)
    if not deed.secret:
        context.remember(Rerolls(circumstances(context, token)), token.id)
    context.edit(replace(token, sneak=replace(token.sneak, result=deed.total)))
    context.list_for_gm("card.rerolled", say("card.hider", name=token.name, result=deed.total))


def _handle_object(context: Context, order: PlainOrder) -> Answer:
    sneaks = order.sneaks()
    for token in sneaks:
        _note_object(context, token)
    return Answer(lines=[say("answer.object", names=names(sneaks))])


def _note_tool(context: Context, token: Token, deed: Deed) -> None:
    token = context.tokens[token.id]
    if deed.kind == Act.TOOL and token.sneak and token.sneak.id == deed.sneak:
        _note_object(context, token)


def _note_object(context: Context, token: Token) -> None:
    breath.lapse_outside_combat(context, token)
    note_cause(context, token)
    _call_if_sensed(context, token, "object")


def _call_if_sensed(context: Context, token: Token, cause: str) -> None:
    if not token.off_stage and is_within_enemy_senses(context.place(token)):
        call_for(context, token, say(f"cause.{cause}"))


def _note_door(context: Context, door: Wall) -> None:
    """Foundry does not say which token used a door, so it is taken to be the nearest one beside it."""
    x, y = (door.x0 + door.x1) / 2, (door.y0 + door.y1) / 2
    awake = filter(is_awake, context.on_stage())
    beside = [token for token in awake if door.id in context.space.doors_near(token.body, context.grid_space)]

    def nearness(token: Token) -> tuple[float, bool, str]:
        return hypot(token.body.x - x, token.body.y - y), token.sneak is None, token.id

    # Nothing that a player can notice may rest on a token that the character has not found.
    for token in (each for each in beside if each.sneak):
        note_cause(context, token)
        if min((other for other in beside if _is_known(context, other, token)), key=nearness) is token:
            breath.lapse_outside_combat(context, token)
    if beside and (user := min(beside, key=nearness)).sneak:
        _call_if_sensed(context, context.tokens[user.id], "door")


def _is_known(context: Context, other: Token, token: Token) -> bool:
    if other is token or other.is_ally_of(token) or not token.is_player_character:
        return True
    if other.sneak:
        return context.had_located(token, other)
    return context.state_of(token, other) is State.OBSERVED


RULE = Rule(
    Action("object", _handle_object, chat=Chat()),
    Action(REROLL, _reroll, chat=Chat(), settle=_take_result),
    ON_HIDE.runs(_forget_cause),
    ON_DEED.runs(_note_tool),
    ON_DOOR.runs(_note_door),
    AWAITING.changed_by(_awaiting),
)
