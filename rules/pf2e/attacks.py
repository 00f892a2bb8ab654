"""Strikes and the other actions that end hiding, and the flat check to hit what is hard to see."""

from rules.actions.asking import as_known
from rules.creatures import is_invisible
from rules.model.events import Deed
from rules.model.lines import Line, say
from rules.model.outcome import Answer, Button, Roll
from rules.model.scene import Json, State, Token
from rules.news import names
from rules.pf2e.awareness import Standoff, learn, standoffs
from rules.ruleset import Order, Refusal
from rules.sneaking import stop_sneaking
from rules.surroundings import Surroundings
from rules.table import Table
from rules.watch import state_of

CONCEALED_DC, HIDDEN_DC = 5, 11


def aim(table: Table, attacker: Token, deed: Deed) -> None:
    """Before the roll. It can still be cancelled, so it must not tell whether the target has found the attacker."""
    for target in _targets_of(table, attacker, deed):
        _offer_flat_check(table, attacker, target)


def settle_attack(table: Table, attacker: Token, deed: Deed) -> None:
    for target in _targets_of(table, attacker, deed):
        if deed.kind != "aimed-attack":
            _offer_flat_check(table, attacker, target)
        if state_of(table, target, attacker) is not State.OBSERVED:
            reader, called = _reader_and_name(table, attacker, target)
            table.journal.tell_players(reader, say("pf2e.card.off-guard", name=attacker.name, target=called))
    if attacker.id in table.memories:
        table.memory(attacker.id).took_cover = False
    give_away(table, attacker, deed)


def _targets_of(table: Table, attacker: Token, deed: Deed) -> list[Token]:
    targets = (table.tokens[each] for each in deed.targets if each in table.tokens and each != attacker.id)
    return [target for target in targets if not (attacker.off_stage or target.off_stage)]


def _reader_and_name(table: Table, attacker: Token, target: Token) -> tuple[str | None, str | Line]:
    """The attacker has only guessed at the square of an undetected target, so all about that one is the GM's."""
    state = state_of(table, attacker, target)
    if attacker.is_player_character and state.is_located:
        return attacker.id, as_known(target, state)
    return None, target.name


def _offer_flat_check(table: Table, attacker: Token, target: Token) -> None:
    state = state_of(table, attacker, target)
    reader, called = _reader_and_name(table, attacker, target)
    if state is not State.OBSERVED or Standoff(Surroundings(table, target), attacker).contact.is_concealed:
        dc = CONCEALED_DC if state is State.OBSERVED else HIDDEN_DC
        why = say("pf2e.word.concealed" if state is State.OBSERVED else f"state.{state}")
        button = Button(say("pf2e.button.flat", dc=dc), "flat", (attacker.id,), {"dc": dc})
        line = say("pf2e.card.flat", name=attacker.name, target=called, state=why, dc=dc)
        table.journal.tell_players(reader, line, button)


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
    if token.sneak and not token.off_stage:
        for standoff in standoffs(table, token):
            if standoff.contact.hears:
                learn(table, standoff.observer.id, token, State.HIDDEN, say("pf2e.how.heard"))
