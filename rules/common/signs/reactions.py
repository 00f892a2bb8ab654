"""What the GM can have NPCs do about a sign: turn to it, go and look, or be alert."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import atan2, degrees, dist, inf

from rules.common.signs.places import OnCard, Somewhere, place_named
from rules.common.walking import feet_on_foot, require_walking, walk_to
from rules.engine.actions import Action, Order, Refusal
from rules.engine.browser import InBrowser
from rules.engine.cards import tally
from rules.engine.context import Context
from rules.engine.grammar import Chat
from rules.engine.parts import Question, Rule
from rules.engine.queries import Queries
from rules.engine.undo import CALMED
from rules.model.creatures import can_notice, is_asleep, is_awake
from rules.model.lines import Line, say
from rules.model.memory import Spot
from rules.model.outcome import Answer, Button
from rules.model.scene import Token

MOST_WAYS_TRIED = 12

# An NPC as it is once alerted.
ALERTED = Question[Token, []]()
# Who is named on a sign's card by now, given its key.
NAMED_ON = Question[set[str], [Queries, str]]()


class _Towards(Somewhere, OnCard):
    pass


def turn_to(context: Context, tokens: Iterable[Token], at: Spot) -> list[Token]:
    """Gives those who were not facing that way already."""
    facings = {}
    for body in (context.tokens[token.id].body for token in tokens):
        facing = round(degrees(atan2(at.y - body.y, at.x - body.x))) % 360
        if not at.is_place_of(body) and facing != body.facing:
            facings[body.id] = float(facing)
    context.turn(facings)
    context.keep_for_undo(*(turned := [context.tokens[token] for token in facings]))
    return turned


def alert(context: Context, tokens: Iterable[Token]) -> list[Token]:
    """Gives those whom it changes."""
    changed = []
    for before in [context.tokens[token.id] for token in tokens]:
        if is_asleep(before) and context.can_walk:  # a module that cannot do that cannot wake either
            context.wake(before)
        context.edit(alerted(context, context.tokens[before.id]))
        if context.tokens[before.id] != before:
            changed.append(before)
    context.keep_for_undo(*changed)
    return changed


def alerted(scene: Queries, token: Token) -> Token:
    return scene.rules.answer(ALERTED, replace(token, busy=False))


def those_meant(scene: Queries, order: Order[OnCard]) -> list[Token]:
    """The order's NPCs, and any who have joined its card, if they are in a state to react."""
    named = scene.rules.answer(NAMED_ON, set(), scene, order.args.sign) if order.args.sign else set()
    tokens = {token.id: token for token in [*order.tokens, *map(scene.tokens.__getitem__, sorted(named))]}
    able = [token for token in tokens.values() if can_notice(token) and not token.is_player_character]
    if not able:
        raise Refusal("sign.refusal.nobody-able")
    return able


def nearest_first(tokens: Iterable[Token], at: Spot) -> list[Token]:
    return sorted(tokens, key=lambda token: (dist(Spot.of(token.body)[:3], at[:3]), token.id))


def reluctance(token: Token) -> tuple[bool, bool]:
    """Whoever lies in ambush stirs only if no other guard can, and a bystander only if nobody else can."""
    return token.is_bystander, token.sneak is not None


def _awake(tokens: Sequence[Token]) -> list[Token]:
    if awake := [token for token in tokens if is_awake(token)]:
        return awake
    raise Refusal("sign.refusal.asleep", names=tally(tokens))


def _place(scene: Queries, order: Order[_Towards]) -> Spot:
    return Spot(*order.args.at) if order.args.at else place_named(scene, order)


def undo_buttons(changed: Sequence[Token]) -> list[Button]:
    return [Button(say("sign.button.undo"), "undo", args={"by": [token.id for token in changed]})] if changed else []


def _undoable(line: Line, changed: Sequence[Token]) -> Answer:
    return Answer(lines=[line], buttons=undo_buttons(changed))


def _turn(context: Context, order: Order[_Towards]) -> Answer:
    tokens, at = _awake(those_meant(context, order)), _place(context, order)
    require_walking(context)
    context.close_signs([order.args.sign])
    return _undoable(say("sign.answer.turned", names=tally(tokens)), turn_to(context, tokens, at))


def _look(context: Context, order: Order[_Towards]) -> Answer:
    """The nearest on foot goes, of the most willing. Each way costs a search, so only a few are tried."""
    tokens, at = _awake(those_meant(context, order)), _place(context, order)
    mobile = [token for token in tokens if token.stats.speed > 0]
    first_choice = min(map(reluctance, mobile), default=None)
    mobile = nearest_first([token for token in mobile if reluctance(token) == first_choice], at)[:MOST_WAYS_TRIED]
    if not mobile:
        raise Refusal("sign.refusal.no-speed", names=tally(tokens))
    walker, shortest = mobile[0], inf
    for token in mobile if len(mobile) > 1 else ():
        at_least = context.game.feet(max(abs(token.body.x - at.x), abs(token.body.y - at.y)) - context.grid_space)
        if at_least < shortest and (feet := feet_on_foot(context, token, at)) < shortest:
            walker, shortest = token, feet
    line = walk_to(context, walker, at)
    context.close_signs([order.args.sign])
    return _undoable(line, [walker] if walker.id in context.errand_ends else [])


def _rouse(context: Context, order: Order[OnCard]) -> Answer:
    tokens = those_meant(context, order)
    context.close_signs([order.args.sign])
    return _undoable(say("sign.answer.alerted", names=tally(tokens)), alert(context, tokens))


RULE = Rule(
    Action("turn", _turn, _Towards, chat=Chat(help="sign.help.turn"), gm_only=True),
    Action("look", _look, _Towards, chat=Chat(help="sign.help.look"), gm_only=True),
    Action("rouse", _rouse, OnCard, chat=Chat(help="sign.help.rouse"), gm_only=True),
    CALMED.changed_by(lambda token, before: replace(token, busy=token.busy or before.busy)),
    InBrowser(place_actions=["turn", "look"]),
)
