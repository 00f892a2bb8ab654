"""Hide: with cover or concealment, a Stealth roll against each Perception DC turns observed into hidden."""

from dataclasses import replace

from rules.common.cover import FULL, GOOD, SLIGHT
from rules.common.granted_cover import GM_GRANTS_COVER
from rules.engine.actions import Action, Order
from rules.engine.browser import InBrowser, Offline
from rules.engine.context import Context
from rules.engine.grammar import Chat, Words
from rules.engine.hooks import ON_HIDE, Hide
from rules.engine.parts import Hook, Rule
from rules.model.bounds import CoverValue
from rules.model.events import Deed
from rules.model.outcome import Answer, Check, Roll
from rules.model.scene import Json, Sneak, Token
from rules.sets.pf2e.avoid_notice import tell_of_avoiding_notice
from rules.sets.pf2e.awareness import Pending, Totals, join_unseen, note_features
from rules.sets.pf2e.cover import with_cover
from rules.sets.pf2e.degrees import Degree, degree_of
from rules.sets.pf2e.exposure import prospects
from rules.sets.pf2e.secret_rolls import Rolled, ready_for_roll, rolled_in_secret, tell_result

HIDE = "hide"
# A Hide or a Sneak has succeeded against these observers.
ON_SUCCESS = Hook[[Context, Token, set[str]]]()


class _Hide(Rolled):
    cover: CoverValue | None = None


def _hide(context: Context, order: Order[_Hide]) -> Answer:
    """The Hide action in an encounter, and Avoid Notice outside one."""
    cover, fighting = order.args.cover, [token for token in order.tokens if context.turn_for(token.id)]
    rolls = [order.roll(token, Check.STEALTH, order.args.result, True, cover=cover) for token in fighting]
    for token in (token for token in order.tokens if not context.turn_for(token.id)):
        if token.sneak and token.initiative:
            # A new sneak would wipe out what its roll has led to.
            context.edit(replace(token, sneak=replace(token.sneak, cover=cover or token.sneak.cover)))
        else:
            rolls.append(Roll(token.id, None, sneak=Sneak(cover=cover)))
    return Answer(lines=rolled_in_secret(order, fighting), rolls=rolls)


def _note_sneak(context: Context, hide: Hide) -> None:
    """A client has written a new sneak. It has a result only if the Hide was rolled with no service to ask."""
    token = hide.token
    assert token.sneak is not None
    if token.sneak.result is not None and context.turn_for(token.id):
        join_unseen(context, token, hide.located_by)
        _judge_hide(context, token, Deed(token.id, HIDE, token.sneak.result))
        return
    context.forget({*context.knowledge(token.id).met, *context.perceived_by(token.id)}, token.id)
    if token.initiative is None:
        tell_of_avoiding_notice(context, token)


def _settle(context: Context, token: Token, deed: Deed) -> None:
    if hider := ready_for_roll(context, token, deed.cover):
        _judge_hide(context, hider, deed)


def _judge_hide(context: Context, token: Token, deed: Deed) -> None:
    context.remember(Pending(), token.id)
    found, totals, beaten = context.knowledge(token.id).found, dict(context.recall(Totals, token.id).totals), set()
    met, rolled = prospects(context, token), deed.total or 0
    note_features(context, token.id, {observer: prospect.features for observer, prospect in met.items()})
    for observer, prospect in met.items():
        total = totals[observer] = with_cover(rolled, deed.circumstance, prospect.bonus)
        if not prospect.is_exposed and degree_of(total, deed.die, prospect.dc) >= Degree.SUCCESS:
            beaten.add(observer)
            if observer in found:
                context.lose(observer, token.id)
                if prospect.best_state.is_located:
                    context.spot(observer, token.id)
    context.remember(Totals(totals), token.id)
    context.rules.fire(ON_SUCCESS, context, token, beaten)
    tell_result(context, token, HIDE, rolled)


_WORDS: dict[str, dict[str, Json]] = {str(value): {"cover": value} for value in (SLIGHT, GOOD, FULL)}
# The last two are the 5e rule sets' words. They are taken here too, and mean nothing.
_WORDS |= {"party": {"party": True}, "from": {"from": "ask"}, "still": {"still": True}}
RULE = Rule(
    Action(
        HIDE,
        _hide,
        _Hide,
        chat=Chat(Words(_WORDS), gm_usage="[8|12|16] [party]", help="pf2e.help.hide"),
        gm_arguments=GM_GRANTS_COVER,
        hides=True,
        settle=_settle,
    ),
    ON_HIDE.runs(_note_sneak),
    InBrowser(
        offline={HIDE: Offline(Check.STEALTH, None, "module.offline.hidden")},
        check_deeds={"hide": HIDE, "avoid-notice": HIDE},
    ),
)
