"""What must hold after anything at all. The helper also checks the wording of every line on the way."""

import pickle
from random import Random

import pytest

from rules.engine import Engine
from rules.model.outcome import Card
from tests.rules import happenings

SEEDS = range(10)
STEPS = 50


def copied(thing):
    return pickle.loads(pickle.dumps(thing))


def doubt_everything_always(table):
    put_token = table.put_token

    def put_and_doubt(token):
        put_token(token)
        table.stale.update(table.tokens)

    table.put_token = put_and_doubt


def any_step(rng, play):
    tokens = list(play.scene.tokens)
    if rng.random() < 0.75:
        changes = [happenings.change(rng, play, tokens) for _ in range(rng.choice([1, 1, 1, 2, 4]))]
        return lambda play: play.apply(*changes)
    action, actors = rng.choice(happenings.FOR_PLAYERS + happenings.FOR_THE_GM), rng.sample(tokens, 2)
    args, total = happenings.command_args(rng, tokens), rng.randint(1, 25)

    def command(play):
        outcome = play.gm(action, *actors, **args)
        play.roll(outcome.answer.rolls, total)
        return outcome

    return command


@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_kept_step_by_step_equals_a_fresh_start_and_a_twin_that_always_judges_everything(seed):
    rng = Random(seed)
    play, twin = happenings.plays(seed, rng, [happenings.things(rng)] * 2)
    table = play.engine.table
    doubt_everything_always(twin.engine.table)
    for _ in range(STEPS):
        step = any_step(rng, play)
        twin.engine.table.stale.update(twin.scene.tokens)
        outcome, twins_outcome = step(play), step(twin)
        assert (outcome.requests, outcome.answer) == (twins_outcome.requests, twins_outcome.answer)
        assert (play.scene, play.standings) == (twin.scene, twin.standings)
        assert sum(isinstance(request, Card) and request.token is None for request in outcome.requests) <= 1
        assert all(request.lines for request in outcome.requests if isinstance(request, Card))

        scene, memories, scene_memory = copied((play.scene, table.memories, table.scene_memory))
        fresh = Engine(scene, table.rules, table.options, memories, scene_memory).start()
        assert (fresh.edits, fresh.requests, fresh.findings) == ([], [], [])
        assert fresh.standings == play.standings
        # A standing that changes must be handed out again, so what is held here may not change along with the engine.
        play.standings = copied(play.standings)
