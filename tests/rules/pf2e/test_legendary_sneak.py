"""The rogue stands in the open, in bright light, before a goblin whose Perception DC is 12."""

import pytest

from bridge.protocol.wording import word
from tests.rules.pf2e.pathfinder import fight, goblin, rogue


def in_the_open(*features):
    return fight(rogue(0, 0, sneak=None, features=features), goblin(4, 0))


@pytest.mark.parametrize(
    ("features", "total", "state"),
    [(["legendary-sneak"], 12, "hidden"), (["legendary-sneak"], 11, "observed"), (["unknown-feat"], 30, "observed")],
)
def test_a_hide_needs_the_roll_but_no_cover(features, total, state):
    play = in_the_open(*features)
    play.check("rogue", "hide", total)
    assert play.state("goblin", "rogue") == state


def test_a_sneak_may_end_in_the_open_until_the_feat_is_taken_away():
    play = in_the_open("legendary-sneak")
    play.check("rogue", "hide", 12)
    play.move("rogue", (0, 2))
    play.check("rogue", "sneak", 12)
    assert play.state("goblin", "rogue") == "undetected"
    assert "Legendary Sneak" in word(play.explain("goblin", "rogue").reasons)
    play.set("rogue", features=[])
    assert play.state("goblin", "rogue") == "observed"
