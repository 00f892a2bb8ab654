"""The GM's ways of putting things right."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from itertools import takewhile

from rules.geometry.parts import Brightness
from rules.journal import Finding, Journal
from rules.model.lines import Line, say
from rules.model.memory import Spot
from rules.model.outcome import Answer
from rules.model.scene import Token
from rules.news import names
from rules.ruleset import Order, Refusal
from rules.table import Table


def undo(table: Table, order: Order) -> Answer:
    """Take back the latest event that still has a finding or a reveal standing. A card's button names its sneaks."""
    sneaks, later = order.args.of, list[Journal]()
    for past in reversed(table.history):
        if past.is_undone:
            continue
        if sneaks is None or any(finding.target in sneaks for finding in past.findings):
            restored = _take_back_reveals(table, past) + _take_back_findings(table, past.findings)
            if restored:
                past.is_undone = True
                _take_back_edits(table, past, _finders(table, later))
                tokens = {token.id: token for token in restored}.values()
                return Answer(lines=[say("answer.undone", names=names(tokens)), *_take_back_moves(table, past)])
        later.append(past)
    raise Refusal("refusal.nothing-to-undo")


def _take_back_reveals(table: Table, past: Journal) -> list[Token]:
    restored = []
    for token_id, (sneak, hiding) in past.revealed.items():
        token = table.tokens.get(token_id)
        if token and token.sneak is None:
            memory = table.memory(token_id)
            memory.hiding = hiding
            memory.keep_only(table.tokens)
            table.edit(replace(token, sneak=sneak))
            table.sightings.pop(token_id, None)
            restored.append(token)
    return restored


def _stands(table: Table, finding: Finding) -> bool:
    target = table.tokens.get(finding.target)
    if target is None or target.sneak is None or target.sneak.id != finding.sneak:
        return False
    hiding = table.hiding(target.id)
    return finding.observer in hiding.found or (finding.space_only and finding.observer in hiding.spotted)


def _take_back_findings(table: Table, findings: Sequence[Finding]) -> list[Token]:
    restored = []
    for finding in findings:
        if not _stands(table, finding):
            continue
        target = table.tokens[finding.target]
        hiding, memory = table.hiding(target.id), table.memory(target.id)
        hiding.found.discard(finding.observer)
        if finding.space_only:
            hiding.spotted.discard(finding.observer)
        hiding.found_at.pop(finding.observer, None)
        hiding.excused.add(finding.observer)
        if finding.how and finding.in_passing:
            hiding.bystanders_told = False
        if not (finding.had_met and finding.had_seen):
            hiding.seen_by.discard(finding.observer)
        # A mark left where the finding ended would still show the player the place.
        for met in (hiding.met, memory.perceived_by):
            if not finding.had_met:
                met.pop(finding.observer, None)
            elif finding.observer in met:
                met[finding.observer] = finding.last_known
        table.sightings.pop(target.id, None)
        table.stale.add(target.id)
        restored.append(target)
    return restored


def _finders(table: Table, events: Iterable[Journal]) -> set[str]:
    return {finding.observer for past in events for finding in past.findings if _stands(table, finding)}


def _take_back_edits(table: Table, past: Journal, still_roused: Container[str]) -> None:
    for token_id, before in past.edited.items():
        if token := table.tokens.get(token_id):
            same_sneak = token.sneak and before.sneak and token.sneak.id == before.sneak.id
            sneak = before.sneak if same_sneak else token.sneak
            calm = token if token_id in still_roused else before
            table.edit(replace(token, alertness=calm.alertness, busy=calm.busy, sneak=sneak))


def _take_back_moves(table: Table, past: Journal) -> list[Line]:
    returned, strayed = [], []
    for origin, destination, walk, moving_cover, creep in past.departures:
        token = table.tokens.get(origin.id)
        if token is None:
            continue
        if Spot.of(token.body) != Spot.of(destination):
            strayed.append(token)
            continue
        returned.append(token)
        table.send(origin)
        if memory := table.memories.get(token.id):
            memory.creep = creep
        if token.sneak and walk:
            hiding = table.hiding(token.id)
            hiding.walk, hiding.reroll_waits = walk, False
            hiding.moving_cover = {giver: spot for giver, spot in moving_cover.items() if giver in table.tokens}
            table.stale.add(token.id)
    told = (("answer.moved-back", returned), ("answer.moved-since", strayed))
    return [say(code, names=names(tokens)) for code, tokens in told if tokens]


def pin(table: Table, order: Order) -> Answer:
    """For the dashboard; the module sets pins by itself. With no state, it lifts them."""
    observers = [observer.id for observer in order.targets]
    for token in order.tokens:
        pins = {observer: state for observer, state in token.pins.items() if observer not in observers}
        table.edit(replace(token, pins=pins | (dict.fromkeys(observers, order.args.state) if order.args.state else {})))
    return Answer()


def set_back(table: Table, order: Order) -> Answer:
    spot = order.args.to
    if spot is None:
        raise Refusal("refusal.incomplete")
    token = order.tokens[0]
    past = next((past for past in reversed(table.history) if _stops_at(past, token, spot)), None)
    if past and past.is_undone:
        raise Refusal("refusal.move-undone", name=token.name)
    if past and all(each.is_undone for each in takewhile(lambda each: each is not past, reversed(table.history))):
        _take_back_rest_of_move(table, past, token, spot)
    table.send(spot.holding(token.body))
    return Answer()


def _stops_at(past: Journal, token: Token, spot: Spot) -> bool:
    return token.id in past.stops and past.stops[token.id].spot == spot


def _take_back_rest_of_move(table: Table, past: Journal, token: Token, spot: Spot) -> None:
    """The token never went further, so what it found beyond there, or was found by, does not count."""
    stop = past.stops[token.id]
    move = next(departure for departure in past.departures if departure.origin.id == token.id)
    if Spot.of(move.destination) != Spot.of(token.body):
        return
    past.departures[past.departures.index(move)] = move._replace(destination=spot.holding(token.body))
    beyond = [each for each in past.findings[stop.findings :] if token.id in (each.observer, each.target)]
    _take_back_findings(table, beyond)
    for observer in sorted({each.observer for each in beyond} - _finders(table, [past])):
        if (before := past.edited.get(observer)) and observer in table.tokens:
            table.edit(replace(table.tokens[observer], alertness=before.alertness, busy=before.busy))


def set_ambient(table: Table, order: Order) -> Answer:
    light = order.args.light
    if light is None:
        raise Refusal("refusal.incomplete")
    settings, ambient = table.scene.settings, Brightness[light.upper()]
    table.journal.ambient = ambient
    table.put_settings(replace(settings, environment=replace(settings.environment, ambient=ambient)))
    return Answer(lines=[say("answer.ambient", light=say(f"light.{light}"))])
