"""Clues and hazards are found by Seek, or by one secret roll on coming near: with Search, or for a simple trap."""

from collections.abc import Sequence
from dataclasses import replace

from rules.common.clues.findings import find_clue
from rules.common.clues.looking import in_view, left_to_find, left_to_notice
from rules.common.clues.placed import Placed
from rules.common.clues.records import Chances
from rules.common.clues.springing import settle_entry
from rules.engine.browser import InBrowser
from rules.engine.context import Context
from rules.engine.hooks import ON_DEED, ON_OUTLOOK
from rules.engine.parts import Question, Rule
from rules.engine.queries import Queries
from rules.model.events import Deed
from rules.model.outcome import Check, Roll
from rules.model.scene import Clue, Json, Token
from rules.sets.pf2e.cover import with_cover
from rules.sets.pf2e.degrees import Degree, degree_of
from rules.sets.pf2e.seeking import SEARCH, area_sought, has_the_rank

NOTICE = "notice"  # the deed of a roll in passing, whose target is the clue's key
NOTICE_FEET = 30

# Whether a character gets a roll on coming near a clue.
GETS_A_ROLL = Question[bool, [Token, Clue]]()
# A circumstance bonus against one clue.
CLUE_BONUS = Question[int, [Token, Clue]]()


def _gets_a_roll(scene: Queries, token: Token, clue: Clue) -> bool:
    usual = token.stats.is_searching or (clue.is_trap and not clue.rank)
    return has_the_rank(token, clue.rank) and scene.rules.answer(GETS_A_ROLL, usual, token, clue)


def _look_about(context: Context, tokens: Sequence[Token]) -> None:
    for token in tokens:
        rolled = context.recall(Chances, token.id).clue_rolls
        due = [
            it
            for it in left_to_notice(context, token)
            if it.key not in rolled and _gets_a_roll(context, token, it.clue)
        ]
        for placed, views in in_view(context, token, due, feet=NOTICE_FEET):
            if not any(views):
                continue
            if placed.clue.dc is None:
                find_clue(context, token, placed)
            else:
                _ask_for_roll(context, token, placed)


def _ask_for_roll(context: Context, token: Token, placed: Placed) -> None:
    _note_roll(context, token, placed.key, None)
    deed: dict[str, Json] = {"kind": NOTICE, "targets": [placed.key], "variant": placed.kind}
    context.request(Roll(token.id, Check.PERCEPTION, secret=True, deed=deed))


def _note_roll(context: Context, token: Token, key: str, total: int | None) -> None:
    chances = context.recall(Chances, token.id)
    context.remember(replace(chances, clue_rolls={**chances.clue_rolls, key: total}), token.id)


def _note_deed(context: Context, token: Token, deed: Deed) -> None:
    if deed.total is None:
        return
    if deed.kind == NOTICE:
        _settle_roll(context, token, deed)
    elif deed.kind == SEARCH and context.clued:
        # So that the roll also counts for a clue on a sneak that it has just found.
        context.when_judged(lambda: _seek(context, context.tokens[token.id], deed))


def _settle_roll(context: Context, token: Token, deed: Deed) -> None:
    """It counts for where the character stood when it was asked for. A miss makes no card."""
    for key in deed.targets:
        if context.recall(Chances, token.id).awaits_roll(key):
            _note_roll(context, token, key, deed.total)
            for placed in left_to_find(context, token):
                if placed.key == key and _succeeds(context, token, placed, deed):
                    find_clue(context, token, placed)
            settle_entry(context, token, key)


def _seek(context: Context, seeker: Token, deed: Deed) -> None:
    met = [it for it in left_to_find(context, seeker) if _succeeds(context, seeker, it, deed)]
    for placed, views in in_view(context, seeker, met, *area_sought(context, seeker, deed)):
        if any(views):
            find_clue(context, seeker, placed)


def _succeeds(scene: Queries, token: Token, placed: Placed, deed: Deed) -> bool:
    total = with_cover(deed.total or 0, deed.circumstance, scene.rules.answer(CLUE_BONUS, 0, token, placed.clue))
    is_met = placed.clue.dc is None or degree_of(total, deed.die, placed.dc) >= Degree.SUCCESS
    return is_met and has_the_rank(token, placed.clue.rank)


RULE = Rule(ON_OUTLOOK.runs(_look_about), ON_DEED.runs(_note_deed), InBrowser(clues_have_ranks=True))
