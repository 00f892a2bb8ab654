"""The verdict as every 5e rule set reaches it. A rule set supplies the two scores, and says what is seen clearly."""

from abc import abstractmethod
from collections.abc import Container, Mapping, Sequence
from math import inf

from rules.cover import best_cover, cover_givers
from rules.fifth_edition import attacks, hiding, searching, surprise
from rules.fifth_edition.contest import Standoff, Terms, total
from rules.fifth_edition.reasons import explain_no_stealth, explain_own_place, explain_senses, explain_standoff
from rules.fifth_edition.senses import KINDS_OF_SIGHT, perceive, senses_of
from rules.geometry.parts import View
from rules.model.events import Deed
from rules.model.lines import Line, say
from rules.model.outcome import Explanation, Hints
from rules.model.scene import State, Token
from rules.paths import Journey
from rules.ruleset import Action, RuleSet
from rules.sneaking import leave_granted_cover
from rules.surroundings import Surroundings
from rules.table import Table
from rules.watch import find, open_states, state_of


class FifthEdition(RuleSet):
    distant_allies_matter = False

    def __init__(self) -> None:
        self.actions = {
            "hide": Action(lambda table, order: hiding.hide(table, order, hiding.plain_roll)),
            "search": Action(searching.search),
            "surprise": Action(surprise.mark_surprised, gm_only=True),
        }

    @abstractmethod
    def perception(self, standoff: Standoff) -> Terms: ...

    @abstractmethod
    def stealth(self, standoff: Standoff) -> Terms | None: ...

    @abstractmethod
    def is_exposed(self, standoff: Standoff) -> bool:
        """Whether the observer would see the hider clearly, if it saw it at all."""

    def ties_go_to_observer(self, table: Table) -> bool:
        return table.options.ties == "observer"

    def given_away_to(self, place: Surroundings) -> Mapping[str, Token]:
        """The observers who see the hider clearly by way of another creature, with that creature."""
        return {}

    def reach(self, table: Table, observer: Token) -> float:
        ranges = [feet for sense, feet in senses_of(observer.stats).items() if sense not in KINDS_OF_SIGHT]
        return max([table.options.hearing_range, *ranges])

    def sense(self, place: Surroundings, observer: Token, view: View) -> State:
        return perceive(place, observer, view).state

    def standoff(self, place: Surroundings, observer: Token, view: View | None = None) -> Standoff:
        view = view or place.view_from(observer)
        return Standoff(place, observer, view, perceive(place, observer, view), best_cover(place, observer, view))

    def beats(self, standoff: Standoff, perception: int) -> bool:
        stealth = self.stealth(standoff)
        return stealth is None or perception + self.ties_go_to_observer(standoff.place.table) > total(stealth)

    def judge(self, place: Surroundings) -> dict[str, State]:
        table, target = place.table, place.token
        memory = table.hiding(target.id)
        states: dict[str, State] = {}
        findings: dict[str, Line] = {}
        for observer, view in place.observers:
            contact = perceive(place, observer, view)
            if contact.reaches:
                states[observer.id] = contact.state
                if observer.id not in memory.found:
                    standoff = Standoff(place, observer, view, contact, best_cover(place, observer, view))
                    if how := self._how_found(standoff):
                        findings[observer.id] = how
        self._record(place, findings)
        # One that finds the hider by way of its neighbour may give it away to others in turn.
        while through_others := self._found_through_others(place, findings):
            self._record(place, through_others)
            findings |= through_others
        memory.excused &= findings.keys()
        return {observer: state for observer, state in states.items() if observer in memory.found}

    def _found_through_others(self, place: Surroundings, judged: Container[str]) -> dict[str, Line]:
        table, found = place.table, place.table.hiding(place.token.id).found
        return {
            observer: say("how.engaged", name=other.name)
            for observer, other in self.given_away_to(place).items()
            if observer not in found
            and observer not in judged
            and self.is_exposed(self.standoff(place, table.tokens[observer]))
        }

    def total_needed(self, place: Surroundings, observer: Token, view: View) -> float:
        contact = perceive(place, observer, view)
        if not contact.reaches:
            return -inf
        standoff = Standoff(place, observer, view, contact, best_cover(place, observer, view))
        if contact.sees and self.is_exposed(standoff):
            return inf
        return self.roll_needed(standoff, total(self.perception(standoff)) + self.ties_go_to_observer(place.table))

    def roll_needed(self, standoff: Standoff, stealth: int) -> float:
        """The lowest result that gives the hider this much Stealth."""
        return stealth

    def _how_found(self, standoff: Standoff) -> Line | None:
        if standoff.contact.sees and self.is_exposed(standoff):
            return say("how.clearly")
        perception = total(self.perception(standoff))
        if not self.beats(standoff, perception):
            return None
        stealth = self.stealth(standoff)
        if stealth is None:
            return explain_no_stealth(standoff.place.token, "how.no-stealth")
        return say("how.seen" if standoff.contact.sees else "how.sensed", perception=perception, stealth=total(stealth))

    def _record(self, place: Surroundings, findings: Mapping[str, Line]) -> None:
        if not findings:
            return
        table, target = place.table, place.token
        # That the crowd sees who stands in it is no news to the GM.
        crowd = {token.id for token in cover_givers(place) if not token.is_enemy_of(target)}
        hiding = table.hiding(target.id)
        for observer, how in findings.items():
            if observer not in target.pins and observer not in hiding.excused:
                # Nor is each further shopper, as the hider crosses a market.
                in_passing = table.tokens[observer].is_bystander
                is_news = observer not in crowd and not (in_passing and hiding.bystanders_told)
                find(table, observer, target.id, how if is_news else None, in_passing=in_passing)

    def explain(self, place: Surroundings, observer: Token) -> Explanation:
        table, target = place.table, place.token
        view = place.view_from(observer)
        contact = perceive(place, observer, view)
        sight = Explanation.sight_of(contact.lines)
        reasons = explain_senses(place, observer, contact)
        if target.sneak is None or observer.is_ally_of(target):
            reasons.insert(0, say("reason.not-sneaking" if target.sneak is None else "reason.ally"))
            return Explanation(sight, place.light, contact.state, None, None, reasons)

        standoff = self.standoff(place, observer, view)
        stealth, perception = self.stealth(standoff), self.perception(standoff)
        how = self._how_found(standoff) if contact.reaches else None
        if how is None and self.is_exposed(standoff) and (other := self.given_away_to(place).get(observer.id)):
            how = say("how.engaged", name=other.name)
        reasons += explain_standoff(standoff, stealth, perception, how)
        state = state_of(table, observer, target)
        return Explanation(sight, place.light, state, total(stealth) if stealth else None, total(perception), reasons)

    def explain_to_player(self, place: Surroundings, known: Sequence[Token]) -> list[Line]:
        return explain_own_place(place, known)

    def hints(self, table: Table, token: Token) -> Hints | None:
        return attacks.hints(table, token)

    def on_hide(self, table: Table, token: Token, located_by: Mapping[str, State]) -> None:
        hiding.note_hide(table, token, located_by)

    def before_moves(self, table: Table, journeys: Sequence[Journey]) -> None:
        for journey in journeys:
            leave_granted_cover(table, table.tokens[journey.token])

    def on_deed(self, table: Table, token: Token, deed: Deed) -> None:
        if deed.kind == "attack" or (deed.kind == "spell" and deed.verbal):
            attacks.give_away(table, token, deed, open_states(Surroundings(table, token)))
        elif deed.kind == "search" and deed.total is not None:
            searching.settle_search(table, token, deed, self._found_by_search(table, token, deed.total))

    def _found_by_search(self, table: Table, searcher: Token, roll: int) -> list[tuple[Token, State]]:
        found = []
        for target in [] if searcher.off_stage else table.sneaks():
            if target is searcher or target.is_ally_of(searcher) or searcher.id in target.pins:
                continue
            standoff = self.standoff(Surroundings(table, target), searcher)
            is_new = searcher.id not in table.hiding(target.id).found
            if is_new and standoff.contact.reaches and self.beats(standoff, roll):
                found.append((target, standoff.contact.state))
        return found

    def on_combat_start(self, table: Table) -> None:
        surprise.report_unaware(table)
