"""The alarm is a shout, which alerts the allies who hear it."""

from rules.common.signs.hearing import SHOUT, hearers
from rules.common.signs.noise import tell_of_noise
from rules.common.signs.places import OnCard
from rules.common.signs.reactions import alert, nearest_first, those_meant, undo_buttons
from rules.common.signs.sign import may_notice
from rules.engine.actions import Action, Order
from rules.engine.cards import tally
from rules.engine.context import Context
from rules.engine.grammar import Chat
from rules.engine.parts import Question
from rules.engine.queries import Queries
from rules.model.creatures import Condition, has, is_awake
from rules.model.lines import say
from rules.model.memory import Spot
from rules.model.outcome import Answer
from rules.model.scene import Token

# What the GM is told of an alarm that these have been alerted by.
ALARM_ANSWER = Question[Answer, [list[Token]]]()


def _callers(scene: Queries, order: Order[OnCard]) -> list[Token]:
    """From a sign's card, the nearest who can call out, and has a side to call."""
    if order.args.at is None:
        return [*order.tokens]
    tokens = nearest_first(those_meant(scene, order), Spot(*order.args.at))
    return [
        min(tokens, key=lambda it: (it.is_bystander, has(it, Condition.SILENCED), not is_awake(it), bool(it.sneak)))
    ]


def _raise(context: Context, order: Order[OnCard]) -> Answer:
    callers = _callers(context, order)
    context.close_signs([order.args.sign])
    roused = {caller.id: caller for caller in callers}
    for caller in callers:
        heard = hearers(context, caller, SHOUT)
        noticers = [token for token in heard if may_notice(token)]
        roused |= {token.id: token for token in noticers if token.is_ally_of(caller)}
        if caller is callers[0]:
            tell_of_noise(context, say("noise.alarm", name=caller.name), Spot.of(caller.body), SHOUT, heard, noticers)
    npcs = [token for token in roused.values() if not token.is_player_character]
    if not npcs:
        return Answer(lines=[say("answer.alarm-unheard")])
    changed = alert(context, npcs)
    answer = context.rules.answer(ALARM_ANSWER, Answer(lines=[say("sign.answer.alerted", names=tally(npcs))]), npcs)
    answer.buttons += undo_buttons(changed)
    return answer


RULE = Action("alarm", _raise, OnCard, chat=Chat(), gm_only=True)
