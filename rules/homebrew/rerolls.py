"""New Stealth checks: what calls for one, and how its result replaces the old."""

from dataclasses import replace
from math import hypot

from rules.creatures import is_awake
from rules.fifth_edition.senses import perceive
from rules.geometry.parts import Wall
from rules.homebrew import breath
from rules.model.events import Deed
from rules.model.lines import Line, say
from rules.model.memory import Walk
from rules.model.outcome import Answer, Button, Roll
from rules.model.scene import Token
from rules.news import MOST_NAMES, names
from rules.ruleset import Order
from rules.second_tries import circumstances, hold_for_gm
from rules.surroundings import Surroundings
from rules.table import Table


def is_within_enemy_senses(place: Surroundings) -> bool:
    return any(
        enemy.is_enemy_of(place.token) and perceive(place, enemy, view).reaches for enemy, view in place.observers
    )


def reroll_request(token: Token, *, secret: bool) -> Roll:
    assert token.sneak is not None
    return Roll(token.id, "stealth", secret=secret, deed={"kind": "reroll", "sneak": token.sneak.id, "secret": secret})


def note_cause(table: Table, token: Token) -> None:
    """The player may now roll again. This holds with no enemy near too, or a refusal would tell that there is none."""
    if table.options.reroll == "ask":
        table.memory(token.id).reroll_due = True


def forget_cause(table: Table, token: Token) -> None:
    table.memory(token.id).reroll_due = False


def call_for(table: Table, token: Token, cause: Line) -> None:
    hiding = table.hiding(token.id)
    if hiding.reroll_waits or table.options.reroll == "never":
        return
    hiding.reroll_waits = True
    if table.options.reroll == "auto":
        # A roll in the open would tell the player that an enemy is near.
        table.journal.requests.append(reroll_request(token, secret=True))
    else:
        _offer(table, token, cause)


def _offer(table: Table, token: Token, cause: Line) -> None:
    """A group that moves together shares one button."""
    card = table.journal.card()
    due = (*(other for button in card.buttons if button.action == "reroll" for other in button.tokens), token.id)
    if len(due) <= MOST_NAMES:
        card.lines.append(say("card.reroll", name=token.name, cause=cause))
    label = say("button.reroll", name=names(table.tokens[other] for other in due if other in table.tokens))
    card.buttons = [*(button for button in card.buttons if button.action != "reroll"), Button(label, "reroll", due)]


def reroll(table: Table, order: Order) -> Answer:
    answer = Answer()
    for token in order.sneaks():
        memory = table.memory(token.id)
        # Straight after a Hide, it would be a second roll for that Hide.
        tries = () if memory.reroll_due else (memory.last_hide, memory.last_reroll)
        if not any(hold_for_gm(table, order, token, last, answer, {}) for last in tries):
            answer.rolls.append(reroll_request(token, secret=order.is_secret_for(token)))
    return answer


def take_result(table: Table, token: Token, deed: Deed) -> None:
    """Unlike a new Hide, this shakes off nobody who has found the token."""
    if token.sneak is None or deed.sneak != token.sneak.id or deed.total is None:
        return
    hiding = table.hiding(token.id)
    hiding.reroll_waits, hiding.walk = False, Walk()
    if not deed.secret:
        table.memory(token.id).last_reroll = circumstances(table, token)
        forget_cause(table, token)
    table.edit(replace(token, sneak=replace(token.sneak, result=deed.total)))
    table.journal.list_for_gm("card.rerolled", say("card.hider", name=token.name, result=deed.total))


def handle_object(table: Table, order: Order) -> Answer:
    sneaks = order.sneaks()
    for token in sneaks:
        note_object(table, token)
    return Answer(lines=[say("answer.object", names=names(sneaks))])


def note_object(table: Table, token: Token, cause: str = "object") -> None:
    breath.lapse_outside_combat(table, token)
    note_cause(table, token)
    if not token.off_stage and is_within_enemy_senses(Surroundings(table, token)):
        call_for(table, token, say(f"cause.{cause}"))


def note_door(table: Table, door: Wall) -> None:
    """Foundry does not say which token used a door, so it is taken to be the nearest one beside it."""
    x, y = (door.x0 + door.x1) / 2, (door.y0 + door.y1) / 2
    awake = filter(is_awake, table.on_stage())
    beside = [token for token in awake if door.id in table.space.doors_near(token.body, table.grid_space)]

    def nearness(token: Token) -> tuple[float, bool, str]:
        return hypot(token.body.x - x, token.body.y - y), token.sneak is None, token.id

    # Who is nearest may rest on a token that the player has not found.
    for token in beside:
        if token.sneak:
            note_cause(table, token)
    if beside and (user := min(beside, key=nearness)).sneak:
        note_object(table, user, "door")
