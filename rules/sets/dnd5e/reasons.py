"""Puts a 5e verdict into lines. Only ever run on request."""

from collections.abc import Mapping, Sequence

from rules.common.by_ear import way_by_ear
from rules.common.cover import Cover, best_cover
from rules.common.overview.contests import CONTESTS, Contest
from rules.common.reasons import features_that_counted, hindrances, in_view, sense_word
from rules.common.senses.sense import HEARING
from rules.common.senses.sight import light_word, why_unseen
from rules.engine.cards import tally
from rules.engine.hooks import EXPLAIN, EXPLAIN_TO_PLAYER
from rules.engine.pair import Pair
from rules.engine.parts import Rule
from rules.engine.place import Place
from rules.engine.queries import Queries
from rules.model.creatures import can_notice, is_lifeless
from rules.model.lines import Line, say
from rules.model.outcome import Explanation
from rules.model.scene import Token
from rules.sets.dnd5e.contact import Contact, perceive
from rules.sets.dnd5e.contest import beats, is_exposed, is_pinpointed, perception, stealth, total, worded
from rules.sets.dnd5e.finding import GIVEN_AWAY_TO, how_found, why_no_stealth
from rules.sets.dnd5e.stealth_check import Counted


def _explain(scene: Queries, place: Place, observer: Token) -> Explanation:
    target, pair = place.token, place.pair(observer)
    contact = perceive(pair)
    sight, reasons = Explanation.sight_of(_lines(pair, contact)), _senses(scene, pair, contact)
    if target.sneak is None or observer.is_ally_of(target):
        reasons.insert(0, say("reason.not-sneaking" if target.sneak is None else "reason.ally"))
        return Explanation(sight, place.light, contact.state, None, None, reasons + features_that_counted(pair))

    hiders, observers = stealth(pair, contact), perception(pair, contact)
    is_rolled = not hiders or hiders[0][0] == "rolled"  # a passive Stealth names its cover itself
    if contact.sees and is_rolled and (cover := best_cover(pair)):
        reasons.append(say("reason.has-cover", cover=_cover_word(cover)))
    if contact.reaches:
        reasons += [
            say("reason.stealth", total=total(hiders), terms=worded(hiders))
            if hiders
            else why_no_stealth(target, "reason.no-stealth"),
            say("reason.perception", total=total(observers), terms=worded(observers)),
        ]
    how = how_found(pair) or scene.rules.answer(GIVEN_AWAY_TO, {}, place).get(observer.id)
    reasons += [
        *_rolled_with(place, "reason.rolled-with"),
        *features_that_counted(pair),
        _cause(place, observer.id, how),
    ]
    state = scene.state_of(observer, target)
    return Explanation(sight, place.light, state, total(hiders) if hiders else None, total(observers), reasons)


def _contests(place: Place) -> Mapping[str, Contest | None]:
    return {observer: contest for observer, (reaches, contest) in place.results(_contest).items() if reaches}


def _contest(pair: Pair) -> tuple[bool, Contest | None]:
    """With whether any sense reaches the sneak."""
    contact = perceive(pair)
    if not contact.reaches or (contact.sees and is_exposed(pair, contact)) or is_pinpointed(pair, contact):
        return contact.reaches, None
    hiders, passive = stealth(pair, contact), total(perception(pair, contact))
    return True, Contest(total(hiders), passive, not beats(pair, contact, passive)) if hiders else None


def _cover_word(cover: Cover) -> Line:
    return say(f"term.cover-{cover.kind}", value=cover.value)


def _lines(pair: Pair, contact: Contact) -> int:
    """Blindsight passes smoke, which the eyes do not."""
    return pair.view.piercing_lines if contact.sees and not contact.by_eye else contact.eyes.lines


def _rolled_with(place: Place, code: str) -> list[Line]:
    features = sorted(place.recall(Counted).features_rolled)
    return [say(code, features=[say(f"feature.{feature}") for feature in features])] if features else []


def _senses(scene: Queries, pair: Pair, contact: Contact) -> list[Line]:
    if not can_notice(pair.observer):
        return [say("reason.senseless")]
    if contact.sees:
        reasons = in_view(pair, contact.eyes, contact.eyes.lines) if contact.by_eye else [say("reason.as-if-seen")]
    else:
        reasons = [why_unseen(pair, contact.eyes)]
    if contact.hears:
        reasons.append(say("reason.hears-through-door" if HEARING in contact.behind_door else "reason.hears"))
    if contact.special:
        reasons.append(say("reason.special-senses", senses=[sense_word(sense) for sense in contact.special]))
    reasons += way_by_ear(scene, pair) + hindrances(pair)
    if not contact.reaches:
        reasons.append(say("reason.out-of-reach"))
    return reasons


def _cause(place: Place, observer: str, how: Line | None) -> Line:
    """`how` says how the observer would find the hider at this instant, if it would."""
    known = place.knowledge
    if observer in place.token.pins:
        return say("reason.pinned")
    if observer in known.excused:
        return say("reason.excused")
    if how:
        return say("reason.found", how=how)
    if observer in known.found:
        return say("reason.found-earlier")
    if observer in known.pointed_out_to:
        return say("reason.pointed-out")
    return say("reason.met" if observer in known.met else "reason.not-found")


def _explain_own_place(place: Place, known: Sequence[Token]) -> list[Line]:
    token = place.token
    assert token.sneak is not None
    light, result = light_word(place.light), token.sneak.result
    if result is None:
        lines = [say("why.own-unrolled", name=token.name, light=light)]
    elif token.sneak.is_blind:
        lines = [say("why.own-blind", name=token.name, light=light)]
    else:
        lines = [say("why.own", name=token.name, result=result, light=light)]
    lines += _rolled_with(place, "why.rolled-with")
    if token.sneak.holding_breath:
        lines.append(say("why.holding-breath"))
    enemies: dict[Cover | None, list[Token]] = {}
    for pair in place.pairs(enemy for enemy in known if enemy.is_enemy_of(token) and not is_lifeless(enemy)):
        enemies.setdefault(best_cover(pair), []).append(pair.observer)
    for cover, alike in enemies.items():
        if cover:
            lines.append(say("why.cover", name=tally(alike), cover=_cover_word(cover)))
        else:
            lines.append(say("why.no-cover", name=tally(alike)))
    return lines


RULE = Rule(EXPLAIN.filled_by(_explain), EXPLAIN_TO_PLAYER.filled_by(_explain_own_place), CONTESTS.filled_by(_contests))
