"""Initiative with hidden enemies: each sneak's roll against each Perception DC, and who wins.

Whenever any roll comes, changes or goes, all of them are gone through again, so their order cannot matter.
"""

from collections.abc import Sequence
from dataclasses import replace
from zlib import crc32

from rules.creatures import is_awake, is_dead
from rules.model.memory import Opening
from rules.model.scene import Initiative, State, Token
from rules.pf2e.awareness import Standoff, others, standoffs, supersede_initiative
from rules.pf2e.cover import with_cover
from rules.pf2e.degrees import Degree, degree_of
from rules.pf2e.senses import Acuity
from rules.surroundings import Surroundings
from rules.table import Table
from rules.watch import note_finding

STEALTH = "stealth"


def combatants(table: Table) -> set[str]:
    """The tokens in the tracker, whether or not the encounter has begun."""
    return {combatant.token for combatant in table.scene.combat.combatants} if table.scene.combat else set()


def openings(table: Table) -> list[tuple[Token, Opening]]:
    """The sneaks whose initiative roll still stands."""
    rolled = ((token, table.hiding(token.id).opening) for token in table.sneaks())
    return [(token, opening) for token, opening in rolled if opening and not opening.is_superseded]


def resolve(table: Table) -> None:
    if _has_just_ended(table):
        # Its rolls reach us as cleared a moment later, and must not count meanwhile.
        for token in list(table.tokens.values()):
            table.edit(replace(token, initiative=None))
    if table.scene_memory.initiative == _digest(table):
        return
    listed = combatants(table)
    # Before the encounter begins, nothing shows until the last roll is in.
    is_rolling = table.combat is None and any(
        token.id in listed and token.initiative is None and not is_dead(token) for token in table.on_stage()
    )
    for token in table.sneaks():
        _drop_outdated(table, token)
        if token.initiative and not (is_rolling and token.id in listed):
            _compare(table, token, token.initiative)
    if not is_rolling or any(token.id not in listed for token, _ in openings(table)):
        _name_winners(table, listed)
    table.scene_memory.initiative = _digest(table)
    withhold_from_winners(table)
    table.doubt_all()


def _has_just_ended(table: Table) -> bool:
    return table.scene.combat is None and bool(table.scene_memory.combat or table.scene_memory.turn)


def keep_what_winners_know(table: Table, token: Token) -> None:
    """A turn has been played on that knowledge, so no roll that comes later takes it away."""
    hiding = table.memory(token.id).hiding
    if hiding and hiding.opening:
        for winner in sorted(hiding.opening.winners & combatants(table)):
            hiding.met.setdefault(winner, None)


def withhold_from_winners(table: Table) -> None:
    """A row in the tracker would tell the players of a group that may yet pass them by."""
    is_withheld = table.scene.combat is not None and may_still_pass(table)
    for token in table.sneaks():
        opening = table.hiding(token.id).opening
        if opening and opening.is_withheld != is_withheld:
            opening.is_withheld = is_withheld
            table.stale.add(token.id)


def _digest(table: Table) -> str | None:
    sneaks = {token.id: table.hiding(token.id).opening is not None for token in table.sneaks()}
    rolls = sorted(
        (token.id, _name_of(token.initiative), token.sneak and token.sneak.id, sneaks.get(token.id))
        for token in table.on_stage()
        if token.initiative or sneaks.get(token.id)
    )
    facts = rolls, sorted(combatants(table)), table.combat is None
    return f"{crc32(repr(facts).encode()):08x}" if rolls else None


def _name_of(roll: Initiative | None) -> str:
    return f"{roll.statistic} {roll.total} {roll.die} {roll.circumstance}" if roll else ""


def _drop_outdated(table: Table, token: Token) -> None:
    hiding, memory = table.hiding(token.id), table.memory(token.id)
    opening = hiding.opening
    if opening is None:
        return
    is_over = token.initiative is None and not table.turn_for(token.id)
    if is_over and (opening.needs_cover or _has_just_ended(table)):
        # The encounter has ended. What was learnt in it stays known.
        supersede_initiative(table, token)
    elif opening.is_superseded or opening.roll == _name_of(token.initiative):
        return
    else:
        for observer in opening.grades.keys() - hiding.found - hiding.spotted:
            hiding.met.pop(observer, None)
            memory.perceived_by.pop(observer, None)
    hiding.opening, hiding.totals = None, {}


def _compare(table: Table, token: Token, roll: Initiative) -> None:
    hiding = table.hiding(token.id)
    if hiding.opening is None:
        hiding.opening = Opening(_name_of(roll), table.combat.round if table.combat else 0)
    opening = hiding.opening
    if opening.is_superseded:
        return
    for standoff in standoffs(table, token):
        observer = standoff.observer
        if observer.id in opening.compared:
            continue
        if observer.initiative:
            opening.compared.add(observer.id)
            opening.is_reported &= not observer.is_enemy_of(token)
        if observer.id in opening.grades:
            continue
        total = with_cover(roll.total, roll.circumstance, standoff.cover.bonus)
        if roll.statistic == STEALTH:
            hiding.totals[observer.id] = total
        grade = _grade(standoff, roll, total)
        if grade is not State.UNNOTICED:
            opening.grades[observer.id] = grade
            opening.is_reported = False
        if grade.is_located and observer.id not in hiding.found | hiding.spotted:
            # The table of who is what to whom tells the GM, and a new roll takes it back.
            note_finding(table, observer.id, token.id, None)


def _grade(standoff: Standoff, roll: Initiative, total: int) -> State:
    contact = standoff.contact
    if contact.acuity is Acuity.NONE or roll.statistic != STEALTH:
        return contact.state
    degree = degree_of(total, roll.die, standoff.dc)
    if total >= standoff.dc or degree >= Degree.SUCCESS:
        is_given_away = standoff.place.table.options.cover_at_initiative and standoff.is_exposed
        return State.OBSERVED if is_given_away else State.UNNOTICED
    if degree is Degree.FAILURE and contact.is_precise and not standoff.is_exposed:
        return State.HIDDEN
    return contact.state


def tracker_value(table: Table, token: Token) -> int:
    """A rolled token's initiative, with the cover bonus that holds against every enemy."""
    assert token.initiative is not None
    totals = table.hiding(token.id).totals if token.sneak and token.initiative.statistic == STEALTH else {}
    opening = table.hiding(token.id).opening if token.sneak else None
    if opening is None or opening.is_superseded:
        return token.initiative.total
    listed = combatants(table)
    enemies = [other.id for other in others(table, token) if other.is_enemy_of(token) and not is_dead(other)]
    present = [enemy for enemy in enemies if enemy in listed] or enemies
    return min((totals[enemy] for enemy in present if enemy in totals), default=token.initiative.total)


def _name_winners(table: Table, listed: set[str]) -> None:
    standing = {token.id: opening for token, opening in openings(table)}
    values = {token.id: tracker_value(table, token) for token in table.on_stage() if token.initiative}
    for observer in table.on_stage():
        enemies = [other for other in table.on_stage() if other.is_enemy_of(observer)]
        if table.combat and _has_moved_on(enemies, standing):
            continue
        sneaks = [enemy for enemy in enemies if enemy.sneak and (enemy.initiative or enemy.id in listed)]
        if table.turn_for(observer.id):
            # A secret roll counts once its token joins, and a joiner changes nothing until it has rolled.
            sneaks = [sneak for sneak in sneaks if sneak.id in listed]
            if any(sneak.initiative is None for sneak in sneaks):
                continue
        wins = (
            observer.id in values
            and is_awake(observer)
            and all(
                sneak.id in standing
                and observer.id not in standing[sneak.id].grades
                and _order(observer, values) > _order(sneak, values)
                for sneak in sneaks
            )
        )
        for opening in (standing[sneak.id] for sneak in sneaks if sneak.id in standing):
            if wins != (observer.id in opening.winners):
                opening.winners ^= {observer.id}
                opening.is_reported = False


def _has_moved_on(enemies: Sequence[Token], standing: dict[str, Opening]) -> bool:
    """Once one of those who rolled Stealth has struck or hidden anew, the moment of initiative is past."""
    return any(
        enemy.initiative and enemy.initiative.statistic == STEALTH for enemy in enemies if enemy.id not in standing
    )


def _order(token: Token, values: dict[str, int]) -> tuple[int, bool]:
    return values[token.id], not token.is_player_character


def both_sides_sneak(table: Table, tokens: Sequence[Token]) -> bool:
    """A group with a member in plain view is not sneaking, whatever the rest of it does."""
    sneaks = [token for token in tokens if token.sneak]
    return any(one.is_enemy_of(other) for one in sneaks for other in sneaks) and not in_plain_view(table, tokens)


def in_plain_view(table: Table, tokens: Sequence[Token]) -> list[Token]:
    """Those of the tokens that are not sneaking, and whose place an enemy among them knows."""
    places = (Surroundings(table, token) for token in tokens if token.sneak is None and not is_dead(token))
    return [
        place.token
        for place in places
        if any(each.is_enemy_of(place.token) and Standoff(place, each).contact.state.is_located for each in tokens)
    ]


def may_still_pass(table: Table) -> bool:
    """Whether both sides have rolled without locating anyone, and the GM has yet to begin the encounter."""
    if table.combat:
        return False
    rolled = [token for token, _ in openings(table)]
    rolled += [token for token in table.on_stage() if token.initiative and token.sneak is None]
    return both_sides_sneak(table, rolled) and not has_met(table)


def has_met(table: Table) -> bool:
    for token, opening in openings(table):
        hiding = table.hiding(token.id)
        located = hiding.found | hiding.spotted | {who for who, grade in opening.grades.items() if grade.is_located}
        if any(table.tokens[observer].is_enemy_of(token) for observer in located):
            return True
    return False
