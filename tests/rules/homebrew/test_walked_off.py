"""A rogue with no roll stands in a crowd of six (16), and a guard (12) looks on from the north."""

import pytest

from rules.model.scene import Sneak, State
from tests.rules.playing import Play, codes, crowd, goblin, guard, rogue, text

FOLK = [f"folk{number}" for number in range(6)]


def bazaar(*things):
    return Play(rogue(0, 0, sneak=Sneak("blending")), *crowd(0, 0), guard(0, -10), *things)


def walk_crowd(play, east, *along):
    moves = (play.walked(each, (play.place(each)[0] + east, play.place(each)[1])) for each in (*FOLK, *along))
    return play.apply(*moves)


def is_covered(play):
    return play.state("guard", "rogue") == "unnoticed"


@pytest.mark.parametrize(("spaces", "covered"), [(6, True), (7, False), (25, False)])
def test_a_crowd_covers_only_while_it_is_within_the_hiders_speed(spaces, covered):
    play = bazaar()
    walk_crowd(play, spaces)
    assert is_covered(play) == covered


def test_outside_combat_it_ends_when_the_crowd_moves_again():
    play = bazaar()
    walk_crowd(play, 3)
    walk_crowd(play, 1)
    assert not is_covered(play)


def test_a_hider_that_follows_each_time_stays_covered():
    play = bazaar()
    for east in (3, 6, 9):
        walk_crowd(play, 3, "guard")
        assert play.move("rogue", (east, 0)).requests == []
    assert is_covered(play)


@pytest.mark.parametrize(("conditions", "covered"), [([], False), (["blinded"], True)])
def test_outside_combat_it_ends_when_an_enemy_moves_and_then_senses_the_hider(conditions, covered):
    play = bazaar(guard(1, -10, "other", conditions=conditions))
    walk_crowd(play, 4)
    play.move("other", (2, -10))
    assert is_covered(play) == covered


def test_the_player_cannot_tell_that_an_unfound_enemy_has_ended_it():
    play = bazaar(goblin(5, -10, sneak=Sneak("lurking", 30, cover=16), pins={"rogue": State.UNNOTICED}))
    walk_crowd(play, 4)
    before = [play.player(action, "rogue").answer for action in ("why", "heat")]
    play.move("goblin", (6, -10))
    assert not is_covered(play)
    assert [play.player(action, "rogue").answer for action in ("why", "heat")] == before
    assert "why.cover" in codes(before[0]) and "16" in text(before[0])


def test_in_combat_it_lasts_to_the_end_of_the_hiders_next_turn():
    play = bazaar()
    play.turn("folk0")
    walk_crowd(play, 2)
    walk_crowd(play, 2)
    play.turn("guard")
    play.move("guard", (1, -10))
    play.turn("rogue")
    assert is_covered(play)
    play.turn("folk0", round=2)
    assert not is_covered(play)
