"""Cover that moves, and the checks that keep a crowd or a herd from minding the hider."""

from collections.abc import Sequence

from rules.cover import cover_givers
from rules.geometry.measures import gap_between
from rules.model.events import Deed
from rules.model.lines import Word, say
from rules.model.memory import Spot
from rules.model.outcome import Answer, Button, Roll
from rules.model.scene import Json, Token
from rules.news import names
from rules.paths import Journey
from rules.ruleset import Order, Refusal
from rules.surroundings import Surroundings
from rules.table import Table

WITH_COVER = "with cover"
SKILLS = ("persuasion", "deception", "animal-handling")
USUAL_DC = 10


def follow_moving_cover(table: Table, journeys: Sequence[Journey]) -> None:
    """Cover that walks off still counts until the hider's next move, and through that move if the hider follows it."""
    walkers = {journey.token: journey for journey in journeys if journey.is_walked}
    left = {token for walker in walkers.values() for token in table.space.bodies_near(walker.origin, table.grid_space)}
    for hider in map(table.tokens.__getitem__, sorted(left)):
        if hider.sneak:
            offsets, here = table.hiding(hider.id).moving_cover, hider.body
            for giver in cover_givers(Surroundings(table, hider)):
                if giver.id in walkers:
                    offsets[giver.id] = Spot(giver.body.x - here.x, giver.body.y - here.y, giver.body.z - here.z)

    for journey in journeys:
        if table.tokens[journey.token].sneak and (offsets := table.hiding(journey.token).moving_cover):
            ends = [walkers[giver].destination if giver in walkers else table.tokens[giver].body for giver in offsets]
            if 2 * sum(gap_between(end, journey.destination) < table.grid_space for end in ends) > len(ends):
                journey.marks.add(WITH_COVER)
            else:
                offsets.clear()


def rejoin(table: Table, journey: Journey) -> None:
    """The hider has caught up, so the cover counts where it really stands."""
    if WITH_COVER in journey.marks and table.tokens[journey.token].sneak:
        table.hiding(journey.token).moving_cover.clear()
        table.stale.add(journey.token)


def ask_check(table: Table, order: Order) -> Answer:
    if order.args.skill not in SKILLS:
        raise Refusal("refusal.which-skill")
    deed: dict[str, Json] = {"kind": "crowd-check", "dc": USUAL_DC if order.args.dc is None else order.args.dc}
    return Answer(
        rolls=[Roll(token.id, order.args.skill, secret=order.is_secret_for(token), deed=deed) for token in order.tokens]
    )


def settle_check(table: Table, token: Token, deed: Deed) -> None:
    if deed.total is None or deed.dc is None:
        return
    numbers: dict[str, Word] = {"name": token.name, "total": deed.total, "dc": deed.dc}
    if deed.total >= deed.dc:
        table.journal.tell_gm(say("card.check-passed", **numbers))
        return
    place = Surroundings(table, token)
    lost = _crowd_around(table, place) | {zone.area.id for zone in place.zones if zone.cover}
    if token.sneak and token.sneak.cover:
        lost.add(token.id)
    table.memory(token.id).lost_cover |= lost
    table.stale.add(token.id)
    button = Button(say("button.restore", name=token.name), "restore", (token.id,))
    table.journal.tell_gm(say("card.check-failed", **numbers), button)


def _crowd_around(table: Table, place: Surroundings) -> set[str]:
    """The creatures that cover the hider, and all who stand with them: a step sideways must not win the crowd back."""
    crowd = {giver.id for giver in cover_givers(place)}
    unvisited = list(crowd)
    while unvisited:
        for other in table.space.bodies_near(table.tokens[unvisited.pop()].body, table.grid_space):
            if other not in crowd and other != place.token.id and not table.tokens[other].is_enemy_of(place.token):
                crowd.add(other)
                unvisited.append(other)
    return crowd


def restore(table: Table, order: Order) -> Answer:
    losers = [token for token in order.tokens if table.memory(token.id).lost_cover]
    if not losers:
        return Answer(lines=[say("answer.nothing-lost", names=names(order.tokens))])
    for token in losers:
        table.memory(token.id).lost_cover.clear()
        table.stale.add(token.id)
    return Answer(lines=[say("answer.restored", names=names(losers))])
