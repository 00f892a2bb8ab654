"""A sign gives the GM one card, which names all who noticed. Those who notice later join it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from rules.common.awaiting import AWAITING, Matter
from rules.common.signs.reactions import alert, turn_to, undo_buttons
from rules.engine.cards import tally
from rules.engine.context import Context
from rules.engine.hooks import AFTER_CARDS, UPKEEP
from rules.engine.parts import Rule
from rules.engine.queries import Queries
from rules.model.creatures import can_notice
from rules.model.lines import Line, say
from rules.model.memory import Spot
from rules.model.outcome import Button, SignCard
from rules.model.scene import Json, Token


@dataclass(frozen=True, slots=True)
class Sign:
    key: str  # names its card
    at: Spot
    lines: Sequence[Line]
    noticed_by: Sequence[Token]  # so far
    buttons: Sequence[Button] = ()  # besides the reactions


@dataclass(slots=True)
class _Telling:
    sign: Sign
    is_new: bool
    startled: dict[str, None] = field(default_factory=dict)  # those to whom it is news, in order
    reacted: set[str] = field(default_factory=set)


class _Tellings(dict[str, _Telling]):
    """This event's, by key."""


def signs_count(scene: Queries) -> bool:
    return scene.rulings.reactions != "never"


def may_notice(token: Token) -> bool:
    return not token.is_player_character and not token.off_stage and can_notice(token)


def is_just_noticed(context: Context, key: str) -> bool:
    """Whether the sign's card is made by this very event."""
    return key in (tellings := context.note(_Tellings)) and tellings[key].is_new


def tell_of(context: Context, sign: Sign, startled: Iterable[Token], *, is_new: bool) -> None:
    """Make the sign's card, or bring it up to date."""
    telling = context.note(_Tellings).setdefault(sign.key, _Telling(sign, is_new))
    telling.sign = sign
    telling.startled |= dict.fromkeys(token.id for token in startled)


def _react_unasked(context: Context) -> None:
    """One who turns may see a further sign."""
    for telling in context.note(_Tellings).values() if context.rulings.reactions == "auto" else ():
        if fresh := [context.tokens[token] for token in telling.startled if token not in telling.reacted]:
            telling.reacted.update(telling.startled)
            turn_to(context, fresh, telling.sign.at)
            alert(context, fresh)
            context.when_judged(partial(_react_unasked, context))


def _make_cards(context: Context) -> None:
    for key, telling in context.note(_Tellings).items():
        sign, tokens = telling.sign, tuple(token.id for token in telling.sign.noticed_by)
        args: dict[str, Json] = {"sign": key, "at": [*sign.at]}
        lines, actions = [*sign.lines], ["turn", "look", "rouse", "alarm"]
        buttons = [Button(say(f"sign.button.{action}"), action, tokens, args) for action in actions]
        if telling.reacted:
            reacted = [context.tokens[token] for token in telling.startled]
            lines.append(say("sign.reacted", names=tally(reacted)))
            buttons += undo_buttons(reacted)
        card = SignCard(key, lines, [*buttons, *sign.buttons], telling.is_new, bool(telling.startled))
        context.request(card)
        if context.rulings.reactions == "ask":
            context.keep_sign_open(card)


def _awaiting(matters: list[Matter], scene: Queries) -> list[Matter]:
    signs = scene.open_signs.values()
    return matters + [Matter(f"{card.key}:{number}", card.lines, card.buttons) for number, card in signs]


RULE = Rule(UPKEEP.runs(_react_unasked), AFTER_CARDS.runs(_make_cards), AWAITING.changed_by(_awaiting))
