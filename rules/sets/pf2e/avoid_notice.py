"""Avoid Notice: outside an encounter a sneak needs no roll, and is unnoticed until initiative."""

from rules.common.ambient import warn_if_unlit
from rules.engine.actions import Action
from rules.engine.browser import InBrowser
from rules.engine.context import Context
from rules.engine.grammar import SWITCH, Chat
from rules.engine.parts import Rule
from rules.model.lines import say
from rules.model.outcome import Button
from rules.model.scene import Token


def tell_of_avoiding_notice(context: Context, token: Token) -> None:
    context.tell_gm(say("pf2e.card.avoiding", name=token.name))
    if token.is_player_character:
        button = Button(say("pf2e.button.perception"), "perception", (token.id,), {"on": True})
        context.tell_players(token, say("pf2e.card.will-roll-stealth", name=token.name), button)
    warn_if_unlit(context)


RULE = Rule(
    # A sneak's choice of Perception for initiative.
    Action("perception", None, chat=Chat(SWITCH, usage="[on|off]")),
    InBrowser(
        sneak_signs=["avoid-notice", "follows-stealth", "stealth-initiative", "invisible-npc"],
        sneak_signs_entering_combat=["invisible-npc"],
        sneak_signs_leaving_combat=["avoid-notice", "follows-stealth"],
    ),
)
