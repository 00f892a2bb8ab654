"""Point Out: one creature becomes hidden to the allies who see the pointer. One who cannot hear rolls to follow."""

from collections.abc import Container

from rules.common.clues.telling import marked_by, share_marks
from rules.engine.actions import Action, PlainOrder, Refusal
from rules.engine.browser import InBrowser
from rules.engine.cards import as_known
from rules.engine.context import Context
from rules.engine.grammar import Chat
from rules.engine.hooks import ON_DEED
from rules.engine.pair import Pair
from rules.engine.parts import Rule
from rules.model.creatures import Condition, has, is_awake, stealth_dc
from rules.model.events import Deed
from rules.model.lines import Line, say
from rules.model.outcome import Answer, Check, Roll
from rules.model.scene import State, Token
from rules.sets.pf2e.awareness import learn
from rules.sets.pf2e.contact import perceive
from rules.sets.pf2e.degrees import Degree, degree_of
from rules.sets.pf2e.giving_away import make_noise

POINT, GESTURE = "point", "gesture"


def _point(context: Context, order: PlainOrder) -> Answer:
    answer, chosen = Answer(), {target.id for target in order.targets}
    for pointer in order.tokens:
        if pointed := _point_out(context, pointer, chosen):
            answer.lines.append(say("pf2e.answer.pointed", name=pointer.name, found=pointed))
    if not answer.lines:
        raise Refusal("refusal.nothing-to-point-at")
    return answer


def _note_card(context: Context, token: Token, deed: Deed) -> None:
    if deed.kind == POINT:
        _point_out(context, token, deed.targets)


def _point_out(context: Context, pointer: Token, chosen: Container[str]) -> list[str | Line]:
    """One creature, and all that the pointer's map marks."""
    if marked := marked_by(context, pointer):
        here, allies = context.fresh_place(pointer), filter(is_awake, context.allies(pointer))
        share_marks(context, pointer, [ally for ally in allies if perceive(here.pair(ally)).is_precise])
    if pointed := _point_at_creature(context, pointer, chosen) + marked:
        make_noise(context, pointer)
    return pointed


def _point_at_creature(context: Context, pointer: Token, chosen: Container[str]) -> list[str | Line]:
    """The targeted one, or else the nearest that the pointer has located."""
    located = context.sneaks_located_by(pointer)
    if not located:
        return []
    target, state = min(located, key=lambda pair: (pair[0].id not in chosen, context.feet_between(pointer, pair[0])))
    here, there = context.fresh_place(pointer), context.fresh_place(target)
    for ally in filter(is_awake, context.allies(pointer)):
        follows = perceive(here.pair(ally)).is_precise and _could_detect(there.pair(ally))
        if follows and not context.state_of(ally, target).is_located:
            if has(ally, Condition.DEAFENED):
                roll = Roll(ally.id, Check.PERCEPTION, secret=True, deed={"kind": GESTURE, "targets": [target.id]})
                context.request(roll)
            else:
                learn(context, ally.id, target.id, State.HIDDEN, say("pf2e.how.pointed"))
    return [as_known(target, state)]


def _could_detect(pair: Pair) -> bool:
    return bool(perceive(pair).acuity) or pair.view.piercing_lines > 0


def _settle_gesture(context: Context, ally: Token, deed: Deed) -> None:
    for target in context.sneaks():
        if target.id in deed.targets and degree_of(deed.total or 0, deed.die, stealth_dc(target)) >= Degree.SUCCESS:
            learn(context, ally.id, target.id, State.HIDDEN, say("pf2e.how.pointed"))


RULE = Rule(
    Action(POINT, _point, chat=Chat(help="pf2e.help.point"), settle=_settle_gesture, deed=GESTURE),
    ON_DEED.runs(_note_card),
    InBrowser(card_deeds={"point-out": POINT}),
)
