"""A character throws something to a place within 60 ft that it has a line to. That does not end sneaking."""

from dataclasses import replace

from rules.common.signs.hearing import SPEECH, hearers
from rules.common.signs.noise import spread_for_gm, spread_for_player, tell_of_noise, who_heard
from rules.common.signs.places import Somewhere, place_named
from rules.common.signs.sign import may_notice
from rules.engine.actions import Action, Order, Refusal
from rules.engine.browser import InBrowser
from rules.engine.context import Context
from rules.engine.grammar import Chat
from rules.engine.parts import Rule
from rules.model.creatures import is_awake
from rules.model.lines import say
from rules.model.outcome import Answer, Job

THROW_FEET = 60


def _throw(context: Context, order: Order[Somewhere]) -> Answer | Job:
    thrower, at = order.tokens[0], place_named(context, order)
    if not is_awake(thrower):
        raise Refusal("noise.refusal.cannot-throw", name=thrower.name)
    landing = replace(at.holding(thrower.body), id="", width=0, height=0, glow=None)
    view = context.space.view(thrower.body, landing)
    if context.game.feet(view.distance) > THROW_FEET:
        raise Refusal("noise.refusal.too-far", name=thrower.name, feet=THROW_FEET)
    if not view.piercing_lines:
        raise Refusal("noise.refusal.no-line", name=thrower.name)
    heard = [token for token in hearers(context, at, SPEECH) if token.id != thrower.id]
    noticers = [token for token in heard if may_notice(token) and not token.is_ally_of(thrower)]
    what = say("noise.thrown", name=thrower.name)
    if not tell_of_noise(context, what, at, SPEECH, heard, noticers):
        context.tell_gm(what)
        context.tell_gm(who_heard(heard))
    if order.is_gm:
        return spread_for_gm(context, at, SPEECH)
    return spread_for_player(context, [what], at, SPEECH, thrower)


RULE = Rule(Action("throw", _throw, Somewhere, chat=Chat(help="noise.help.throw")), InBrowser(place_actions=["throw"]))
