"""What is learnt of a sneak between its move and its roll stands. Its Stealth DC is 15, and the seeker's DC 15."""

from dataclasses import replace

import pytest

from rules.model.outcome import Roll
from tests.rules.pf2e.pathfinder import Encounter, fight, goblin, rogue
from tests.rules.playing import bystander, card, text


def moved(*things):
    """The goblin has hidden in dim light and moved, and its Sneak is not rolled."""
    play = Encounter(rogue(0, 0, sneak=None), goblin(4, 0), *things, light="dim")
    play.turn("goblin", round=3)
    play.check("goblin", "hide", 30)
    play.move("goblin", (4, 2))
    assert play.state("rogue", "goblin") == "undetected"
    return play


def roll_at_turns_end(play, total):
    play.roll([request for request in play.turn("rogue", round=3).requests if isinstance(request, Roll)], total)
    return play.state("rogue", "goblin")


@pytest.mark.parametrize(
    ("seek", "sneak", "state"),
    [
        (25, 30, "observed"),
        (25, 14, "observed"),
        (15, 30, "hidden"),
        (15, 5, "observed"),
        (14, 30, "undetected"),
        (14, 14, "hidden"),
    ],
)
def test_the_seeker_keeps_the_better_of_its_seek_and_the_sneak(seek, sneak, state):
    play = moved(rogue(0, 1, "friend", sneak=None))
    play.check("rogue", "search", seek)
    assert roll_at_turns_end(play, sneak) == state
    assert sneak < 30 or play.state("friend", "goblin") == "undetected"


def test_speech_and_pointing_out_stand_too():
    play = moved()
    play.gm("speak", "goblin")
    assert roll_at_turns_end(play, 30) == "hidden"
    play = moved(rogue(0, 1, "friend", sneak=None))
    play.check("friend", "search", 25)
    play.player("point", "friend")
    assert roll_at_turns_end(play, 30) == "hidden"


def test_a_seek_that_the_gm_takes_back_does_not_stand():
    play = moved()
    play.check("rogue", "search", 25)
    play.gm("undo")
    assert roll_at_turns_end(play, 30) == "undetected"


@pytest.mark.parametrize(("seek", "state"), [(15, "undetected"), (25, "observed")])
def test_a_further_move_sets_out_from_what_the_seeker_knows(seek, state):
    play = moved()
    play.check("rogue", "search", seek)
    play.move("goblin", (4, 4))
    assert play.state("rogue", "goblin") == state
    assert roll_at_turns_end(play, 30) == state


def test_a_crowd_does_not_push_the_enemies_off_a_rolls_card():
    folk = [replace(bystander(f"folk{number}", 2, number - 6), name=f"Shopper {number % 9}") for number in range(12)]
    play = fight(rogue(0, 0, sneak=None), *folk, goblin(4, 0))
    said = text(card(play.check("rogue", "hide", 5)))
    assert said.index("goblin") < said.index("Shopper 0 ×2")
