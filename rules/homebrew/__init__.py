"""The 5e homebrew: alertness, Vigilance, passive Stealth from cover, and holding your breath."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.fifth_edition.base import FifthEdition
from rules.fifth_edition.contest import Standoff, Terms
from rules.fifth_edition.hiding import hide
from rules.geometry.parts import Wall
from rules.homebrew import alertness, breath, clues, crowds, hiding, movement, rerolls, scores, vigilance
from rules.model.events import Deed
from rules.model.outcome import Hints
from rules.model.scene import State, Token
from rules.paths import Journey
from rules.ruleset import Action
from rules.surroundings import Surroundings
from rules.table import Table
from rules.watch import settle


class Homebrew(FifthEdition):
    name = "homebrew"

    def __init__(self) -> None:
        super().__init__()
        self.actions = {
            **self.actions,
            "hide": Action(hiding.take_hide),
            "why": Action(hiding.why),
            "blend": Action(lambda table, order: hide(table, order, hiding.no_roll)),
            "breath": Action(breath.hold),
            "reroll": Action(rerolls.reroll),
            "object": Action(rerolls.handle_object),
            "alarm": Action(alertness.raise_alarm, gm_only=True),
            "standdown": Action(alertness.stand_down, gm_only=True, needs_tokens=False),
            "check": Action(crowds.ask_check, gm_only=True),
            "restore": Action(crowds.restore, gm_only=True),
            "vigilant": Action(vigilance.declare),
            "distract": Action(vigilance.distract, gm_only=True),
            "listen": Action(vigilance.roll_in_secret, gm_only=True),
            "hint": Action(vigilance.give_hint, gm_only=True),
            "clue": Action(clues.reveal, gm_only=True),
        }

    def perception(self, standoff: Standoff) -> Terms:
        return scores.passive_perception(standoff.observer, standoff.contact)

    def stealth(self, standoff: Standoff) -> Terms | None:
        return scores.stealth(standoff)

    def roll_needed(self, standoff: Standoff, stealth: int) -> float:
        return scores.roll_needed(standoff, stealth)

    def is_exposed(self, standoff: Standoff) -> bool:
        return scores.is_exposed(standoff)

    def given_away_to(self, place: Surroundings) -> Mapping[str, Token]:
        return hiding.watchers_of_the_fight(place)

    def hints(self, table: Table, token: Token) -> Hints | None:
        hints, perception = super().hints(table, token), vigilance.perception_hint(table, token)
        return replace(hints or Hints(), perception=perception) if perception else hints

    def on_hide(self, table: Table, token: Token, located_by: Mapping[str, State]) -> None:
        super().on_hide(table, token, located_by)
        rerolls.forget_cause(table, token)
        table.hiding(token.id).located_at_first = set(located_by) if table.turn_for(token.id) else set()

    def on_deed(self, table: Table, token: Token, deed: Deed) -> None:
        super().on_deed(table, token, deed)
        if deed.kind in ("attack", "spell", "tool"):
            vigilance.end(table, table.tokens[token.id])
        if deed.kind in ("attack", "spell", "tool", "search") and not deed.secret:
            breath.lapse_outside_combat(table, table.tokens[token.id])
        token = table.tokens[token.id]
        if deed.kind == "tool" and token.sneak and token.sneak.id == deed.sneak:
            rerolls.note_object(table, token)
        elif deed.kind == "search" and deed.total is not None:
            settle(table)  # so that the roll also counts for a clue on a sneak that it has just found
            clues.look_for(table, table.tokens[token.id], deed.total)
        elif deed.kind == "reroll":
            rerolls.take_result(table, token, deed)
        elif deed.kind == "crowd-check":
            crowds.settle_check(table, token, deed)

    def on_token_change(self, table: Table, before: Token, after: Token) -> None:
        alertness.note_damage(table, before, after)

    def on_door(self, table: Table, door: Wall) -> None:
        rerolls.note_door(table, door)

    def on_finding(self, table: Table, observer: Token, target: Token) -> None:
        if observer.is_enemy_of(target):
            alertness.rouse(table, observer)

    def before_moves(self, table: Table, journeys: Sequence[Journey]) -> None:
        super().before_moves(table, journeys)
        crowds.follow_moving_cover(table, journeys)
        for journey in journeys:
            movement.set_out(table, journey)

    def on_step(self, table: Table, journey: Journey) -> None:
        movement.note_step(table, journey)

    def after_move(self, table: Table, journey: Journey) -> None:
        movement.arrive(table, journey)
        crowds.rejoin(table, journey)

    def on_settled(self, table: Table) -> None:
        for token in [token for token in table.tokens.values() if token.vigilance and not token.off_stage]:
            if vigilance.keep_watch(table, token):
                clues.look_for(table, token)

    def upkeep(self, table: Table) -> None:
        for token in map(table.tokens.get, sorted(table.journal.touched)):
            if token and token.sneak:
                breath.follow_turns(table, token)
            if token:
                movement.follow_dash(table, table.tokens[token.id])
