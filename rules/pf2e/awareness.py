"""What each observer knows of a sneak, from what is remembered and what its senses give now."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from zlib import crc32

from rules.creatures import is_asleep, is_awake
from rules.geometry.parts import View
from rules.model.lines import Line
from rules.model.memory import Creep, Hiding, Opening, Spot
from rules.model.scene import Sneak, State, Token
from rules.pf2e.cover import Cover, cover_from
from rules.pf2e.senses import perceive
from rules.surroundings import Surroundings
from rules.table import Table
from rules.watch import find, note_finding


class Standoff:
    """One observer and one target, as they stand."""

    def __init__(self, place: Surroundings, observer: Token, view: View | None = None) -> None:
        self.place = place
        self.observer = observer
        self.view = view or place.view_from(observer)
        self.contact = perceive(place, observer, self.view)

    @cached_property
    def cover(self) -> Cover:
        return cover_from(self.place, self.observer, self.view)

    @property
    def is_exposed(self) -> bool:
        """A precise sense has it, with neither cover nor concealment."""
        return self.contact.is_precise and not self.contact.is_concealed and self.cover < Cover.STANDARD

    @property
    def dc(self) -> int:
        return self.observer.stats.perception_dc


def others(table: Table, token: Token) -> Iterator[Token]:
    """Everyone whom the token can hide from."""
    return (other for other in table.on_stage() if other.id != token.id and not other.is_ally_of(token))


def standoffs(table: Table, token: Token) -> list[Standoff]:
    place = Surroundings(table, token)
    return [Standoff(place, observer) for observer in others(table, token)]


def lost_on_the_move(creep: Creep | None) -> set[str]:
    """Until the Sneak is rolled, a marker that followed the token would give its new place away."""
    return creep.hidden_from if creep and (creep.is_under_way or creep.feet) else set()


def states_on(place: Surroundings) -> dict[str, State]:
    table, token = place.table, place.token
    hiding = table.hiding(token.id)
    grades = hiding.opening.grades if hiding.opening else {}
    states = {observer: State.UNDETECTED for observer, grade in grades.items() if grade is State.UNDETECTED}
    for observer_id in hiding.spotted | {observer for observer, grade in grades.items() if grade is State.HIDDEN}:
        if is_awake(table.tokens[observer_id]) or is_asleep(table.tokens[observer_id]):
            states[observer_id] = State.HIDDEN
    for observer, view in place.observers:
        if observer.id in hiding.found or grades.get(observer.id) is State.OBSERVED:
            state = perceive(place, observer, view).state
            if state.is_located:
                states[observer.id] = state
    lost = lost_on_the_move(table.memory(token.id).creep)
    return {observer: state for observer, state in states.items() if observer not in lost}


def knows_its_space(hiding: Hiding, observer: str) -> bool:
    grade = hiding.opening.grades.get(observer) if hiding.opening else None
    return observer in hiding.spotted or grade is State.HIDDEN


def has_found(hiding: Hiding, observer: str) -> bool:
    grade = hiding.opening.grades.get(observer) if hiding.opening else None
    return observer in hiding.found or grade is State.OBSERVED


def learn(table: Table, observer: str, target: Token, state: State, how: Line | None = None) -> None:
    """Raise what an observer knows. `how` tells the GM of a finding, which can then be taken back."""
    hiding, creep = table.hiding(target.id), table.memory(target.id).creep
    if state is State.OBSERVED:
        find(table, observer, target.id, how)
    elif state is State.HIDDEN:
        if how and not (knows_its_space(hiding, observer) or has_found(hiding, observer)):
            note_finding(table, observer, target.id, how, space_only=True)
        hiding.spotted.add(observer)
    elif state is State.UNDETECTED:
        hiding.met.setdefault(observer, None)
    if creep and state.is_located:
        creep.hidden_from.discard(observer)
    table.stale.add(target.id)


def start_sneaking(table: Table, token: Token, cover: int | None = None) -> Token:
    """The sneak is written together with its first verdict, so the token never blinks out."""
    memory = table.memory(token.id)
    memory.last_hide = f"{crc32(f'{table.turn_for(token.id)} {memory.last_hide}'.encode()):08x}"
    memory.hiding = Hiding(memory.last_hide, Spot.of(token.body), table.turn_for(token.id))
    table.edit(replace(token, sneak=Sneak(memory.last_hide, cover=cover)))
    return table.tokens[token.id]


def join_unseen(table: Table, token: Token, states: Mapping[str, State]) -> None:
    """For a sneak that begins in the middle of an encounter: whoever has the token keeps it, for now."""
    hiding = table.hiding(token.id)
    hiding.met |= table.memory(token.id).perceived_by
    hiding.found |= {observer for observer, state in states.items() if state.is_located}
    supersede_initiative(table, token)


def supersede_initiative(table: Table, token: Token) -> None:
    """Keep what the initiative roll has led to, and let no later change of that roll alter it."""
    hiding = table.hiding(token.id)
    if opening := hiding.opening:
        hiding.found |= {observer for observer, grade in opening.grades.items() if grade is State.OBSERVED}
        hiding.spotted |= {observer for observer, grade in opening.grades.items() if grade is State.HIDDEN}
        hiding.met = dict.fromkeys(opening.winners | opening.grades.keys()) | hiding.met
    hiding.opening = Opening("", is_reported=True, needs_cover=True, is_superseded=True)
    table.stale.add(token.id)
