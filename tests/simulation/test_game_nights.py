"""Seeded nights of edits and faults, over the real `World` and a model of Foundry and the module."""

import pytest

from bridge.live import patches
from tests.simulation.night import Night
from tests.simulation.seeds import seeds


def play(night):
    for _ in range(3):
        night.play(turns=40)
        night.check()


@pytest.mark.parametrize("seed", seeds(15))
def test_no_fault_loses_a_roll_or_a_finding_or_shows_an_unfound_token(seed):
    play(Night(seed))


@pytest.mark.parametrize("seed", seeds(10))
def test_nor_with_partial_writes(seed, monkeypatch):
    monkeypatch.setattr(patches, "SMALL_FLAG_BYTES", 0)
    play(Night(seed, accepts=["partial-writes"]))


def test_a_late_write_makes_no_body_of_a_token_that_was_deleted_and_came_back_awake():
    play(Night(151, accepts=["partial-writes"]))
