"""`/stealth clues`: the GM's list of a scene's clues and of who knows each, and a fresh start for them all."""

from collections.abc import Sequence

from rules.common.awaiting import AWAITING, Matter
from rules.common.clues.findings import tell_buttons
from rules.common.clues.looking import has_found
from rules.common.clues.placed import Placed, all_clues, hidden_clues
from rules.common.clues.points import middle_of
from rules.common.clues.records import Chances, FoundClues, SpentClues, ToldClues
from rules.common.clues.springing import arm_button
from rules.engine.actions import Action, Arguments, Order
from rules.engine.cards import names
from rules.engine.context import Context
from rules.engine.grammar import Chat, Words
from rules.engine.parts import Rule
from rules.engine.queries import Queries
from rules.geometry.measures import distance
from rules.model.lines import Line, say
from rules.model.outcome import Answer, Button
from rules.model.scene import Token

MOST_LISTED = 12


class _Clues(Arguments):
    reset: bool = False


def _list(context: Context, order: Order[_Clues]) -> Answer:
    if order.args.reset:
        return _reset(context)
    clues = all_clues(context)
    if not clues:
        return Answer(lines=[say("clues.answer.none")])
    chosen = [token for token in order.tokens if token.is_player_character]
    if order.tokens:
        clues.sort(key=lambda placed: _distance(context, order.tokens[0], placed))
    else:
        clues.sort(key=lambda placed: not _untold(context, placed))
    answer, hidden = Answer(), {placed.key for placed in hidden_clues(context)}
    for placed in clues[:MOST_LISTED]:
        facts = _facts(context, placed) if placed.key in hidden else [say("clues.fact.bared")]
        answer.lines.append(say("clues.answer.entry", thing=placed.label, facts=facts))
        answer.buttons += _buttons(context, placed, chosen) if placed.key in hidden else []
    if len(clues) > MOST_LISTED:
        answer.lines.append(say("clues.answer.more", count=len(clues) - MOST_LISTED))
    return answer


def _distance(scene: Queries, token: Token, placed: Placed) -> float:
    return distance(token.body, middle_of(scene, token.body, placed.thing).holding(token.body), scene.grid_space)


def _is_told(scene: Queries, token: Token, placed: Placed) -> bool:
    return placed.key in scene.recall(ToldClues, token.id).clues_told


def _untold(scene: Queries, placed: Placed) -> list[Token]:
    finders = (token for token in scene.tokens.values() if token.is_player_character or token.vigilance)
    return [token for token in finders if has_found(scene, token, placed) and not _is_told(scene, token, placed)]


def _facts(scene: Queries, placed: Placed) -> list[Line]:
    told = [token for token in scene.tokens.values() if _is_told(scene, token, placed)]
    knowers = {"clues.fact.told": told, "clues.fact.untold": _untold(scene, placed)}
    facts = [say(code, names=names(tokens)) for code, tokens in knowers.items() if tokens] or [
        say("clues.fact.unfound")
    ]
    for token in scene.tokens.values():
        if (total := scene.recall(Chances, token.id).clue_rolls.get(placed.key)) is not None:
            facts.append(say("clues.fact.rolled", name=token.name, total=total))
    if (by := scene.recall(SpentClues).traps_sprung.get(placed.key)) is not None:
        facts.append(say("clues.fact.sprung" if by else "clues.fact.disarmed"))
    return facts


def _buttons(scene: Queries, placed: Placed, chosen: Sequence[Token]) -> list[Button]:
    """The GM can tell the selected characters of any clue, whatever they have rolled."""
    hearers = [token for token in chosen if not _is_told(scene, token, placed)] if chosen else _untold(scene, placed)
    buttons = tell_buttons(placed, hearers) if hearers else []
    if placed.is_secret_door and not hearers:
        knowers = [token for token in scene.tokens.values() if _is_told(scene, token, placed)]
        buttons = tell_buttons(placed, knowers)[1:] if knowers else []
    if placed.clue.is_trap:
        buttons.append(arm_button(placed, on=placed.key in scene.recall(SpentClues).traps_sprung))
    return buttons


def _awaiting(matters: list[Matter], scene: Queries) -> list[Matter]:
    for placed in hidden_clues(scene):
        if finders := _untold(scene, placed):
            line = say("panel.awaiting.clue", names=names(finders), thing=placed.label)
            key = f"{placed.key}:{','.join(finder.id for finder in finders)}"
            matters.append(Matter(key, [line], tell_buttons(placed, finders)))
    return matters


def _reset(context: Context) -> Answer:
    for token in context.tokens:
        for record in (FoundClues(), ToldClues(), Chances()):
            context.remember(record, token)
    context.remember(SpentClues(doors_bared=context.recall(SpentClues).doors_bared))
    context.look_again()
    return Answer(lines=[say("clues.answer.reset")])


_CHAT = Chat(Words({"reset": {"reset": True}}), usage="[reset]")
RULE = Rule(
    Action("clues", _list, _Clues, chat=_CHAT, gm_only=True, needs_tokens=False), AWAITING.changed_by(_awaiting)
)
