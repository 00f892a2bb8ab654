"""The GM tells a player of a clue, which that character's map then marks, and which it can point out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rules.common.clues.findings import note_as_found
from rules.common.clues.placed import Placed, WhichClue, clue_named, hidden_clues
from rules.common.clues.points import middle_of
from rules.common.clues.records import SpentClues, ToldClues
from rules.engine.actions import Action, Order
from rules.engine.context import Context
from rules.engine.hooks import MARKS
from rules.engine.parts import Rule
from rules.engine.queries import Queries
from rules.geometry.parts import Wall
from rules.model.lines import Line, say
from rules.model.memory import Spot
from rules.model.outcome import Answer, Mark, RevealDoor
from rules.model.scene import Token


def _reveal(context: Context, order: Order[WhichClue]) -> Answer:
    """A secret door also becomes an ordinary one, for everyone."""
    placed = clue_named(context, order.args.clue)
    if isinstance(placed.thing, Wall) and placed.is_secret_door:
        spent = context.recall(SpentClues)
        context.remember(replace(spent, doors_bared=spent.doors_bared | {placed.key}))
        context.request(RevealDoor(placed.thing.id))
        for token in order.tokens:
            if placed.key not in context.recall(ToldClues, token.id).clues_told:
                _tell(context, token, placed, is_marked=placed.clue.is_trap)
        return Answer()
    return _tell_alone(context, order)


def _tell_alone(context: Context, order: Order[WhichClue]) -> Answer:
    placed = clue_named(context, order.args.clue)
    # A creature is on the map already, and walks away from any mark.
    is_marked = placed.creature is None or placed.creature.stats.is_object
    for token in order.tokens:
        _tell(context, token, placed, is_marked=is_marked)
    return Answer()


def _tell(context: Context, token: Token, placed: Placed, *, is_marked: bool) -> None:
    _note_as_told(context, token, placed.key, middle_of(context, token.body, placed.thing) if is_marked else None)
    context.tell_keeper(token, say("card.clue-revealed", name=token.name, text=placed.clue.text or _word_for(placed)))


def _note_as_told(context: Context, token: Token, key: str, mark: Spot | None) -> None:
    note_as_found(context, token, key)
    context.remember(ToldClues({**context.recall(ToldClues, token.id).clues_told, key: mark}), token.id)


def _word_for(placed: Placed) -> Line:
    """All that a player learns of a clue without its text. A region's or a token's name is the GM's."""
    return say(f"clues.kind.{placed.kind}")


def _marked(scene: Queries, token: Token) -> Iterator[tuple[Placed, Spot]]:
    told = scene.recall(ToldClues, token.id).clues_told
    for placed in hidden_clues(scene) if told and not token.is_vision_off else ():
        if spot := told.get(placed.key):
            yield placed, spot


def _with_clues(marks: Sequence[Mark], scene: Queries, token: Token) -> Sequence[Mark]:
    return (*marks, *(Mark(placed.kind, spot) for placed, spot in _marked(scene, token)))


def marked_by(scene: Queries, token: Token) -> list[str | Line]:
    """What its map marks, in words for its player. A finding that is not yet told must not be pointed out."""
    return _words_for(placed for placed, _ in _marked(scene, token))


def _words_for(clues: Iterable[Placed]) -> list[str | Line]:
    return [_word_for(placed) for placed in {placed.kind: placed for placed in clues}.values()]


def share_marks(context: Context, pointer: Token, allies: Iterable[Token]) -> None:
    """They get the places. A clue's text is for the pointer's player to pass on."""
    marked = list(_marked(context, pointer))
    for ally in (ally for ally in allies if ally.shows_its_player):
        told = context.recall(ToldClues, ally.id).clues_told
        news = [(placed, spot) for placed, spot in marked if not told.get(placed.key)]
        for placed, spot in news:
            _note_as_told(context, ally, placed.key, spot)
        if news:
            things = _words_for(placed for placed, _ in news)
            context.tell_players(ally, say("clues.card.pointed", name=pointer.name, ally=ally.name, things=things))


RULE = Rule(
    Action("clue", _reveal, WhichClue, gm_only=True),
    Action("mark-door", _tell_alone, WhichClue, gm_only=True),
    MARKS.changed_by(_with_clues),
)
