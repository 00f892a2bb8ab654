"""The GM's ways of putting things right."""

from dataclasses import replace

from rules.geometry.parts import Brightness
from rules.journal import Journal
from rules.lines import say
from rules.memory import Spot
from rules.news import names
from rules.outcome import Answer
from rules.ruleset import Order, Refusal
from rules.scene import Token
from rules.table import Table


def undo(table: Table, order: Order) -> Answer:
    """Take back the latest event that still has a finding or a reveal standing."""
    while table.history:
        past = table.history.pop()
        restored = _take_back_reveals(table, past) + _take_back_findings(table, past)
        if restored:
            _take_back_effects(table, past)
            return Answer(lines=[say("answer.undone", names=names({token.id: token for token in restored}.values()))])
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


def _take_back_findings(table: Table, past: Journal) -> list[Token]:
    restored = []
    for finding in past.findings:
        target = table.tokens.get(finding.target)
        if target is None or target.sneak is None:
            continue
        hiding, memory = table.hiding(target.id), table.memory(target.id)
        if target.sneak.id != finding.sneak or finding.observer not in hiding.found:
            continue
        hiding.found.remove(finding.observer)
        hiding.found_at.pop(finding.observer, None)
        hiding.excused.add(finding.observer)
        if finding.how and finding.in_passing:
            hiding.bystanders_told = False
        if not finding.had_met:
            hiding.met.pop(finding.observer, None)
            hiding.seen_by.discard(finding.observer)
            memory.perceived_by.pop(finding.observer, None)
        table.sightings.pop(target.id, None)
        table.stale.add(target.id)
        restored.append(target)
    return restored


def _take_back_effects(table: Table, past: Journal) -> None:
    for token_id, before in past.edited.items():
        if token := table.tokens.get(token_id):
            same_sneak = token.sneak and before.sneak and token.sneak.id == before.sneak.id
            sneak = before.sneak if same_sneak else token.sneak
            table.edit(replace(token, alertness=before.alertness, busy=before.busy, sneak=sneak))
    for origin, destination, walk, moving_cover in past.departures:
        token = table.tokens.get(origin.id)
        if token and Spot.of(token.body) == Spot.of(destination):
            table.send(origin)
            if token.sneak and walk:
                hiding = table.hiding(token.id)
                hiding.walk, hiding.reroll_waits = walk, False
                hiding.moving_cover = {giver: spot for giver, spot in moving_cover.items() if giver in table.tokens}
                table.stale.add(token.id)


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
    table.send(spot.holding(token.body))
    return Answer()


def set_ambient(table: Table, order: Order) -> Answer:
    light = order.args.light
    if light is None:
        raise Refusal("refusal.incomplete")
    settings, ambient = table.scene.settings, Brightness[light.upper()]
    table.journal.ambient = ambient
    table.put_settings(replace(settings, environment=replace(settings.environment, ambient=ambient)))
    return Answer(lines=[say("answer.ambient", light=say(f"light.{light}"))])
