"""What must hold after anything at all. The helper also checks the wording of every line on the way."""

import pickle
from contextlib import contextmanager
from random import Random

import pytest

from rules.engine import Engine
from rules.engine.judging import Judge
from rules.engine.place import Place
from rules.engine.watching import PairCache
from rules.model.outcome import Card
from tests.rules import happenings
from tests.rules.happenings import SEEDS

STEPS = 40


def copied(thing):
    return pickle.loads(pickle.dumps(thing))


@contextmanager
def keeping_nothing():
    """Every judgement starts from an empty cache, and puts each pair to the rules with its exact numbers."""
    judge_doubts, settle = Judge.judge_doubts, Judge.settle

    def doubt_everything(judge):
        judge.state.doubts.targets.update(judge.state.tokens)
        judge.state.doubts.is_map_changed = True
        judge.state.lit_places.clear()
        judge.cache.__init__(judge.state)

    def judge_all(judge):
        if judge.state.doubts:
            doubt_everything(judge)
        judge_doubts(judge)

    def settle_all(judge):
        doubt_everything(judge)
        settle(judge)

    def exactly(place, rule, codes, observers):
        pairs = place.pairs(place.tokens[observer] for observer in observers if observer in codes)
        return {pair.observer.id: rule(pair) for pair in pairs}

    def for_whom(place, rule):
        return (observer for observer, holds in place.results(rule).items() if holds)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Judge, "judge_doubts", judge_all)
        patch.setattr(Judge, "settle", settle_all)
        patch.setattr(Place, "_results", exactly)
        patch.setattr(Place, "observers_for_whom", for_whom)
        patch.setattr(PairCache, "place_of", lambda cache, token: Place(cache._state, token))
        yield


def any_step(rng, play):
    tokens = list(play.scene.tokens)
    if rng.random() < 0.75:
        changes = [happenings.change(rng, play, tokens) for _ in range(rng.choice([1, 1, 1, 2, 4]))]
        return lambda play: play.apply(*changes)
    action, actors = rng.choice(happenings.all_actions(play)), rng.sample(tokens, 2)
    args, total = happenings.command_args(rng, tokens), rng.randint(1, 25)

    def command(play):
        outcome = play.gm(action, *actors, **args)
        play.roll(outcome.answer.rolls, total)
        return outcome

    return command


@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_kept_step_by_step_equals_a_fresh_start_and_a_twin_that_always_judges_everything(seed):
    rng = Random(seed)
    rulings = {"stop_when_found": seed % 3 == 0, "tell_when_found": rng.choice(["never", "seen", "always"])}
    rulings["reactions"] = rng.choice(["ask", "auto"])
    play, twin = happenings.plays(seed, rng, [happenings.things(rng)] * 2, **rulings)
    for _ in range(STEPS):
        step = any_step(rng, play)
        outcome = step(play)
        with keeping_nothing():
            twins_outcome = step(twin)
        assert (outcome.requests, outcome.answer) == (twins_outcome.requests, twins_outcome.answer)
        assert (play.scene, play.standings) == (twin.scene, twin.standings)
        assert sum(isinstance(request, Card) and request.token is None for request in outcome.requests) <= 1
        assert all(request.lines for request in outcome.requests if isinstance(request, Card))

        scene, memories, scene_memory = copied((play.scene, play.memories, play.scene_memory))
        fresh = Engine(scene, play.engine.rules, play.rulings, memories, scene_memory).start()
        assert (fresh.edits, fresh.requests, fresh.findings) == ([], [], [])
        assert fresh.standings == play.standings
        # A standing that changes must be handed out again, so what is held here may not change along with the engine.
        play.standings = copied(play.standings)
