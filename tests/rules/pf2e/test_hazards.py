"""Seeking what is no creature."""

import pytest

from tests.rules.pf2e.pathfinder import SNEAKING, Encounter, rogue
from tests.rules.playing import bystander


@pytest.mark.parametrize(
    ("hazard", "rank", "total", "is_found"),
    [
        ({"stealth": 10, "rank_to_find": 2}, 1, 35, False),
        ({"stealth": 10, "rank_to_find": 2}, 2, 20, True),
        ({"stealth": 10, "rank_to_find": 2}, 2, 19, False),
        ({"stealth": 10, "rank_to_find": 2}, None, 20, True),
        ({"stealth": 0}, 0, 9, False),
        ({"has_numbers": False}, 0, 3, True),
    ],
)
def test_a_hazard_is_found_by_its_dc_and_its_minimum_proficiency(hazard, rank, total, is_found):
    trap = bystander("trap", 3, 0, is_object=True, sneak=SNEAKING, **hazard)
    play = Encounter(rogue(0, 0, sneak=None, perception_rank=rank), trap)
    play.check("rogue", "search", total)
    assert (play.state("rogue", "trap") != "unnoticed") == is_found
