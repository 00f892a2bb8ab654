"""A held breath adds your proficiency bonus to cover, or to the roll while invisible. It lapses unless repeated."""

from dataclasses import dataclass, replace

from rules.engine.actions import Action, PlainOrder
from rules.engine.cards import names
from rules.engine.context import Context
from rules.engine.grammar import Chat
from rules.engine.hooks import ON_DEED, ON_HIDE, TOKEN_UPKEEP, Hide
from rules.engine.pair import Pair
from rules.engine.parts import Rule
from rules.model.events import Act, Deed
from rules.model.lines import say
from rules.model.memory import Lifetime, Record
from rules.model.outcome import Answer, Button
from rules.model.scene import Token
from rules.sets.dnd5e.contest import ADDED_TO_ROLL, Terms
from rules.sets.dnd5e.invisibility import counts_as_invisible
from rules.sets.dnd5e.searching import SEARCH


@dataclass(frozen=True)
class Breath(Record, lifetime=Lifetime.SNEAK, bookkeeping=True):
    """Each is a turn."""

    breath_taken: str | None = None
    breath_due: str | None = None


def held_breath(hider: Token) -> Terms:
    return [("breath", hider.stats.proficiency)] if hider.sneak and hider.sneak.holding_breath else []


def lapse_outside_combat(context: Context, token: Token) -> None:
    """The token has moved or acted."""
    token = context.tokens[token.id]
    if token.sneak and token.sneak.holding_breath and context.turn_for(token.id) is None:
        _lapse(context, token)


def _while_invisible(terms: Terms, pair: Pair) -> Terms:
    return terms + held_breath(pair.target) if counts_as_invisible(pair.target, pair.game) else terms


def _hold(context: Context, order: PlainOrder) -> Answer:
    sneaks = order.sneaks()
    for token in sneaks:
        _set(context, token, holding=True)
    return Answer(lines=[say("answer.breath", names=names(sneaks))])


def _carry_into_new_hide(context: Context, hide: Hide) -> None:
    if hide.earlier and held_breath(hide.token) and (breath := hide.earlier.records.get(Breath)):
        context.remember(breath, hide.token.id)


def _note_deed(context: Context, token: Token, deed: Deed) -> None:
    if deed.kind in (Act.ATTACK, Act.SPELL, Act.TOOL, SEARCH) and not deed.secret:
        lapse_outside_combat(context, token)


def _follow_turns(context: Context, token: Token) -> None:
    """Remind the hider on its next turn, and let the breath go when that turn has passed."""
    if not (token.sneak and token.sneak.holding_breath and (turn := context.turn_for(token.id)) and context.combat):
        return
    breath = context.recall(Breath, token.id)
    if breath.breath_due is None:
        if context.combat.current == token.id and turn != breath.breath_taken:
            context.remember(replace(breath, breath_due=turn), token.id)
            button = Button(say("button.breath", name=token.name), "breath", (token.id,))
            context.tell_keeper(token, say("card.breath-due", name=token.name), button)
    elif turn != breath.breath_due:
        _lapse(context, token)


def _lapse(context: Context, token: Token) -> None:
    _set(context, token, holding=False)
    context.tell_keeper(token, say("card.breath-lapsed", name=token.name))


def _set(context: Context, token: Token, *, holding: bool) -> None:
    assert token.sneak is not None
    context.remember(Breath(context.turn_for(token.id) if holding else None), token.id)
    context.edit(replace(token, sneak=replace(token.sneak, holding_breath=holding)))


RULE = Rule(
    Action("breath", _hold, chat=Chat()),
    ADDED_TO_ROLL.changed_by(_while_invisible),
    ON_HIDE.runs(_carry_into_new_hide),
    ON_DEED.runs(_note_deed),
    TOKEN_UPKEEP.runs(_follow_turns),
)
