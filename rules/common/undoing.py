"""The GM takes back the latest finding or reveal, or puts a token back to where it was found on its way."""

from rules.engine.actions import Action, Arguments, Order, Refusal
from rules.engine.cards import names
from rules.engine.context import Context
from rules.engine.grammar import Chat
from rules.engine.parts import Rule
from rules.model.bounds import Ids, Point
from rules.model.lines import say
from rules.model.memory import Spot
from rules.model.outcome import Answer


class _Undo(Arguments):
    of: Ids | None = None  # the sneaks that a card's button is about
    by: Ids | None = None  # or the tokens whose reaction it is about


class _SetBack(Arguments):
    to: Point | None = None


def _undo(context: Context, order: Order[_Undo]) -> Answer:
    undone = context.undo(order.args.of, order.args.by)
    if undone is None:
        raise Refusal("refusal.nothing-to-undo")
    told = {"answer.undone": undone.tokens, "answer.moved-back": undone.returned, "answer.moved-since": undone.strayed}
    return Answer(lines=[say(code, names=names(tokens)) for code, tokens in told.items() if tokens])


def _set_back(context: Context, order: Order[_SetBack]) -> Answer:
    if order.args.to is None:
        raise Refusal("refusal.incomplete")
    if not context.set_back(order.tokens[0], Spot(*order.args.to)):
        raise Refusal("refusal.move-undone", name=order.tokens[0].name)
    return Answer()


RULE = Rule(
    Action("undo", _undo, _Undo, chat=Chat(), gm_only=True, needs_tokens=False),
    Action("set-back", _set_back, _SetBack, gm_only=True),
)
