"""A rule that is shown only part of two creatures must make of them what it makes of the whole."""

from random import Random

import pytest

from rules.common.senses.hearing import hears
from rules.engine.pair import SENSE
from rules.model.creatures import Condition
from rules.sets.dnd5e import contact as fifth_edition
from rules.sets.pf2e import contact as pathfinder
from rules.sets.pf2e.cover import cover_of
from tests.rules import happenings
from tests.rules.playing import changed


def with_many_traits(rng, id):
    token = happenings.token(rng, id)
    for _ in range(6):
        token = changed(token, **happenings.trait(rng, [id]))
    senses = {sense: rng.choice([10, 30, 60]) for sense in rng.sample(happenings.SENSES, rng.randrange(4))}
    conditions = rng.sample([*Condition, "cover-standard"], rng.choice([0, 1, 1, 2]))
    acuity = {sense: "precise" for sense in senses if rng.random() < 0.3}
    return changed(token, senses=senses, acuity=acuity, conditions=conditions, off_stage=False)


def plainly(contact_of):
    """How many lines the eyes have is read only to explain a verdict, which is done with the whole pair."""

    def compare(noted):
        contact, features = noted
        return contact._replace(eyes=contact.eyes._replace(lines=contact.eyes.lines > 0)), features

    return contact_of, compare


@pytest.mark.parametrize("seed", range(2, 9))
def test_every_pair_of_creatures_with_many_traits(seed):
    rng = Random(seed)
    things = [*(with_many_traits(rng, f"t{n}") for n in range(20)), *(happenings.scenery(rng) for _ in range(12))]
    (play,) = happenings.plays(seed, rng, [things])
    rules = [(play.engine.rules[SENSE], str), (hears, bool), plainly(fifth_edition.contact_of)]
    if happenings.is_pathfinder(play):
        rules[2:] = [plainly(pathfinder.contact_of), (pathfinder.feels_its_space, bool), (cover_of, tuple)]
    for target in play.scene.tokens.values():
        place = play.engine._queries.fresh_place(target)
        for rule, compare in rules:
            for observer, answer in place.results(rule).items():
                whole = place.pair(play[observer])
                whole.features[:] = [each for each in whole.features if each in observer_features(play[observer])]
                assert compare(answer) == compare(rule(whole)), (observer, target.id)


def observer_features(observer):
    """Those that a pair notes as it is made. The others are about the light on the target, which is the place's."""
    return observer.stats.features & {"wakeful", "robe-of-eyes"}
