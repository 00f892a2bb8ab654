"""Passive Perception finds a clue only under Vigilance. Where the focus does not seem to fit, the GM is asked."""

from collections.abc import Sequence
from dataclasses import replace

from rules.common.clues.findings import find_clue, tell_buttons
from rules.common.clues.looking import left_to_notice
from rules.common.clues.placed import Placed
from rules.common.clues.records import Chances
from rules.engine.context import Context
from rules.engine.hooks import ON_OUTLOOK
from rules.model.lines import say
from rules.model.scene import Token
from rules.sets.dnd5e.clues import noticed
from rules.sets.homebrew.vigilance import fits, focus_word


def _look_about(context: Context, tokens: Sequence[Token]) -> None:
    for token in tokens:
        if token.vigilance:
            _keep_watch(context, token, token.vigilance.focus)


def _keep_watch(context: Context, token: Token, focus: str) -> None:
    asked = context.recall(Chances, token.id).clues_asked
    clues = [each for each in left_to_notice(context, token) if each.key not in asked or fits(focus, each.clue.focus)]
    for placed in noticed(context, token, clues):
        if fits(focus, placed.clue.focus):
            find_clue(context, token, placed)
        else:
            _ask_gm(context, token, focus, placed)


def _ask_gm(context: Context, token: Token, focus: str, placed: Placed) -> None:
    chances = context.recall(Chances, token.id)
    context.remember(replace(chances, clues_asked=chances.clues_asked | {placed.key}), token.id)
    focuses = {"focus": focus_word(focus), "wanted": focus_word(placed.clue.focus)}
    line = say("clues.card.focus", name=token.name, thing=placed.label, **focuses)
    context.tell_gm(line, *tell_buttons(placed, [token]))


RULE = ON_OUTLOOK.runs(_look_about)
