"""Pointing a found enemy out to allies."""

from rules.actions.asking import as_known
from rules.creatures import is_awake
from rules.model.lines import say
from rules.model.outcome import Answer
from rules.model.scene import Token
from rules.ruleset import Order, Refusal
from rules.table import Table
from rules.watch import located_by, state_of


def point(table: Table, order: Order) -> Answer:
    """Allies who see or hear the pointer get a marker, which stays until the enemy moves."""
    chosen = {target.id for target in order.targets}
    answer = Answer()
    for pointer in order.tokens:
        found = [pair for pair in located_by(table, pointer) if pair[0].sneak and not pair[0].is_ally_of(pointer)]
        # Targets that it has not found are passed over without a word, which would give them away.
        shared = [pair for pair in found if pair[0].id in chosen] or found
        if not shared:
            continue
        allies = _listeners(table, pointer)
        if not allies:
            answer.lines.append(say("answer.point-unheard", name=pointer.name))
            continue
        for ally in allies:
            if ally.is_player_character and any(_is_news(table, ally, target) for target, _ in shared):
                table.journal.tell_players(ally.id, say("card.pointed", name=pointer.name, ally=ally.name))
        for target, _ in shared:
            table.hiding(target.id).pointed_out_to.update(ally.id for ally in allies)
            table.stale.add(target.id)
        found_names = [as_known(target, state) for target, state in shared]
        answer.lines.append(say("answer.pointed", name=pointer.name, found=found_names))
    if not answer.lines:
        raise Refusal("refusal.nothing-to-point-at")
    return answer


def _listeners(table: Table, pointer: Token) -> list[Token]:
    return [
        ally
        for ally in table.on_stage()
        if ally is not pointer
        and ally.is_ally_of(pointer)
        and is_awake(ally)
        and state_of(table, ally, pointer).is_located
    ]


def _is_news(table: Table, ally: Token, target: Token) -> bool:
    return ally.id not in target.pins and not state_of(table, ally, target).is_located
