"""The Hide action. It ends in a roll, whose client then writes the sneak."""

from collections.abc import Callable
from dataclasses import replace

from pydantic import Field

from rules.common import second_tries
from rules.common.ambient import warn_if_unlit
from rules.common.cover import FULL, GOOD, SLIGHT, LostCover
from rules.common.granted_cover import GM_GRANTS_COVER, cover_still_granted
from rules.common.second_tries import Tries, hold_for_gm
from rules.common.why import own_situation
from rules.engine.actions import Action, Arguments, Order
from rules.engine.browser import InBrowser, Offline
from rules.engine.context import Context
from rules.engine.grammar import ROLLED, Chat, Words
from rules.engine.hooks import AFTER_CARDS, HEADLINES, ON_HIDE, Hide
from rules.engine.parts import Rule
from rules.engine.queries import Queries
from rules.model.bounds import CoverValue, Ids, Whole
from rules.model.lines import Line, say
from rules.model.outcome import Answer, Check, Roll
from rules.model.scene import Json, Mode, Sneak, Token
from rules.sets.dnd5e.contest import NO_EDGE, Edge
from rules.sets.dnd5e.group_check import as_group
from rules.sets.dnd5e.stealth_check import boost_for, no_boost

COVER_AND_FROM = Words({str(value): {"cover": value} for value in (SLIGHT, GOOD, FULL)} | {"from": {"from": "ask"}})
HIDE_WORDS = Words(
    {**COVER_AND_FROM.meanings, "still": {"still": True}, "party": {"party": True}, "group": {"group": True}}
)
HIDE_GRAMMAR = HIDE_WORDS, ROLLED, HIDE_WORDS


class HideArguments(Arguments):
    cover: CoverValue | None = None
    named: Ids | None = Field(None, alias="from")  # whom it hides from; by default, every enemy that it perceives
    still: bool = False
    result: Whole | None = None  # of a roll that has been made already
    mode: Mode | None = None  # that this roll had
    sheet: bool = False  # it was rolled from the sheet, which knows nothing of the features
    group: bool = False


HideOrder = Order[HideArguments]


class _Hiders(list[str]):
    """Those who have hidden in this event."""


def hide(context: Context, order: HideOrder, roll_for: Callable[[Context, HideOrder, Token], Roll]) -> Answer:
    args = order.args
    rolls = [roll_for(context, order, token) for token in order.tokens]
    again: dict[str, Json] = {"still": args.still, "result": args.result, "mode": args.mode}
    if args.sheet:
        again["sheet"] = True
    if args.named is not None:
        again["from"] = [*args.named]
    answer = Answer()
    for token, roll in zip(order.tokens, rolls, strict=True):
        if not hold_for_gm(context, order, token, context.recall(Tries, token.id).last_hide, answer, again):
            answer.rolls.append(roll)
            if args.result is not None and not args.sheet and (roll.at_least, roll.at_most) != (None, None):
                code = "answer.second-die-lower" if roll.at_least is None else "answer.second-die-higher"
                answer.lines.append(say(code, name=token.name, result=args.result))
            if roll.check is None and roll.sneak and not order.is_secret_for(token):
                _confirm(context, order, replace(token, sneak=replace(roll.sneak, result=roll.total)), answer)
    if args.group and args.result is None and len(answer.rolls) > 1 and all(roll.check for roll in answer.rolls):
        answer.rolls = as_group(context, answer.rolls)
    return answer


def roll_to_hide(context: Context, order: HideOrder, token: Token, edge: Edge = NO_EDGE) -> Roll:
    """With `edge` and what its features add. A total that was rolled with real dice is taken to have the latter."""
    args, roll = order.args, plain_roll(context, order, token)
    boost = boost_for(context, token, is_hide=True) if args.result is None or args.sheet else no_boost(context, token)
    return with_first_die(replace(roll, bonus=boost.bonus), args, edge.plus(boost.edge).mode)


def with_first_die(roll: Roll, args: HideArguments, mode: Mode | None) -> Roll:
    """The roll in that mode. One that has been made already stands, if need be as the first of the two dice."""
    anew = replace(roll, check=Check.STEALTH, total=None, mode=None)
    # Keeping still is declared before the dice fall.
    if args.result is None or (mode and mode != args.mode and (args.mode or args.still)):
        return replace(anew, mode=mode)
    total = args.result + roll.bonus
    if mode and args.mode is None:
        return replace(anew, at_least=total) if mode == "advantage" else replace(anew, at_most=total)
    return replace(anew, check=None, total=total, bonus=0)


def plain_roll(scene: Queries, order: HideOrder, token: Token) -> Roll:
    args = order.args
    return Roll(
        token.id,
        check=Check.STEALTH if args.result is None else None,
        total=args.result,
        secret=order.is_secret_for(token),
        sneak=Sneak(
            # In combat it lasts to the end of the next turn, so a bonus action to Hide does not waste the action.
            holding_breath=bool(token.sneak and token.sneak.holding_breath and scene.turn_for(token.id)),
            cover=args.cover or cover_still_granted(scene, token),
            left_out=_left_out_by(scene, order, token),
        ),
    )


def _confirm(context: Context, order: HideOrder, hidden: Token, answer: Answer) -> None:
    """With no dice in the chat, the player would have no sign that anything happened."""
    for line in own_situation(context, hidden, context.located_by(hidden)):
        if order.is_gm:
            context.tell_players(hidden, line)
        else:
            answer.lines.append(line)


def _left_out_by(scene: Queries, order: HideOrder, token: Token) -> frozenset[str]:
    """Only an enemy that the player was offered can be left out on purpose."""
    if order.args.named is None:
        return frozenset()
    return frozenset(enemy.id for enemy, _ in scene.enemies_on_screen(token)).difference(order.args.named)


def _note_hide(context: Context, hide: Hide) -> None:
    token = hide.token
    assert token.sneak is not None
    context.note(_Hiders).append(token.id)
    second_tries.note_hide(context, token)
    if token.sneak.cover:
        context.remember(LostCover(context.recall(LostCover, token.id).lost_cover - {token.id}), token.id)
    # One that is left out on purpose keeps track of the hider, if it had it to begin with.
    for observer in sorted(token.sneak.left_out & hide.located_by.keys()):
        context.find(observer, token.id, say("how.left-out"))


def _hiders(context: Context) -> list[Token]:
    return [token for token in map(context.tokens.get, context.note(_Hiders)) if token and token.sneak]


def _name_hiders(lines: list[Line], context: Context) -> list[Line]:
    hiders = [_with_result(token) for token in _hiders(context)]
    return [*lines, say("card.hid", hiders=hiders)] if hiders else lines


def _with_result(token: Token) -> Line:
    if token.sneak and token.sneak.result is not None:
        return say("card.hider", name=token.name, result=token.sneak.result)
    return say("card.hider-unrolled", name=token.name)


def _check_the_light(context: Context) -> None:
    if _hiders(context):
        warn_if_unlit(context)


HIDE: Action[HideArguments] = Action(
    "hide",
    lambda context, order: hide(context, order, roll_to_hide),
    HideArguments,
    chat=Chat(
        *HIDE_GRAMMAR,
        usage="[from] [group] [rolled N]",
        gm_usage="[8|12|16] [from] [group] [rolled N]",
        help="module.help.plainHide",
    ),
    gm_arguments=GM_GRANTS_COVER,
    hides=True,
)
RULE = Rule(
    HIDE,
    ON_HIDE.runs(_note_hide),
    HEADLINES.changed_by(_name_hiders),
    AFTER_CARDS.runs(_check_the_light),
    InBrowser(offline={"hide": Offline(Check.STEALTH, None, "module.offline.hidden")}),
)
