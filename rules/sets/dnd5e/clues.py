"""In 5e a clue in view is found by a search that meets its DC. By the book, passive Perception finds it too."""

from collections.abc import Iterable, Iterator, Sequence

from rules.common.clues.findings import find_clue
from rules.common.clues.looking import in_view, left_to_find, left_to_notice
from rules.common.clues.placed import Placed
from rules.engine.context import Context
from rules.engine.hooks import ON_DEED, ON_OUTLOOK
from rules.engine.pair import Pair
from rules.engine.queries import Queries
from rules.geometry.parts import Brightness
from rules.model.events import Deed
from rules.model.scene import Token
from rules.sets.dnd5e.contact import perceive
from rules.sets.dnd5e.contest import perception, total
from rules.sets.dnd5e.searching import SEARCH


def noticed(scene: Queries, token: Token, clues: Iterable[Placed]) -> Iterator[Placed]:
    """Those in view whose DC the token's passive Perception meets."""
    for placed, views in in_view(scene, token, clues):
        if _meets_dc(placed, views):
            yield placed


def _meets_dc(placed: Placed, views: Iterable[Pair]) -> bool:
    for pair in views:
        contact = perceive(pair)
        if not placed.creature:  # a place makes no sound, and has no scent
            contact = contact._replace(hears=False, special=())
        if total(perception(pair, contact)) >= placed.dc:
            return True
        if contact.light is Brightness.BRIGHT:  # no other part of it is easier to see
            return False
    return False


def _look_about(context: Context, tokens: Sequence[Token]) -> None:
    for token in tokens:
        for placed in noticed(context, token, left_to_notice(context, token)):
            find_clue(context, token, placed)


def _note_search(context: Context, token: Token, deed: Deed) -> None:
    if deed.kind == SEARCH and (roll := deed.total) is not None and context.clued:
        # So that the roll also counts for a clue on a sneak that it has just found.
        context.when_judged(lambda: _search(context, context.tokens[token.id], roll))


def _search(context: Context, token: Token, roll: int) -> None:
    for placed, views in in_view(context, token, (each for each in left_to_find(context, token) if roll >= each.dc)):
        if any(views):
            find_clue(context, token, placed)


BY_SEARCH = ON_DEED.runs(_note_search)
IN_PASSING = ON_OUTLOOK.runs(_look_about)
