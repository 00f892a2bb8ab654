"""Seeded nights of edits and faults, over the real `World` and a model of Foundry and the module."""

import pytest

from tests.simulation.night import Night
from tests.simulation.seeds import seeds


@pytest.mark.parametrize("seed", seeds(25))
def test_no_fault_loses_a_roll_or_a_finding_or_shows_an_unfound_token(seed):
    night = Night(seed)
    for _ in range(3):
        night.play(turns=40)
        night.check()
