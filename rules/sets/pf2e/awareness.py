"""What is remembered of a sneak's rolls, and what each observer knows by them."""

from collections.abc import Mapping, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass, replace
from zlib import crc32

from rules.common.second_tries import Tries
from rules.engine.context import Context
from rules.engine.queries import Queries
from rules.model.lines import Line
from rules.model.memory import Lifetime, OnUndo, Record, token_ids
from rules.model.scene import Sneak, State, Token

STEALTH = "stealth"  # as an initiative's statistic


@dataclass(frozen=True, slots=True)
class InitiativeResult:
    """What one initiative roll has done for a sneak. It is kept apart, so that another roll can take its place."""

    roll: str
    round: int = 0
    grades: Mapping[str, State] = token_ids(dict)  # by observer; a success is left out
    compared: frozenset[str] = token_ids()  # observers that have rolled, whose grade is final
    winners: frozenset[str] = token_ids()
    warned: frozenset[str] = token_ids()
    tracker: int | None = None  # the initiative that the tracker was given
    is_reported: bool = False
    is_withheld: bool = False  # the winners do not know yet
    needs_cover: bool = False  # its first turn is over
    is_superseded: bool = False  # by a later Hide or Sneak

    def graded(self, state: State) -> set[str]:
        return {observer for observer, grade in self.grades.items() if grade is state}


@dataclass(frozen=True)
class Opened(Record, lifetime=Lifetime.SNEAK):
    opening: InitiativeResult | None = None


@dataclass(frozen=True)
class Totals(Record, lifetime=Lifetime.SNEAK, bookkeeping=True):
    totals: Mapping[str, int] = token_ids(dict)  # its latest Stealth against each observer, cover included


@dataclass(frozen=True)
class Counted(Record, lifetime=Lifetime.SNEAK, bookkeeping=True):
    """The features that made a difference to the latest roll between a sneak and each observer."""

    counted: Mapping[str, tuple[str, ...]] = token_ids(dict)


@dataclass(frozen=True, slots=True)
class PendingSneak:
    """Movement that a Stealth roll may yet turn into a Sneak."""

    turn: str | None = None  # None once the roll has been asked for
    feet: float = 0.0
    observed_by: frozenset[str] = token_ids()  # as it set out
    hidden_from: frozenset[str] = token_ids()
    cover: Mapping[str, int] = token_ids(dict)  # the bonus that has held all the way
    is_under_way: bool = False
    picked_up: Mapping[str, State] = token_ids(dict)  # what observers have learnt since, which no roll takes away

    @property
    def lost_by(self) -> AbstractSet[str]:
        """Until the Sneak is rolled, a marker that followed the token would give its new place away."""
        return self.hidden_from if self.is_under_way or self.feet else frozenset()


@dataclass(frozen=True)
class Pending(Record, lifetime=Lifetime.TOKEN, on_undo=OnUndo.RESTORE):
    creep: PendingSneak | None = None


def result_of(scene: Queries, sneak: str) -> InitiativeResult | None:
    return scene.recall(Opened, sneak).opening


def pending_sneak(scene: Queries, token: str) -> PendingSneak | None:
    return scene.recall(Pending, token).creep


def note_features(context: Context, sneak: str, by_observer: Mapping[str, Sequence[str]]) -> None:
    latest = {**context.recall(Counted, sneak).counted, **by_observer}
    context.remember(Counted({observer: tuple(features) for observer, features in latest.items() if features}), sneak)


def knows_its_space(scene: Queries, observer: str, sneak: str) -> bool:
    return observer in scene.knowledge(sneak).spotted or _grade(scene, observer, sneak) is State.HIDDEN


def has_found(scene: Queries, observer: str, sneak: str) -> bool:
    return observer in scene.knowledge(sneak).found or _grade(scene, observer, sneak) is State.OBSERVED


def finders_of(scene: Queries, sneak: str) -> AbstractSet[str]:
    """All of whom `has_found` holds."""
    result = result_of(scene, sneak)
    return scene.knowledge(sneak).found | (result.graded(State.OBSERVED) if result else set())


def _grade(scene: Queries, observer: str, sneak: str) -> State | None:
    result = result_of(scene, sneak)
    return result.grades.get(observer) if result else None


def learn(context: Context, observer: str, sneak: str, state: State, how: Line | None = None) -> bool:
    """Raise what an observer knows, and say whether that is a finding. With `how` the GM is told, and can undo it."""
    is_finding = state is State.OBSERVED and observer not in context.knowledge(sneak).found
    if state is State.OBSERVED:
        context.find(observer, sneak, how)
    elif state is State.HIDDEN:
        if how and not (knows_its_space(context, observer, sneak) or has_found(context, observer, sneak)):
            context.note_finding(observer, sneak, how, space_only=True)
            is_finding = True
        context.spot(observer, sneak)
    elif state is State.UNDETECTED:
        context.meet(observer, sneak)
    if state.is_located:
        pick_up(context, observer, sneak, state)
    return is_finding


def pick_up(context: Context, observer: str, token: str, state: State) -> None:
    """The observer knows where the token has moved to, whatever its Sneak comes to."""
    if pending := pending_sneak(context, token):
        knows_more = state is State.HIDDEN and observer in pending.picked_up and has_found(context, observer, token)
        picked_up = pending.picked_up if knows_more else {**pending.picked_up, observer: state}
        pending = replace(pending, hidden_from=pending.hidden_from - {observer}, picked_up=picked_up)
        context.remember(Pending(pending), token)


def start_sneaking(context: Context, token: Token, cover: int | None = None) -> Token:
    """The sneak's id follows from the last one's, since the rules roll no dice."""
    tries = context.recall(Tries, token.id)
    sneak = f"{crc32(f'{context.turn_for(token.id)} {tries.last_hide}'.encode()):08x}"
    context.remember(replace(tries, last_hide=sneak), token.id)
    return context.start_sneaking(token, Sneak(sneak, cover=cover))


def join_unseen(context: Context, token: Token, states: Mapping[str, State]) -> None:
    """For a sneak that begins in the middle of an encounter: whoever has the token keeps it, for now."""
    finders = [observer for observer, state in states.items() if state.is_located]
    context.carry_over(token.id, finders, context.perceived_by(token.id))
    supersede_initiative(context, token)


def supersede_initiative(context: Context, token: Token) -> None:
    """Keep what the initiative roll has led to, and let no later change of that roll alter it."""
    if result := result_of(context, token.id):
        newly_met = (result.winners | result.grades.keys()) - context.knowledge(token.id).met.keys()
        context.carry_over(token.id, result.graded(State.OBSERVED), dict.fromkeys(newly_met))
        for observer in result.graded(State.HIDDEN):
            context.spot(observer, token.id)
    context.remember(Opened(InitiativeResult("", is_reported=True, needs_cover=True, is_superseded=True)), token.id)
