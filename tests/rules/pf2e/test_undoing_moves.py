from rules.model.outcome import Roll
from tests.rules.pf2e.pathfinder import fight, goblin, perception, rogue
from tests.rules.playing import zone


def test_a_move_that_is_undone_is_not_rolled_as_a_sneak_when_the_turn_ends():
    play = fight(rogue(0, 0, sneak=None, initiative=perception(10)), goblin(4, 0), zone(0, 0, 0, 0, cover=12))
    play.check("rogue", "hide", 30)
    play.move("rogue", (0, 3))
    assert play.state("goblin", "rogue") == "observed"
    play.gm("undo")
    assert not [request for request in play.turn("goblin", round=3).requests if isinstance(request, Roll)]
    assert (play.place("rogue"), play.state("goblin", "rogue")) == ((0, 0), "hidden")
