"""Initiative with hidden enemies: each sneak's roll against each Perception DC, and who wins.

Whenever any roll comes, changes or goes, all of them are gone through again, so their order cannot matter.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from zlib import crc32

from rules.common.senses.sense import Acuity
from rules.engine.browser import InBrowser
from rules.engine.context import Context
from rules.engine.hooks import BEFORE_JUDGING, ON_SETTLED, ON_TOKEN_CHANGE, UPKEEP
from rules.engine.parts import Rule
from rules.engine.queries import Queries
from rules.model.creatures import is_awake, is_dead
from rules.model.memory import Lifetime, Record
from rules.model.scene import Initiative, State, Token
from rules.sets.pf2e.awareness import (
    STEALTH,
    Counted,
    InitiativeResult,
    Opened,
    Totals,
    note_features,
    result_of,
    supersede_initiative,
)
from rules.sets.pf2e.cover import with_cover
from rules.sets.pf2e.degrees import Degree, degree_of
from rules.sets.pf2e.exposure import Prospect, prospects
from rules.sets.pf2e.minions import sneaking_minions
from rules.sets.pf2e.passing import may_still_pass, standing_results
from rules.sets.pf2e.turns import ON_TURN_END, Turn, TurnEnd


@dataclass(frozen=True)
class RollsSeen(Record, lifetime=Lifetime.SCENE, bookkeeping=True):
    initiative: str | None = None  # a digest of the rolls that have been dealt with


def tracker_value(scene: Queries, token: Token) -> int:
    """A rolled token's initiative, with the cover bonus that holds against every enemy."""
    assert token.initiative is not None
    result = result_of(scene, token.id)
    if result is None or result.is_superseded or token.initiative.statistic != STEALTH:
        return token.initiative.total
    totals = scene.recall(Totals, token.id).totals
    enemies = [other.id for other in scene.on_stage() if other.is_enemy_of(token) and not is_dead(other)]
    present = [enemy for enemy in enemies if enemy in scene.combatants] or enemies
    return min((totals[enemy] for enemy in present if enemy in totals), default=token.initiative.total)


def _resolve(context: Context) -> None:
    if _has_just_ended(context):
        # Its rolls reach us as cleared a moment later, and must not count meanwhile.
        for token in [token for token in context.tokens.values() if token.initiative]:
            context.edit(replace(token, initiative=None))
    if context.recall(RollsSeen).initiative == _digest(context):
        return
    listed = _due_to_roll(context)
    # Before the encounter begins, nothing shows until the last roll is in.
    is_rolling = context.combat is None and any(
        token.id in listed and token.initiative is None and not is_dead(token) for token in context.on_stage()
    )
    for token in context.sneaks():
        _drop_outdated(context, token)
        if token.initiative and not (is_rolling and token.id in listed):
            _compare(context, token, token.initiative)
    if not is_rolling or any(token.id not in listed for token, _ in standing_results(context)):
        _name_winners(context)
    context.remember(RollsSeen(_digest(context)))
    _withhold_from_winners(context)


def _due_to_roll(scene: Queries) -> frozenset[str]:
    return scene.combatants.union(token.id for token in sneaking_minions(scene))


def _has_just_ended(scene: Queries) -> bool:
    return scene.scene.combat is None and (scene.has_combat_just_ended or bool(scene.recall(Turn).turn))


def _digest(scene: Queries) -> str | None:
    sneaks = {token.id: result_of(scene, token.id) is not None for token in scene.sneaks()}
    rolls = sorted(
        (token.id, _name_of(token.initiative), token.sneak and token.sneak.id, sneaks.get(token.id))
        for token in scene.on_stage()
        if token.initiative or sneaks.get(token.id)
    )
    return f"{crc32(repr((rolls, sorted(_due_to_roll(scene)), scene.combat is None)).encode()):08x}" if rolls else None


def _name_of(roll: Initiative | None) -> str:
    return f"{roll.statistic} {roll.total} {roll.die} {roll.circumstance}" if roll else ""


def _drop_outdated(context: Context, token: Token) -> None:
    result, known = result_of(context, token.id), context.knowledge(token.id)
    if result is None:
        return
    is_over = token.initiative is None and not context.turn_for(token.id)
    if is_over and (result.needs_cover or _has_just_ended(context)):
        # The encounter has ended. What was learnt in it stays known.
        supersede_initiative(context, token)
    elif result.is_superseded or result.roll == _name_of(token.initiative):
        return
    else:
        context.forget(result.grades.keys() - known.found - known.spotted, token.id)
    context.remember(Opened(), token.id)
    context.remember(Totals(), token.id)
    context.remember(Counted(), token.id)


def _compare(context: Context, token: Token, roll: Initiative) -> None:
    result = result_of(context, token.id)
    result = result or InitiativeResult(_name_of(roll), context.combat.round if context.combat else 0)
    if result.is_superseded:
        return
    known, totals = context.knowledge(token.id), dict(context.recall(Totals, token.id).totals)
    grades, compared, is_reported = dict(result.grades), set(result.compared), result.is_reported
    counted = {}
    for observer_id, prospect in prospects(context, token).items():
        observer = context.tokens[observer_id]
        if observer_id in compared:
            continue
        if observer.initiative:
            compared.add(observer_id)
            is_reported &= not observer.is_enemy_of(token)
        if observer_id in grades:
            continue
        total = with_cover(roll.total, roll.circumstance, prospect.bonus)
        if roll.statistic == STEALTH:
            totals[observer_id], counted[observer_id] = total, prospect.features
        grade = _grade(prospect, roll, total, needs_cover=context.rulings.cover_at_initiative)
        if grade is not State.UNNOTICED:
            grades[observer_id], is_reported = grade, False
        if grade.is_located and observer_id not in known.found and observer_id not in known.spotted:
            # The table of who is what to whom tells the GM, and a new roll takes it back.
            context.note_finding(observer_id, token.id, None)
    result = replace(result, grades=grades, compared=frozenset(compared), is_reported=is_reported)
    context.remember(Opened(result), token.id)
    context.remember(Totals(totals), token.id)
    note_features(context, token.id, counted)


def _grade(prospect: Prospect, roll: Initiative, total: int, *, needs_cover: bool) -> State:
    if prospect.acuity is Acuity.NONE or roll.statistic != STEALTH:
        return prospect.best_state
    degree = degree_of(total, roll.die, prospect.dc)
    if total >= prospect.dc or degree >= Degree.SUCCESS:
        return State.OBSERVED if needs_cover and prospect.is_exposed else State.UNNOTICED
    if degree is Degree.FAILURE and prospect.is_precise and not prospect.is_exposed:
        return State.HIDDEN
    return prospect.best_state


def _name_winners(context: Context) -> None:
    """An observer wins when it acts before all its sneaking enemies, and all of them met its DC."""
    standing = {token.id: result for token, result in standing_results(context)}
    if not standing:
        return
    tokens, listed = list(context.on_stage()), _due_to_roll(context)
    # On equal initiative the NPC acts first.
    order = {
        each.id: (tracker_value(context, each), not each.is_player_character) for each in tokens if each.initiative
    }
    order |= {
        minion: order[master] for minion, master in context.masters.items() if minion in order and master in order
    }
    winners = {sneak: set(result.winners) for sneak, result in standing.items()}
    for observer in tokens:
        enemies = [other for other in tokens if other.is_enemy_of(observer)]
        if context.combat and _has_moved_on(enemies, standing):
            continue
        sneaks = [enemy for enemy in enemies if enemy.sneak and (enemy.initiative or enemy.id in listed)]
        if context.turn_for(observer.id):
            # A secret roll counts once its token joins, and a joiner changes nothing until it has rolled.
            sneaks = [sneak for sneak in sneaks if sneak.id in listed]
            if any(sneak.initiative is None for sneak in sneaks):
                continue
        wins = (
            observer.id in order
            and is_awake(observer)
            and all(
                sneak.id in standing
                and observer.id not in standing[sneak.id].grades
                and order[observer.id] > order[sneak.id]
                for sneak in sneaks
            )
        )
        for named in (winners[sneak.id] for sneak in sneaks if sneak.id in standing):
            if wins:
                named.add(observer.id)
            else:
                named.discard(observer.id)
    for sneak, result in standing.items():
        if winners[sneak] != result.winners:
            context.remember(Opened(replace(result, winners=frozenset(winners[sneak]), is_reported=False)), sneak)


def _has_moved_on(enemies: Sequence[Token], standing: Mapping[str, InitiativeResult]) -> bool:
    """Once one of those who rolled Stealth has struck or hidden anew, the moment of initiative is past."""
    return any(
        enemy.initiative and enemy.initiative.statistic == STEALTH for enemy in enemies if enemy.id not in standing
    )


def _withhold_from_winners(context: Context) -> None:
    """A row in the tracker would tell the players of a group that may yet pass them by."""
    is_withheld = context.scene.combat is not None and may_still_pass(context)
    for token in context.sneaks():
        if (result := result_of(context, token.id)) and result.is_withheld != is_withheld:
            context.remember(Opened(replace(result, is_withheld=is_withheld)), token.id)


def _note_new_roll(context: Context, before: Token, after: Token) -> None:
    """What a roll showed is not remembered once another has taken its place."""
    if before.initiative != after.initiative and after.sneak:
        context.leave_no_trace(after.id)


def _end_turn(context: Context, token: Token, ended: TurnEnd) -> None:
    result = result_of(context, token.id)
    if result is None:
        return
    if ended.turn:
        # A turn has been played on what the winners know, so no roll that comes later takes it away.
        for winner in sorted(result.winners & context.combatants):
            context.meet(winner, token.id)
    # The round counts too, since a whole turn can pass while the service is down.
    if ended.is_own or ended.round > result.round + 1:
        context.remember(Opened(replace(result, needs_cover=True)), token.id)


RULE = Rule(
    BEFORE_JUDGING.runs(_resolve),
    # A deleted token changes the rolls too.
    UPKEEP.runs(_resolve),
    ON_SETTLED.runs(_withhold_from_winners),
    ON_TOKEN_CHANGE.runs(_note_new_roll),
    ON_TURN_END.runs(_end_turn),
    InBrowser(reads_initiative=True, sneaking_initiative=STEALTH, initiative_fixed_once_begun=True),
)
