"""In an encounter, any action but Hide, Sneak and Step ends hiding. Speech gives its space away to hearers."""

from collections.abc import Container

from rules.common.senses.hearing import hears
from rules.common.signs.fights import IS_SPOKEN
from rules.engine.actions import Action, PlainOrder
from rules.engine.browser import InBrowser
from rules.engine.cards import names
from rules.engine.context import Context
from rules.engine.grammar import Chat
from rules.engine.hooks import ON_DEED
from rules.engine.parts import Rule
from rules.model.creatures import is_invisible
from rules.model.events import Act, Deed
from rules.model.lines import say
from rules.model.outcome import Answer, Button
from rules.model.scene import State, Token
from rules.sets.pf2e.awareness import Pending, learn
from rules.sets.pf2e.exposure import prospects


def give_away(context: Context, token: Token, deed: Deed) -> None:
    """A deed from before the latest Hide, as after an outage, does nothing."""
    if token.sneak and deed.sneak == token.sneak.id:
        _show_itself(context, token, deed.targets)


def make_noise(context: Context, token: Token) -> None:
    if token.sneak and not token.off_stage:
        for observer, is_heard in context.fresh_place(token).results(hears).items():
            if is_heard:
                learn(context, observer, token.id, State.HIDDEN, say("pf2e.how.heard"))


def _show_itself(context: Context, token: Token, targets: Container[str] = ()) -> None:
    context.remember(Pending(), token.id)
    if not is_invisible(token):
        context.stop_sneaking(token)
        return
    for observer, prospect in prospects(context, token).items():
        state = State.HIDDEN if observer in targets and not prospect.is_precise else prospect.best_state
        learn(context, observer, token.id, state, say("how.gave-itself-away"))


def _note_deed(context: Context, token: Token, deed: Deed) -> None:
    if token.sneak is None or not context.turn_for(token.id):
        return
    if deed.kind in (Act.OTHER, Act.SPELL):
        give_away(context, token, deed)
    elif deed.kind == Act.ITEM:
        # An ability in the chat may have been used, or only shown, and the GM may let a subtle one pass.
        button = Button(say("pf2e.button.acted", name=token.name), "acted", (token.id,))
        context.tell_gm(say("pf2e.card.item", name=token.name), button)


def _acted(context: Context, order: PlainOrder) -> Answer:
    for token in order.sneaks():
        _show_itself(context, token)
    return Answer()


def _speak(context: Context, order: PlainOrder) -> Answer:
    sneaks = order.sneaks()
    for token in sneaks:
        make_noise(context, token)
    return Answer(lines=[say("pf2e.answer.spoke", names=names(sneaks))])


RULE = Rule(
    Action("speak", _speak, chat=Chat()),
    Action("acted", _acted),
    ON_DEED.runs(_note_deed),
    IS_SPOKEN.changed_by(lambda is_spoken, deed: True),  # a subtle spell is reported as an item
    InBrowser(quiet_actions=["recall-knowledge", "delay"]),
)
