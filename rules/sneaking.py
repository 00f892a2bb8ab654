"""The beginning and the end of a sneak, whoever sets or clears it."""

from dataclasses import replace

from rules.creatures import is_dead
from rules.model.lines import say
from rules.model.memory import Hiding, Spot
from rules.model.outcome import Button
from rules.model.scene import State, Token
from rules.news import names
from rules.surroundings import Surroundings
from rules.table import Table
from rules.watch import open_states


def follow_sneak(table: Table, token: Token, *, witnessed: bool) -> None:
    """Bring the memory in line with the token's `sneak`.

    A Hide that was not `witnessed` (a file, an outage, a token created sneaking) is met by nobody new, since where
    everyone stood at the time is not known.
    """
    if (located := _remember_sneak(table, token, witnessed=witnessed)) is not None:
        table.rules.on_hide(table, token, located)


def follow_stored_sneaks(table: Table) -> None:
    """All are remembered before any is judged, since judging one looks at the others."""
    new = [id for id, token in table.tokens.items() if _remember_sneak(table, token, witnessed=False) is not None]
    for id in new:
        table.rules.on_hide(table, table.tokens[id], {})


def _remember_sneak(table: Table, token: Token, *, witnessed: bool) -> dict[str, State] | None:
    """Who had located the token as it hid; None if no sneak has begun."""
    known = table.memories.get(token.id)
    earlier = known.hiding if known else None
    if token.sneak is None:
        if earlier:
            table.memory(token.id).hiding = None
        return None
    if earlier and earlier.sneak == token.sneak.id:
        return None

    located = _located_as_it_hides(table, token, was_sneaking=earlier is not None) if witnessed else {}
    memory, here = table.memory(token.id), Spot.of(token.body)
    met = memory.perceived_by | dict.fromkeys(located, here)
    if memory.combat:
        memory.perceived_by = dict(met)
    seen_by = (earlier.seen_by & met.keys() if earlier else set()) | {
        observer for observer, state in located.items() if state is State.OBSERVED
    }
    memory.hiding = Hiding(token.sneak.id, here, table.turn_for(token.id), met=met, seen_by=seen_by)
    if earlier and earlier.at == here:
        memory.hiding.moving_cover = dict(earlier.moving_cover)
    if earlier and token.sneak.holding_breath:
        memory.hiding.breath_taken, memory.hiding.breath_due = earlier.breath_taken, earlier.breath_due
    table.sightings.pop(token.id, None)
    table.journal.hid.append(token.id)
    return located


def note_reveal(table: Table, before: Token) -> None:
    """Keep what a sneak that is ending needs for an undo, and the cover that it was granted."""
    if before.sneak:
        table.journal.revealed[before.id] = (before.sneak, table.hiding(before.id))
        memory, cover = table.memory(before.id), before.sneak.cover
        memory.granted_cover, memory.granted_at = cover, Spot.of(before.body) if cover else None


def stop_sneaking(table: Table, token: Token) -> None:
    note_reveal(table, token)
    table.edit(replace(token, sneak=None))
    table.memory(token.id).hiding = None


def _located_as_it_hides(table: Table, token: Token, *, was_sneaking: bool) -> dict[str, State]:
    if token.off_stage:
        return {}
    if was_sneaking:
        sighting = table.sightings.get(token.id)
        states = sighting.unpinned_states() if sighting else {}
    else:
        states = open_states(Surroundings(table, token))
    # Foundry shows players nothing that they only hear. A mark where an NPC was heard to hide, before any combat,
    # would give away the ambush that the GM is just setting up.
    is_ambush = not token.is_player_character and table.combat is None and not was_sneaking
    return {
        observer: state
        for observer, state in states.items()
        if observer in table.tokens and (state is State.OBSERVED or (state is State.HIDDEN and not is_ambush))
    }


def leave_granted_cover(table: Table, token: Token) -> None:
    # The GM is still arranging a token that is off the table.
    if token.sneak and token.sneak.cover and not token.off_stage:
        table.edit(replace(token, sneak=replace(token.sneak, cover=None)))


def note_death(table: Table, before: Token, after: Token) -> None:
    """Whether the body is seen is the GM's call. All who die in one event share a button."""
    if after.sneak and is_dead(after) and not is_dead(before):
        table.journal.list_for_gm("card.died", after.name)
        card = table.journal.card()
        dead = (*(other for button in card.buttons if button.action == "reveal" for other in button.tokens), after.id)
        label = say("button.reveal", names=names(table.tokens[other] for other in dead if other in table.tokens))
        card.buttons = [*(each for each in card.buttons if each.action != "reveal"), Button(label, "reveal", dead)]
