"""Pathfinder 2e: initiative with hidden enemies, and the official stealth actions after it."""

from collections.abc import Mapping, Sequence
from math import inf

from rules.geometry.parts import View
from rules.model.events import Deed
from rules.model.lines import Line
from rules.model.outcome import Explanation
from rules.model.scene import State, Token
from rules.paths import Journey
from rules.pf2e import attacks, encounter, hiding, initiative, moving, reasons, seeking, senses
from rules.pf2e.awareness import Standoff, states_on
from rules.ruleset import Action, RuleSet
from rules.surroundings import Surroundings
from rules.table import Table

ROLLED_DEEDS = {
    "hide": hiding.settle_hide,
    "sneak": moving.settle_sneak,
    "search": seeking.settle_seek,
    "gesture": seeking.settle_gesture,
    "flat": attacks.settle_flat_check,
}


class Pathfinder(RuleSet):
    name = "pf2e"
    rows = "anonymous"

    def __init__(self) -> None:
        self.actions = {
            "hide": Action(hiding.hide),
            "sneak": Action(moving.sneak),
            "step": Action(moving.step),
            "search": Action(seeking.seek),
            "point": Action(seeking.point),
            "cover": Action(hiding.take_cover),
            "speak": Action(attacks.speak),
            "flat": Action(attacks.flat_check),
            "acted": Action(attacks.acted),
            "roll-initiative": Action(encounter.roll_initiative, gm_only=True),
            "roll-in-secret": Action(encounter.roll_in_secret, gm_only=True),
            "pass": Action(encounter.let_pass, gm_only=True),
            "start": Action(encounter.start, gm_only=True),
            "expose": Action(encounter.expose, gm_only=True),
        }

    def reach(self, table: Table, observer: Token) -> float:
        return senses.reach(table, observer)

    def sense(self, place: Surroundings, observer: Token, view: View) -> State:
        return senses.perceive(place, observer, view).state

    def judge(self, place: Surroundings) -> dict[str, State]:
        table = place.table
        initiative.resolve(table)
        memory = table.hiding(place.token.id)
        opening = memory.opening
        # Any creature may step in between, and give cover.
        place.depends_on_anyone = opening is not None or bool(memory.spotted)
        if opening is None:
            encounter.note_contact(place)
        hiding.find_the_exposed(place)
        winners = opening.winners if opening and not opening.is_withheld else set()
        return dict.fromkeys(winners, State.UNDETECTED) | states_on(place)

    def explain(self, place: Surroundings, observer: Token) -> Explanation:
        return reasons.explain(place, observer)

    def explain_to_player(self, place: Surroundings, known: Sequence[Token]) -> list[Line]:
        return reasons.explain_own_place(place, known)

    def total_needed(self, place: Surroundings, observer: Token, view: View) -> float:
        standoff = Standoff(place, observer, view)
        if not standoff.contact.state.is_located:
            return -inf
        if standoff.is_exposed and hiding.needs_cover(place.table, place.token):
            return inf
        return standoff.dc - standoff.cover.bonus

    def on_deed(self, table: Table, token: Token, deed: Deed) -> None:
        if deed.kind in ROLLED_DEEDS and deed.total is not None:
            ROLLED_DEEDS[deed.kind](table, token, deed)
        elif deed.kind == "aim":
            attacks.aim(table, token, deed)
        elif deed.kind in ("attack", "aimed-attack"):
            attacks.settle_attack(table, token, deed)
        elif deed.kind == "point":
            seeking.point_out(table, token, set(deed.targets))
        elif deed.kind in ("act", "spell") and table.turn_for(token.id):
            attacks.give_away(table, token, deed)
        elif deed.kind == "item" and table.turn_for(token.id):
            attacks.ask_about_item(table, token)

    def on_hide(self, table: Table, token: Token, located_by: Mapping[str, State]) -> None:
        hiding.note_sneak(table, token, located_by)

    def on_token_change(self, table: Table, before: Token, after: Token) -> None:
        hiding.note_vanishing(table, before, after)
        if before.initiative != after.initiative:
            # What a roll showed is not remembered once another has taken its place.
            if after.sneak:
                table.sightings.pop(after.id, None)
            table.doubt_all()

    def before_moves(self, table: Table, journeys: Sequence[Journey]) -> None:
        moving.set_out(table, journeys)

    def on_step(self, table: Table, journey: Journey) -> None:
        moving.note_step(table, journey)

    def after_move(self, table: Table, journey: Journey) -> None:
        moving.arrive(table, journey)
        encounter.note_run_into(table, journey)

    def on_settled(self, table: Table) -> None:
        initiative.withhold_from_winners(table)

    def upkeep(self, table: Table) -> None:
        # With no sneak left to judge, nothing else would notice that the rolls have changed.
        initiative.resolve(table)
        encounter.announce(table)
        moving.pass_turn(table)
