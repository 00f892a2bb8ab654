"""Each observer's state on a sneak, from what is remembered and what its senses give now.

With neither cover nor concealment, a sneak is observed. It may cross open ground on the way, though.
"""

from collections.abc import Collection, Mapping
from math import inf

from rules.engine.context import Context
from rules.engine.hooks import JUDGE
from rules.engine.pair import TOTAL_NEEDED, Pair, Scope
from rules.engine.parts import Hook, Question, Rule
from rules.engine.place import Place, place_fact
from rules.heat.gauge_hooks import SHELTER, Shelter
from rules.model.creatures import can_notice
from rules.model.lines import say
from rules.model.scene import State
from rules.sets.pf2e.awareness import STEALTH, Opened, Pending, finders_of, knows_its_space, learn
from rules.sets.pf2e.contact import contact_of, feels_its_space, open_state, perceive, who_feel_its_space
from rules.sets.pf2e.cover import bonus_at_rest, cover_at_rest, cover_of, with_lesser
from rules.sets.pf2e.exposure import exposures, is_exposed
from rules.sets.pf2e.perception_dc import perception_dc

# A sneak that has not rolled for initiative is being judged for these observers.
BEFORE_INITIATIVE = Hook[[Context, Place, Collection[str]]]()
# The observers who find a sneak that is exposed to them, of those who would.
FIND_THE_EXPOSED = Question[list[str], [Place]]()


@place_fact(Scope.BESIDE)
def needs_cover(place: Place) -> bool:
    """False before initiative, and while a success at initiative stands by itself."""
    token, result = place.token, place.recall(Opened).opening
    if place.game.rulings.cover_at_initiative:
        return True
    if result is None:
        return token.sneak is None and place.turn is not None
    return result.needs_cover or not (token.initiative and token.initiative.statistic == STEALTH)


def _judge(context: Context, place: Place, observers: Collection[str]) -> Mapping[str, State]:
    result = place.recall(Opened).opening
    if result is None:
        context.rules.fire(BEFORE_INITIATIVE, context, place, observers)
    _find_the_exposed(context, place, observers)

    known, pending = place.knowledge, place.recall(Pending).creep
    grades, lost = result.grades if result else {}, pending.lost_by if pending else ()
    winners = result.winners if result and not result.is_withheld else frozenset()
    states, finders = dict.fromkeys(winners.intersection(observers), State.UNDETECTED), []
    for observer in observers:
        if observer in lost:
            continue
        grade = grades.get(observer)
        if grade is State.UNDETECTED:
            states[observer] = grade
        if (grade is State.HIDDEN or observer in known.spotted) and can_notice(context.tokens[observer]):
            states[observer] = State.HIDDEN
        if grade is State.OBSERVED or observer in known.found:
            finders.append(observer)
    states |= dict.fromkeys(who_feel_its_space(place, observers), State.HIDDEN)
    sensed = place.results(open_state, finders) if finders else {}
    return states | {observer: state for observer, state in sensed.items() if state.is_located}


def _find_the_exposed(context: Context, place: Place, observers: Collection[str]) -> None:
    token, known, pending = place.token, place.knowledge, place.recall(Pending).creep
    if pending and pending.is_under_way:
        return
    by_anyone = place.recall(Opened).opening is not None and needs_cover.work_out(place)
    lost = pending.hidden_from if pending else ()
    watching = [each for each in observers if by_anyone or each in lost or knows_its_space(context, each, token.id)]
    finders = finders_of(context, token.id)
    watching = [each for each in watching if each not in token.pins and (each in lost or each not in finders)]
    clear = [observer for observer, (contact, _) in place.results(contact_of, watching).items() if contact.is_clear]
    in_the_open = exposures(place, place.results, place.results(cover_of, clear))
    exposed = sorted(observer for observer, (is_so, _) in in_the_open.items() if is_so)
    if exposed:
        exposed = context.rules.answer(FIND_THE_EXPOSED, exposed, place)
    if known.excused:
        context.keep_excuses(token.id, exposed)
    for observer in exposed:
        if observer not in known.excused:
            learn(context, observer, token.id, State.OBSERVED, say("pf2e.how.exposed"))


def _total_needed(pair: Pair) -> float:
    if feels_its_space(pair):
        return inf
    if not perceive(pair).state.is_located:
        return -inf
    if pair.fact(needs_cover) and is_exposed(pair):
        return inf
    return perception_dc(pair.observer) - bonus_at_rest(pair)


def _shelter(pair: Pair) -> Shelter:
    grade = with_lesser(cover_at_rest(pair), pair)
    return Shelter(grade, grade.name.lower())


RULE = Rule(JUDGE.filled_by(_judge), TOTAL_NEEDED.filled_by(_total_needed), SHELTER.filled_by(_shelter))
