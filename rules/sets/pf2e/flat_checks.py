"""The flat check to hit what is hard to see: DC 5 for a concealed target, and 11 for a hidden one."""

from rules.engine.actions import Action, Arguments, Order, Refusal
from rules.engine.context import Context
from rules.engine.hooks import ON_DEED
from rules.engine.pair import Pair
from rules.engine.parts import Question, Rule
from rules.engine.place import Place
from rules.model.bounds import Whole
from rules.model.events import Act, Deed
from rules.model.lines import Line, say
from rules.model.outcome import Answer, Button, Check
from rules.model.scene import State, Token
from rules.sets.pf2e.contact import perceive
from rules.sets.pf2e.reasons import REMARKS
from rules.sets.pf2e.targets import targets_of, tell_of_attack

FLAT = "flat"
CONCEALED_DC, HIDDEN_DC = 5, 11
NO_CHECK = 0

# For an observer that attacks a target which is observed but concealed, or is in a worse state.
FLAT_DC = Question[int, [Pair, State]]()


class _Flat(Arguments):
    dc: Whole | None = None


def _offer(context: Context, attacker: Token, deed: Deed) -> None:
    """An aim can still be cancelled, so nothing here may tell whether the target has found the attacker."""
    for target in targets_of(context, attacker, deed) if deed.kind in (Act.AIM, Act.ATTACK) else ():
        state = context.state_of(attacker, target)
        if dc := _dc(context.fresh_place(target).pair(attacker), state):
            why = say("pf2e.word.concealed" if state is State.OBSERVED else f"state.{state}")
            button = Button(say("pf2e.button.flat", dc=dc), FLAT, (attacker.id,), {"dc": dc})
            tell_of_attack(context, attacker, target, "pf2e.card.flat", button, state=why, dc=dc)


def _dc(pair: Pair, state: State) -> int:
    usual = _usual_dc(pair, state)
    return usual and pair.answer(FLAT_DC, usual, state)


def _usual_dc(pair: Pair, state: State) -> int:
    if state is not State.OBSERVED:
        return HIDDEN_DC
    return CONCEALED_DC if perceive(pair).is_concealed else NO_CHECK


def _remark(remarks: list[Line], place: Place, pair: Pair, state: State) -> list[Line]:
    if (dc := _dc(pair, state)) == _usual_dc(pair, state):
        return remarks
    return [*remarks, say("pf2e.reason.flat", dc=dc) if dc else say("pf2e.reason.no-flat")]


def _roll(context: Context, order: Order[_Flat]) -> Answer:
    dc, is_gm = order.args.dc, order.is_gm
    if dc is None:
        raise Refusal("refusal.incomplete")
    return Answer(rolls=[order.roll(token, Check.FLAT, None, is_gm, dc=dc, secret=is_gm) for token in order.tokens])


def _settle(context: Context, token: Token, deed: Deed) -> None:
    total, dc = deed.total or 0, deed.dc or 0
    line = say("pf2e.card.flat-passed" if total >= dc else "pf2e.card.flat-failed", name=token.name, total=total, dc=dc)
    if deed.secret:
        context.tell_gm(line)
    else:
        context.tell_players(token, line)


RULE = Rule(Action(FLAT, _roll, _Flat, settle=_settle), ON_DEED.runs(_offer), REMARKS.changed_by(_remark))
