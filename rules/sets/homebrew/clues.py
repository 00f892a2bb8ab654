"""Clues that the GM has attached to things, for vigilant characters to come upon."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import hypot
from typing import NamedTuple

from rules.engine.actions import Action, Arguments, Order, Refusal
from rules.engine.context import Context
from rules.engine.hooks import ON_DEED, ON_SETTLED
from rules.engine.parts import Rule
from rules.engine.queries import Queries
from rules.geometry.parts import Body, Door, Wall
from rules.model.bounds import Phrase
from rules.model.events import Deed
from rules.model.lines import Line, say
from rules.model.memory import Lifetime, Record
from rules.model.outcome import Answer, Button, RevealDoor
from rules.model.scene import Clue, Token, Zone
from rules.sets.dnd5e.contact import perceive
from rules.sets.dnd5e.contest import perception, total
from rules.sets.dnd5e.searching import SEARCH
from rules.sets.homebrew.vigilance import fits

# A point on a wall, or on the edge of a region drawn along one, is looked at from just in front.
STAND_OFF_PIXELS = 3


@dataclass(frozen=True)
class FoundClues(Record, lifetime=Lifetime.TOKEN, bookkeeping=True):
    clues: frozenset[str] = frozenset()  # their keys


class _Placed(NamedTuple):
    """A clue, and what it is attached to."""

    key: str
    clue: Clue
    name: str | Line
    thing: Token | Zone | Wall


class _Which(Arguments):
    clue: Phrase = ""


def _look_about(context: Context) -> None:
    for token in [token for token in context.tokens.values() if token.vigilance]:
        _look_for(context, token, None)


def _note_search(context: Context, token: Token, deed: Deed) -> None:
    if deed.kind == SEARCH and deed.total is not None:
        # So that the roll also counts for a clue on a sneak that it has just found.
        context.when_judged(lambda: _look_for(context, context.tokens[token.id], deed.total))


def _look_for(context: Context, token: Token, roll: int | None) -> None:
    """With no roll, passive Perception is held against the DC."""
    if token.vigilance is None or token.off_stage:
        return
    for placed in _clues(context):
        found = context.recall(FoundClues, token.id).clues
        if placed.key in found or not fits(token.vigilance.focus, placed.clue.focus):
            continue
        passive = _passive_against(context, token, placed.thing)
        if passive is not None and (passive if roll is None else roll) >= (placed.clue.dc or 0):
            context.remember(FoundClues(found | {placed.key}), token.id)
            label = say("button.clue", name=token.name, thing=placed.name)
            context.tell_gm(
                say("card.clue", name=token.name, thing=placed.name, text=placed.clue.text),
                Button(label, "clue", (token.id,), {"clue": placed.key}),
            )


def _reveal(context: Context, order: Order[_Which]) -> Answer:
    placed = next((placed for placed in _clues(context) if placed.key == order.args.clue), None)
    if placed is None:
        raise Refusal("refusal.clue-gone")
    for token in order.tokens:
        context.tell_keeper(token, say("card.clue-revealed", name=token.name, text=placed.clue.text))
    if isinstance(placed.thing, Wall) and placed.thing.door is Door.SECRET:
        context.request(RevealDoor(placed.thing.id))
    return Answer()


def _clues(scene: Queries) -> Iterator[_Placed]:
    for token in scene.on_stage():
        if token.clue:
            yield _Placed(f"token:{token.id}", token.clue, token.name, token)
    for zone_id, zone in scene.scene.zones.items():
        if zone.clue:
            yield _Placed(f"zone:{zone_id}", zone.clue, zone.name or say("word.place"), zone)
    for wall_id, marked in scene.clued_walls.items():
        if marked.clue:
            name = say("word.secret-door" if marked.wall.door is Door.SECRET else "word.wall")
            yield _Placed(f"wall:{wall_id}", marked.clue, name, marked.wall)


def _passive_against(scene: Queries, token: Token, thing: Token | Zone | Wall) -> int | None:
    """None where the token does not perceive the thing: a creature by any sense, once found, and a place by sight."""
    if isinstance(thing, Token):
        if thing.id == token.id or not scene.state_of(token, thing).is_located:
            return None
        pair = scene.fresh_place(thing).pair(token)
        contact = perceive(pair)
        return total(perception(pair, contact)) if contact.reaches else None
    pair = scene.fresh_place(Token("", "", _point_to_look_at(scene, token.body, thing))).pair(token)
    contact, levels = perceive(pair), thing.levels if isinstance(thing, Wall) else thing.area.levels
    is_seen = contact.sees and (not levels or token.body.level in levels)
    return total(perception(pair, contact._replace(hears=False, special=()))) if is_seen else None


def _point_to_look_at(scene: Queries, looker: Body, thing: Zone | Wall) -> Body:
    if isinstance(thing, Wall):
        x, y, extent = (thing.x0 + thing.x1) / 2, (thing.y0 + thing.y1) / 2, (thing.bottom, thing.top)
    else:
        (x, y), extent = scene.space.nearest_point(thing.area.id, looker), (thing.area.bottom, thing.area.top)
    share = STAND_OFF_PIXELS / max(hypot(looker.x - x, looker.y - y), STAND_OFF_PIXELS)
    x, y, z = x + (looker.x - x) * share, y + (looker.y - y) * share, min(max(looker.z, extent[0]), extent[1])
    return replace(looker, id="", x=x, y=y, z=z, width=0, height=0, glow=None)


RULE = Rule(Action("clue", _reveal, _Which, gm_only=True), ON_SETTLED.runs(_look_about), ON_DEED.runs(_note_search))
