"""Puts a Pathfinder verdict into lines. Only ever run on request."""

from collections.abc import Mapping, Sequence

from rules.common.by_ear import way_by_ear
from rules.common.overview.contests import CONTESTS, Contest
from rules.common.reasons import features_that_counted, hindrances, in_view, sense_word
from rules.common.senses.sense import HEARING, SIGHT
from rules.common.senses.sight import light_word, why_unseen
from rules.engine.hooks import EXPLAIN, EXPLAIN_TO_PLAYER
from rules.engine.pair import Pair, numberless
from rules.engine.parts import Question, Rule
from rules.engine.place import Place
from rules.engine.queries import Queries
from rules.model.creatures import can_notice
from rules.model.lines import Line, say
from rules.model.outcome import Explanation
from rules.model.scene import State, Token
from rules.sets.pf2e.awareness import STEALTH, Counted, Totals, has_found, knows_its_space, pending_sneak, result_of
from rules.sets.pf2e.contact import Contact, feels_its_space, open_state, perceive
from rules.sets.pf2e.cover import cover_at_rest, with_lesser
from rules.sets.pf2e.exposure import is_exposed
from rules.sets.pf2e.judging import FIND_THE_EXPOSED
from rules.sets.pf2e.perception_dc import perception_dc

# The last word on why an observer, by its id, stands as it does to a sneak.
CAUSE = Question[Line, [Place, str]]()
# What features do for a pair besides deciding its state, which is given.
REMARKS = Question[list[Line], [Place, Pair, State]]()


@numberless
def _senses_reach(pair: Pair) -> bool:
    return bool(perceive(pair).acuity or feels_its_space(pair))


def _explain(scene: Queries, place: Place, observer: Token) -> Explanation:
    target, pair = place.token, place.pair(observer)
    contact = perceive(pair)
    sight, reasons = Explanation.sight_of(contact.eyes.lines), _senses(pair, contact) + way_by_ear(scene, pair)
    if target.sneak is None or observer.is_ally_of(target):
        reasons.insert(0, say("reason.not-sneaking" if target.sneak is None else "reason.ally"))
        state = open_state(pair)
        return Explanation(sight, place.light, state, None, None, reasons + _of_features(place, pair, state))
    stealth, dc = place.recall(Totals).totals.get(observer.id), perception_dc(observer)
    reasons.append(_cover_word(pair))
    if stealth is not None:
        reasons.append(say("pf2e.reason.against", stealth=stealth, dc=dc))
    state = scene.state_of(observer, target)
    # These are asked for the features that have a say in them.
    in_the_open = is_exposed(pair)
    if in_the_open and state is not State.OBSERVED:
        scene.rules.answer_noting(pair.features, FIND_THE_EXPOSED, [observer.id], place)
    elif in_the_open and stealth is not None:
        reasons.append(say("pf2e.reason.exposed"))
    cause = _cause(scene, observer.id, target, is_felt=state is State.HIDDEN and feels_its_space(pair))
    pair.features[:] = dict.fromkeys((*pair.features, *place.recall(Counted).counted.get(observer.id, ())))
    reasons += _of_features(place, pair, state)
    reasons.append(scene.rules.answer(CAUSE, say(cause), place, observer.id))
    return Explanation(sight, place.light, state, stealth, dc, reasons)


def _contests(place: Place) -> Mapping[str, Contest | None]:
    totals = place.recall(Totals).totals

    def contest(observer: str) -> Contest | None:
        stealth, dc = totals.get(observer), perception_dc(place.tokens[observer])
        return None if stealth is None else Contest(stealth, dc, stealth >= dc, is_dc=True)

    return {observer: contest(observer) for observer in place.observers_for_whom(_senses_reach)}


def _of_features(place: Place, pair: Pair, state: State) -> list[Line]:
    remarks = place.game.rules.answer_noting(pair.features, REMARKS, [], place, pair, state)
    return remarks + features_that_counted(pair)


def _cover_word(pair: Pair) -> Line:
    return with_lesser(cover_at_rest(pair), pair).word


def _senses(pair: Pair, contact: Contact) -> list[Line]:
    sense = contact.sense
    if not can_notice(pair.observer):
        return [say("reason.senseless")]
    if sense is None or sense.name == HEARING:
        return [
            why_unseen(pair, contact.eyes),
            *hindrances(pair),
            say("reason.hears" if sense else "reason.out-of-reach"),
        ]
    if sense.name == SIGHT:
        seen = in_view(pair, contact.eyes, contact.eyes.lines)
        return [*seen, say("pf2e.word.concealed")] if contact.is_concealed else seen
    return [say("pf2e.reason.sense", sense=sense_word(sense), acuity=say(f"pf2e.acuity.{contact.acuity.name.lower()}"))]


def _cause(scene: Queries, who: str, target: Token, *, is_felt: bool) -> str:
    known, result, roll = scene.knowledge(target.id), result_of(scene, target.id), target.initiative
    pending, is_graded = pending_sneak(scene, target.id), result is not None and who in result.grades
    causes = {
        "reason.pinned": who in target.pins,
        "pf2e.reason.felt": is_felt,
        "reason.excused": who in known.excused,
        "pf2e.reason.sneak-due": pending is not None and who in pending.lost_by,
        "pf2e.reason.gave-up": is_graded and roll is not None and roll.statistic != STEALTH,
        "pf2e.reason.initiative": is_graded and who not in known.found,
        "reason.found-earlier": has_found(scene, who, target.id),
        "pf2e.reason.spotted": knows_its_space(scene, who, target.id),
        "pf2e.reason.won": result is not None and who in result.winners,
        "reason.met": who in known.met,
        "pf2e.reason.avoiding": result is None,
    }
    return next((code for code, holds in causes.items() if holds), "reason.not-found")


def _explain_own_place(place: Place, known: Sequence[Token]) -> list[Line]:
    """The rolls are secret, so only the light and the cover are told."""
    token = place.token
    pairs = place.pairs(enemy for enemy in known if enemy.is_enemy_of(token))
    lines = [say("pf2e.why.own", name=token.name, light=light_word(place.light))]
    for pair in pairs:
        cover, features = _cover_word(pair), features_that_counted(pair)
        lines.append(say("why.cover", name=pair.observer.name, cover=[cover, *features] if features else cover))
    return lines


RULE = Rule(EXPLAIN.filled_by(_explain), EXPLAIN_TO_PLAYER.filled_by(_explain_own_place), CONTESTS.filled_by(_contests))
