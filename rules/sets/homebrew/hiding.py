"""What the homebrew adds to the Hide action: naming whom you hide from, keeping still, and using cover with no roll."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from rules.common.moved import Moved
from rules.common.why import WHY_FOR_PLAYER
from rules.engine.actions import Refusal
from rules.engine.browser import InBrowser, Offline
from rules.engine.context import Context
from rules.engine.grammar import Chat
from rules.engine.parts import Rule
from rules.engine.queries import Queries
from rules.model.creatures import is_lifeless
from rules.model.lines import Line, say
from rules.model.outcome import Answer, Roll
from rules.model.scene import Token
from rules.sets.dnd5e.contest import Edge
from rules.sets.dnd5e.hiding import (
    COVER_AND_FROM,
    HIDE,
    HIDE_GRAMMAR,
    HideOrder,
    hide,
    plain_roll,
    roll_to_hide,
    with_first_die,
)
from rules.sets.dnd5e.invisibility import counts_as_invisible
from rules.sets.dnd5e.stealth_check import boost_for, no_boost
from rules.sets.homebrew.rerolls import Waiting, reroll_request


def _hide(context: Context, order: HideOrder) -> Answer:
    answer = hide(context, order, _roll_to_hide)
    if order.args.named is None:
        answer.lines += _heard_only(context, [context.tokens[roll.token] for roll in answer.rolls if not roll.secret])
    return answer


def _blend(context: Context, order: HideOrder) -> Answer:
    return hide(context, order, _without_a_roll)


def _without_a_roll(context: Context, order: HideOrder, token: Token) -> Roll:
    no_boost(context, token)
    return replace(plain_roll(context, order, token), check=None, total=None)


def _roll_to_hide(context: Context, order: HideOrder, token: Token) -> Roll:
    args = order.args
    # Whether a check waits rests on enemies that a player may not have found, so it never shapes a player's answer.
    if order.is_gm and args.result is not None and context.recall(Waiting, token.id).reroll_waits:
        boost = boost_for(context, token, is_hide=False) if args.sheet else no_boost(context, token)
        request = reroll_request(token, boost, secret=order.is_secret_for(token))
        return with_first_die(request, args, boost.edge.mode)
    if args.still:
        _check_may_keep_still(context, token)

    is_ambush = order.is_secret_for(token) and (token.off_stage or context.turn_for(token.id) is None)
    edge = Edge(args.still, not is_ambush and _hides_blindly(context, token, args.named))
    roll = roll_to_hide(context, order, token, edge)
    assert roll.sneak is not None
    return replace(roll, sneak=replace(roll.sneak, still=args.still))


def _check_may_keep_still(scene: Queries, token: Token) -> None:
    if not counts_as_invisible(token, scene.game):
        raise Refusal("refusal.still-needs-invisible", name=token.name)
    turn = scene.turn_for(token.id)
    if turn and scene.recall(Moved, token.id).moved_in == turn:
        raise Refusal("refusal.already-moved", name=token.name)


def _hides_blindly(scene: Queries, token: Token, named: Collection[str] | None) -> bool:
    """Whether nobody is named, or someone whose place is unknown. With no list, every perceived enemy is named."""
    located = [other for other, _ in scene.located_by(token) if not other.is_ally_of(token) and not is_lifeless(other)]
    if named is None:
        return not any(other.is_enemy_of(token) for other in located)
    return not named or not {other.id for other in located}.issuperset(named)


def _heard_only(scene: Queries, tokens: Iterable[Token]) -> list[Line]:
    """Says why a Hide has no disadvantage with no enemy on the screen, and no more than those dice would."""
    return [
        say("why.hears-someone", name=token.name)
        for token in tokens
        if not scene.enemies_on_screen(token) and not _hides_blindly(scene, token, None)
    ]


RULE = Rule(
    replace(
        HIDE,
        run=_hide,
        chat=Chat(
            *HIDE_GRAMMAR,
            usage="[still] [from] [group] [rolled N]",
            gm_usage="[8|12|16] [still] [from] [group] [rolled N]",
        ),
    ),
    replace(HIDE, name="blend", run=_blend, chat=Chat(COVER_AND_FROM, usage="[from]", gm_usage="[8|12|16] [from]")),
    WHY_FOR_PLAYER.changed_by(lambda lines, scene, tokens: lines + _heard_only(scene, tokens)),
    InBrowser(offline={"blend": Offline(None, None, "module.offline.hidden")}),
)
