"""What a move does to a sneak: what lapses, and when it calls for a new check."""

from dataclasses import replace

from rules.fifth_edition.senses import perceive
from rules.geometry.parts import Brightness
from rules.homebrew import breath, crowds, rerolls
from rules.model.lines import say
from rules.model.memory import Walk
from rules.model.scene import Token
from rules.paths import Journey
from rules.surroundings import Surroundings
from rules.table import Table
from rules.watch import surroundings_of

IN_BRIGHT_LIGHT, WITHIN_SENSES, BROKE_STILLNESS = "in bright light", "within senses", "broke stillness"


def set_out(table: Table, journey: Journey) -> None:
    token, turn = table.tokens[journey.token], table.turn_for(journey.token)
    if turn and journey.is_walked:
        table.memory(token.id).moved_in = turn
    # The GM is still arranging a token that is off the table.
    if token.sneak is None or token.off_stage:
        return
    if token.sneak.still:
        if turn == table.hiding(token.id).turn:
            journey.marks.add(BROKE_STILLNESS)
        table.edit(replace(token, sneak=replace(token.sneak, still=False)))
    breath.lapse_outside_combat(table, table.tokens[token.id])
    note_step(table, journey)


def note_step(table: Table, journey: Journey) -> None:
    token = table.tokens[journey.token]
    if token.sneak is None or token.off_stage or journey.marks.issuperset((IN_BRIGHT_LIGHT, WITHIN_SENSES)):
        return
    place = surroundings_of(table, token)
    if WITHIN_SENSES not in journey.marks and rerolls.is_within_enemy_senses(place):
        journey.marks.add(WITHIN_SENSES)
    if _is_in_bright_light(place):
        journey.marks.add(IN_BRIGHT_LIGHT)


def _is_in_bright_light(place: Surroundings) -> bool:
    if place.light is Brightness.BRIGHT or place.table.options.light == "actual":
        return place.light is Brightness.BRIGHT
    contacts = (perceive(place, enemy, view) for enemy, view in place.observers if enemy.is_enemy_of(place.token))
    return any(contact.sees and contact.light is Brightness.BRIGHT for contact in contacts)


def arrive(table: Table, journey: Journey) -> None:
    token, turn = table.tokens[journey.token], table.turn_for(journey.token)
    if token.sneak and not token.off_stage and journey.is_walked:
        walk = _add_to_walk(table, token, journey, turn)
        limit = token.stats.speed / 2 * (2 if walk.dashed else 1)
        is_exempt = crowds.WITH_COVER in journey.marks or (walk.dashed and table.options.dash == "exempt")
        is_too_far = walk.feet > limit and not is_exempt
        # The player cannot tell how bright the way was to an enemy's darkvision.
        may_be_lit = walk.in_bright_light or table.options.light != "actual"
        if BROKE_STILLNESS in journey.marks or (is_too_far and may_be_lit):
            rerolls.note_cause(table, token)
        if WITHIN_SENSES in journey.marks:
            if BROKE_STILLNESS in journey.marks:
                rerolls.call_for(table, token, say("cause.broke-stillness"))
            elif is_too_far and walk.in_bright_light:
                rerolls.call_for(table, token, say("cause.moved", feet=round(walk.feet), limit=limit))
    if token.dashing and turn is None and journey.is_walked:
        table.edit(replace(token, dashing=False))


def _add_to_walk(table: Table, token: Token, journey: Journey, turn: str | None) -> Walk:
    hiding = table.hiding(token.id)
    goes_on = hiding.walk.turn == turn and (turn is not None or journey.continues)
    walk = hiding.walk if goes_on else Walk(turn)
    if crowds.WITH_COVER not in journey.marks:
        feet = journey.steps[-1].spaces * table.grid_space / table.scene.settings.environment.foot
        lit = walk.in_bright_light or IN_BRIGHT_LIGHT in journey.marks
        walk = Walk(turn, round(walk.feet + feet, 3), lit, walk.dashed or token.dashing)
    hiding.walk = walk
    return walk


def follow_dash(table: Table, token: Token) -> None:
    """In combat, Dash lasts for the turn in which it was switched on."""
    memory = table.memory(token.id)
    turn = table.turn_for(token.id) if token.dashing else None
    if memory.dashed_in in (None, turn):
        memory.dashed_in = turn
    else:
        memory.dashed_in = None
        table.edit(replace(token, dashing=False))
