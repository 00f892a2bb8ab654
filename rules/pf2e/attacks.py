"""Strikes and the other actions that end hiding, and the flat check to hit what is hard to see."""

from rules.actions.asking import as_known
from rules.creatures import is_invisible
from rules.events import Deed
from rules.lines import say
from rules.news import names
from rules.outcome import Answer, Button, Roll
from rules.pf2e.awareness import Standoff, learn, standoffs
from rules.ruleset import Order, Refusal
from rules.scene import Json, State, Token
from rules.sneaking import stop_sneaking
from rules.surroundings import Surroundings
from rules.table import Table
from rules.watch import state_of

CONCEALED_DC, HIDDEN_DC = 5, 11


def settle_attack(table: Table, attacker: Token, deed: Deed) -> None:
    for target in (table.tokens[each] for each in deed.targets if each in table.tokens and each != attacker.id):
        if not (attacker.off_table or target.off_table):
            _tell_attacker(table, attacker, target)
    if attacker.id in table.memories:
        table.memory(attacker.id).took_cover = False
    give_away(table, attacker, deed)


def _tell_attacker(table: Table, attacker: Token, target: Token) -> None:
    journal, state = table.journal, state_of(table, attacker, target)
    # The attacker has only guessed at the square of an undetected target, so all of this is the GM's.
    reader = attacker.id if attacker.is_player_character and state.is_located else None
    called = target.name if reader is None else as_known(target, state)
    if state is not State.OBSERVED or Standoff(Surroundings(table, target), attacker).contact.is_concealed:
        dc = CONCEALED_DC if state is State.OBSERVED else HIDDEN_DC
        why = say("pf2e.word.concealed" if state is State.OBSERVED else f"state.{state}")
        button = Button(say("pf2e.button.flat", dc=dc), "flat", (attacker.id,), {"dc": dc})
        line = say("pf2e.card.flat", name=attacker.name, target=called, state=why, dc=dc)
        journal.tell_players(reader, line, button)
    if state_of(table, target, attacker) is not State.OBSERVED:
        journal.tell_players(reader, say("pf2e.card.off-guard", name=attacker.name, target=called))


def flat_check(table: Table, order: Order) -> Answer:
    dc = order.args.dc
    if dc is None:
        raise Refusal("refusal.incomplete")
    deed: dict[str, Json] = {"kind": "flat", "dc": dc, "secret": order.is_gm}
    return Answer(rolls=[Roll(token.id, "flat", secret=order.is_gm, deed=deed) for token in order.tokens])


def settle_flat_check(table: Table, token: Token, deed: Deed) -> None:
    total, dc = deed.total or 0, deed.dc or 0
    line = say("pf2e.card.flat-passed" if total >= dc else "pf2e.card.flat-failed", name=token.name, total=total, dc=dc)
    table.journal.tell_players(None if deed.secret else token.id, line)


def give_away(table: Table, token: Token, deed: Deed) -> None:
    """A deed from before the latest Hide, as after an outage, does nothing."""
    if token.sneak is None or deed.sneak != token.sneak.id:
        return
    table.memory(token.id).creep = None
    if not is_invisible(token):
        stop_sneaking(table, token)
        return
    for standoff in standoffs(table, token):
        observer, contact = standoff.observer.id, standoff.contact
        state = State.HIDDEN if observer in deed.targets and not contact.is_precise else contact.state
        learn(table, observer, token, state, say("how.gave-itself-away"))


def ask_about_item(table: Table, token: Token) -> None:
    """An ability in the chat may have been used, or only shown, and the GM may let a subtle one pass."""
    if token.sneak:
        button = Button(say("pf2e.button.acted", name=token.name), "acted", (token.id,))
        table.journal.tell_gm(say("pf2e.card.item", name=token.name), button)


def acted(table: Table, order: Order) -> Answer:
    for token in order.sneaks():
        give_away(table, token, Deed(token.id, "act", sneak=token.sneak.id if token.sneak else None))
    return Answer()


def speak(table: Table, order: Order) -> Answer:
    sneaks = order.sneaks()
    for token in sneaks:
        make_noise(table, token)
    return Answer(lines=[say("pf2e.answer.spoke", names=names(sneaks))])


def make_noise(table: Table, token: Token) -> None:
    """A sneak that speaks is hidden, at best, from all who hear it."""
    if token.sneak and not token.off_table:
        for standoff in standoffs(table, token):
            if standoff.contact.hears:
                learn(table, standoff.observer.id, token, State.HIDDEN)
