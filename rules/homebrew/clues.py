"""Clues that the GM has attached to things, for vigilant characters to come upon."""

from collections.abc import Iterator
from dataclasses import replace
from math import hypot
from typing import NamedTuple

from rules.fifth_edition.contest import total
from rules.fifth_edition.senses import Contact, perceive
from rules.geometry.parts import Body, Door, Wall
from rules.homebrew.scores import passive_perception
from rules.homebrew.vigilance import fits
from rules.model.lines import Line, say
from rules.model.outcome import Answer, Button, RevealDoor
from rules.model.scene import Clue, Token, Zone
from rules.ruleset import Order, Refusal
from rules.surroundings import Surroundings
from rules.table import Table
from rules.watch import state_of

# A point on a wall, or on the edge of a region drawn along one, is looked at from just in front.
STAND_OFF_PIXELS = 3


class Lead(NamedTuple):
    key: str
    clue: Clue
    name: str | Line
    thing: Token | Zone | Wall


def look_for(table: Table, token: Token, roll: int | None = None) -> None:
    """With no roll, passive Perception is held against the DC."""
    if token.vigilance is None or token.off_stage:
        return
    memory = table.memories.get(token.id)
    for lead in _leads(table):
        if (memory and lead.key in memory.clues) or not fits(token.vigilance.focus, lead.clue.focus):
            continue
        contact = _contact(table, token, lead.thing)
        if contact and (total(passive_perception(token, contact)) if roll is None else roll) >= (lead.clue.dc or 0):
            table.memory(token.id).clues.add(lead.key)
            table.journal.tell_gm(
                say("card.clue", name=token.name, thing=lead.name, text=lead.clue.text),
                Button(say("button.clue", name=token.name, thing=lead.name), "clue", (token.id,), {"clue": lead.key}),
            )


def reveal(table: Table, order: Order) -> Answer:
    lead = next((lead for lead in _leads(table) if lead.key == order.args.clue), None)
    if lead is None:
        raise Refusal("refusal.clue-gone")
    for token in order.tokens:
        table.journal.tell_keeper(token, say("card.clue-revealed", name=token.name, text=lead.clue.text))
    if isinstance(lead.thing, Wall) and lead.thing.door is Door.SECRET:
        table.journal.requests.append(RevealDoor(lead.thing.id))
    return Answer()


def _leads(table: Table) -> Iterator[Lead]:
    for token in table.on_stage():
        if token.clue:
            yield Lead(f"token:{token.id}", token.clue, token.name, token)
    for zone_id, zone in table.scene.zones.items():
        if zone.clue:
            yield Lead(f"zone:{zone_id}", zone.clue, zone.name or say("word.place"), zone)
    for wall_id, marked in table.clued_walls.items():
        if marked.clue:
            name = say("word.secret-door" if marked.wall.door is Door.SECRET else "word.wall")
            yield Lead(f"wall:{wall_id}", marked.clue, name, marked.wall)


def _contact(table: Table, token: Token, thing: Token | Zone | Wall) -> Contact | None:
    """A creature is perceived by any sense, once found. A place must be seen."""
    if isinstance(thing, Token):
        if thing is token or not state_of(table, token, thing).is_located:
            return None
        target = thing
    else:
        target = Token("", "", _point_to_look_at(table, token.body, thing))
    place = Surroundings(table, target)
    contact = perceive(place, token, place.view_from(token))
    if isinstance(thing, Token):
        return contact if contact.reaches else None
    levels = thing.levels if isinstance(thing, Wall) else thing.area.levels
    is_seen = contact.sees and (not levels or token.body.level in levels)
    return contact._replace(hears=False, special=()) if is_seen else None


def _point_to_look_at(table: Table, looker: Body, thing: Zone | Wall) -> Body:
    if isinstance(thing, Wall):
        x, y, extent = (thing.x0 + thing.x1) / 2, (thing.y0 + thing.y1) / 2, (thing.bottom, thing.top)
    else:
        (x, y), extent = table.space.nearest_point(thing.area.id, looker), (thing.area.bottom, thing.area.top)
    share = STAND_OFF_PIXELS / max(hypot(looker.x - x, looker.y - y), STAND_OFF_PIXELS)
    x, y, z = x + (looker.x - x) * share, y + (looker.y - y) * share, min(max(looker.z, extent[0]), extent[1])
    return replace(looker, id="", x=x, y=y, z=z, width=0, height=0, glow=None)
