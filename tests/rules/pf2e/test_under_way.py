"""Initiative that is rolled, rerolled or corrected after the encounter has begun."""

import pytest

from rules.model.events import Removed
from tests.rules.pf2e.pathfinder import SNEAKING, Encounter, goblin, perception, rogue, stealth, tracker
from tests.rules.playing import buttons, card, codes, text


def begun(ambusher=17):
    """The rogue's DC is 15 and its initiative 20. A second ambusher waits off the table."""
    late = goblin(5, 4, "late", sneak=SNEAKING, off_stage=True)
    play = Encounter(rogue(0, 0, sneak=None), goblin(4, 0, sneak=SNEAKING), late, light="dim")
    play.gather("rogue", "goblin")
    play.initiative(rogue=perception(20), goblin=stealth(ambusher))
    play.turn("rogue")
    return play


def reinforced(*turns):
    play = begun()
    for turn in turns:
        play.turn(*turn)
    play.set("late", off_stage=False)
    return play


@pytest.mark.parametrize(("roll", "state"), [(stealth(10, 1), "observed"), (stealth(14), "hidden")])
@pytest.mark.parametrize("is_rerolled", [False, True])
def test_what_a_roll_gave_away_stays_known_however_soon_the_encounter_ends(roll, state, is_rerolled):
    play = begun(27)
    if is_rerolled:
        play.turn("goblin")
        play.turn("rogue", 2)
    play.initiative(goblin=roll)
    play.apply(Removed("combat", "fight"))
    assert play.state("rogue", "goblin") == state


@pytest.mark.parametrize("turns", [[("goblin", 1)], [("goblin", 1), ("rogue", 2)]])
@pytest.mark.parametrize(("total", "state"), [(24, "unnoticed"), (16, "undetected"), (14, "hidden")])
def test_a_reinforcement_gives_one_table_and_takes_nothing_from_a_winner(turns, total, state):
    play = reinforced(*turns)
    assert play.gather("late").requests == []
    assert play.state("rogue", "goblin") == "undetected"
    assert codes(card(play.initiative(late=stealth(total)))) == ["pf2e.card.initiative"]
    assert (play.state("rogue", "goblin"), play.state("rogue", "late")) == ("undetected", state)


def test_in_the_first_turn_a_late_roll_counts_as_if_made_with_the_rest():
    play = reinforced()
    assert play.gather("late").requests == []
    assert play.state("rogue", "goblin") == "undetected"
    play.initiative(late=stealth(24))
    assert play.states() == {"goblin": {}, "late": {}}


@pytest.mark.parametrize(("total", "state"), [(24, "unnoticed"), (16, "undetected")])
def test_a_secret_roll_in_mid_fight_counts_only_when_its_token_is_added(total, state):
    play = reinforced(("goblin", 1))
    report = card(play.initiative(late=stealth(total)))
    assert text(report).endswith("initiative. Not yet in the encounter: late.")
    assert [button.label.code for button in report.buttons] == ["pf2e.button.pass", "pf2e.button.join"]
    play.turn("rogue", 2)
    assert play.states() == {"goblin": {"rogue": "undetected"}, "late": {}}
    assert tracker(play.press(report, "start")) == [("start", {"late": total})]
    play.gather("late")
    assert (play.state("rogue", "goblin"), play.state("rogue", "late")) == ("undetected", state)


def test_a_reinforcement_that_has_been_located_cannot_pass():
    assert buttons(card(reinforced(("goblin", 1)).initiative(late=stealth(14)))) == ["start"]


def test_a_number_that_is_cleared_and_typed_again_ends_as_if_it_had_been_right():
    play = reinforced(("goblin", 1))
    play.gather("late")
    play.initiative(late=stealth(14))
    play.turn("rogue", 2)
    play.initiative(late=None)
    play.initiative(late=stealth(24))
    assert play.states() == {"goblin": {"rogue": "undetected"}, "late": {}}
