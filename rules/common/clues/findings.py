"""A character finds a clue. Only the GM hears of it, with a button that tells the player."""

from collections.abc import Sequence

from rules.common.clues.placed import Placed
from rules.common.clues.records import FoundClues
from rules.engine.cards import MOST_FINDINGS, names
from rules.engine.context import Context
from rules.engine.hooks import AFTER_CARDS
from rules.model.lines import say
from rules.model.outcome import Button
from rules.model.scene import Token


class _Found(dict[str, tuple[Placed, list[Token]]]):
    """In this event, and by whom. A party that comes upon a clue together makes one line."""


def find_clue(context: Context, token: Token, placed: Placed) -> None:
    note_as_found(context, token, placed.key)
    context.note(_Found).setdefault(placed.key, (placed, []))[1].append(token)


def note_as_found(context: Context, token: Token, key: str) -> None:
    context.remember(FoundClues(context.recall(FoundClues, token.id).clues | {key}), token.id)


def has_just_found(context: Context, token: Token, placed: Placed) -> bool:
    _, finders = context.note(_Found).get(placed.key, (placed, []))
    return any(finder.id == token.id for finder in finders)


def tell_buttons(placed: Placed, tokens: Sequence[Token]) -> list[Button]:
    ids, which = tuple(token.id for token in tokens), {"clue": placed.key}
    tell = say("button.clue", name=names(tokens), thing=placed.label)
    if not placed.is_secret_door:
        return [Button(tell, "clue", ids, which)]
    return [Button(tell, "mark-door", ids, which), Button(say("clues.button.bare"), "clue", ids, which)]


def _tell_gm(context: Context) -> None:
    if not context.clued:
        return
    found = [*context.note(_Found).values()]
    for placed, finders in found[:MOST_FINDINGS]:
        if len(finders) == 1:
            code = "card.clue" if placed.clue.text else "clues.card.found"
        else:
            code = "clues.card.several-text" if placed.clue.text else "clues.card.several"
        line = say(code, name=names(finders), thing=placed.label, text=placed.clue.text)
        context.tell_gm(line, *tell_buttons(placed, finders))
    if len(found) > MOST_FINDINGS:
        more = say("clues.card.more", count=len(found) - MOST_FINDINGS)
        context.tell_gm(more, Button(say("clues.button.list"), "clues"))


RULE = AFTER_CARDS.runs(_tell_gm)
