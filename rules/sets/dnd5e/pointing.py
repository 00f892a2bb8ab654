"""Pointing out what was found. Allies who see or hear the pointer get a marker; an enemy's stays until it moves."""

from rules.common.clues.telling import marked_by, share_marks
from rules.engine.actions import Action, PlainOrder, Refusal
from rules.engine.cards import as_known
from rules.engine.context import Context
from rules.engine.grammar import Chat
from rules.engine.queries import Queries
from rules.model.creatures import is_awake
from rules.model.lines import say
from rules.model.outcome import Answer
from rules.model.scene import Token


def _point(context: Context, order: PlainOrder) -> Answer:
    chosen = {target.id for target in order.targets}
    answer = Answer()
    for pointer in order.tokens:
        found = context.sneaks_located_by(pointer)
        # Targets that it has not found are passed over without a word, which would give them away.
        shared = [pair for pair in found if pair[0].id in chosen] or found
        marked = marked_by(context, pointer)
        if not (shared or marked):
            continue
        allies = _listeners(context, pointer)
        if not allies:
            answer.lines.append(say("answer.point-unheard", name=pointer.name))
            continue
        for ally in allies:
            if ally.is_player_character and any(_is_news(context, ally, target) for target, _ in shared):
                context.tell_players(ally, say("card.pointed", name=pointer.name, ally=ally.name))
            for target, _ in shared:
                context.point_out(ally.id, target.id)
        share_marks(context, pointer, allies)
        found_names = [as_known(target, state) for target, state in shared] + marked
        answer.lines.append(say("answer.pointed", name=pointer.name, found=found_names))
    if not answer.lines:
        raise Refusal("refusal.nothing-to-point-at")
    return answer


def _listeners(scene: Queries, pointer: Token) -> list[Token]:
    return [ally for ally in scene.allies(pointer) if is_awake(ally) and scene.state_of(ally, pointer).is_located]


def _is_news(scene: Queries, ally: Token, target: Token) -> bool:
    return ally.id not in target.pins and not scene.state_of(ally, target).is_located


RULE = Action("point", _point, chat=Chat())
