"""Which of an observer's senses reach a target. Each game then says what that amounts to."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from math import inf, isfinite
from typing import NamedTuple

from rules.common.senses.hearing import hearing_range, hears, range_of_ears
from rules.common.senses.sense import HEARING, PASSES, SENSES_OF, SIGHT, UNNAMED, Sense
from rules.common.senses.sight import Eyesight, eyesight
from rules.engine.pair import EARSHOT, RANGES, REACH, Game, Pair
from rules.engine.parts import Rule, RuleSet
from rules.geometry.parts import Sound
from rules.model.creatures import is_awake
from rules.model.scene import Token


class Sensed(NamedTuple):
    eyes: Eyesight
    hears: bool
    special: tuple[Sense, ...]
    muffled: frozenset[str]  # those of its senses that come to it only through a closed door


def sensed(pair: Pair) -> Sensed:
    in_range = _in_range(pair)
    senses = [sense for sense, _ in in_range]
    eyes = eyesight(pair, senses)
    reaching = [
        (sense, feet)
        for sense, feet in in_range
        if sense.reaches and sense.reaches(pair, eyes.lines) and pair.answer(PASSES, True, sense.name)
    ]
    special = tuple([sense for sense, _ in reaching])
    if senses and pair.observer.stats.features:
        _note_features(pair, [sense.name for sense in senses if sense in special or (eyes.sees and not sense.reaches)])
    is_heard = hears(pair)
    if pair.view.sound is not Sound.MUFFLED and pair.view.way == inf:  # nothing comes through a door
        return Sensed(eyes, is_heard, special, frozenset())
    by_air = [(sense.name, feet) for sense, feet in reaching if sense.comes_by_air]
    by_air += [(HEARING, pair.of_observer(range_of_ears))] if is_heard else []
    muffled = frozenset([name for name, feet in by_air if pair.sound_within(feet) is Sound.MUFFLED])
    return Sensed(eyes, is_heard, special, muffled)


def _note_features(pair: Pair, at_work: Sequence[str]) -> None:
    """A feature that gives a sense counts only where that sense reaches, and would not without it."""
    for feature, left in pair.of_observer(_left_without_each_feature).items():
        if feature not in pair.features and not all(
            name in left and _is_in_range(pair, _sense(pair.game.rules, name), left[name]) for name in at_work
        ):
            pair.features.append(feature)


def _left_without_each_feature(observer: Token, game: Game) -> dict[str, Mapping[str, float]]:
    stats, givers = observer.stats, list[str]()
    game.rules.answer_noting(givers, SENSES_OF, stats.senses, observer, game)
    return {
        feature: senses_of(replace(observer, stats=replace(stats, features=stats.features - {feature})), game)
        for feature in givers
    }


def senses_in_range(pair: Pair) -> list[Sense]:
    return [sense for sense, _ in _in_range(pair)]


def _in_range(pair: Pair) -> list[tuple[Sense, float]]:
    return [(sense, feet) for sense, feet in pair.of_observer(_at_work) if _is_in_range(pair, sense, feet)]


def _at_work(observer: Token, game: Game) -> list[tuple[Sense, float]]:
    ranges = senses_of(observer, game) if is_awake(observer) else {}
    return [(_sense(game.rules, name), feet) for name, feet in ranges.items()]


def _is_in_range(pair: Pair, sense: Sense, feet: float) -> bool:
    return pair.within(feet) and (not sense.goes_as_sound or pair.sound_within(feet) is not Sound.BLOCKED)


def is_by_eye(pair: Pair, sense: str) -> bool:
    return sense == SIGHT or (sense != HEARING and _sense(pair.game.rules, sense).uses_eyes)


def senses_of(token: Token, game: Game) -> Mapping[str, float]:
    return game.rules.answer(SENSES_OF, token.stats.senses, token, game)


@cache
def _listed(rules: RuleSet) -> Mapping[str, Sense]:
    return {sense.name: sense for sense in rules.declared(Sense)}


def _sense(rules: RuleSet, name: str) -> Sense:
    listed = _listed(rules)
    return listed.get(name) or replace(listed[UNNAMED], name=name)


def _ranges(ranges: frozenset[float], token: Token, game: Game) -> frozenset[float]:
    return ranges.union(filter(isfinite, (hearing_range(game), *senses_of(token, game).values())))


def _reach(reach: float, token: Token, game: Game) -> float:
    special = (feet for name, feet in senses_of(token, game).items() if _sense(game.rules, name).reaches)
    return max(reach, hearing_range(game), *special)


def _earshot(earshot: float, token: Token, game: Game) -> float:
    special = (feet for name, feet in senses_of(token, game).items() if _sense(game.rules, name).goes_as_sound)
    return max(earshot, hearing_range(game), *special)


RULE = Rule(RANGES.changed_by(_ranges), REACH.changed_by(_reach), EARSHOT.changed_by(_earshot))
