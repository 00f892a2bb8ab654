"""Attacks that do not give a sneak away, and unseen attackers where nobody sneaks."""

import pytest

from rules.model.outcome import Hints, Tags
from rules.model.scene import Sneak
from tests.rules.dnd5e.test_features import EVERY_SET, FAR, NEW, OLD
from tests.rules.playing import Play, buttons, card, codes, goblin, guard, lamp, rogue, text, zone


@pytest.mark.parametrize(
    ("rules", "deed", "stays"),
    [
        (OLD, {"kind": "attack", "ranged": True, "missed": True}, True),
        (OLD, {"kind": "attack", "missed": True}, False),
        (OLD, {"kind": "attack", "ranged": True}, False),
        (NEW, {"kind": "attack", "missed": True}, True),
        (NEW, {"kind": "attack"}, False),
        (NEW, {"kind": "spell", "verbal": True, "missed": True}, False),
    ],
)
def test_a_skulkers_miss_does_not_reveal_it(rules, deed, stays):
    play = Play(rogue(0, 0, features=["skulker"], sneak=Sneak("first", 30, cover=12)), guard(FAR, 0), rules=rules)
    told = text(card(play.deed("rogue", **deed), "rogue"))
    assert (play["rogue"].sneak is not None, "Skulker" in told) == (stays, stays)
    assert play.state("guard", "rogue") == ("unnoticed" if stays else "observed")


def test_an_npcs_miss_is_told_to_the_gm_alone():
    play = Play(rogue(0, 0), goblin(FAR, 0, features=["skulker"], sneak=Sneak("first", 30, cover=12)), rules=NEW)
    assert [request.token for request in play.deed("goblin", "attack", missed=True).requests] == [None]


class TestStealthAttack:
    @staticmethod
    def thief(*more, rules=NEW):
        """It has three-quarters cover on two spaces, and half cover on a third."""
        covers = zone(0, 0, 0, 1, cover=12), zone(0, 3, 0, 3, id="crate", cover=8)
        hider = rogue(0, 0, features=["supreme-sneak"], sneak=Sneak("first", 30))
        return Play(hider, guard(FAR, 0), *covers, *more, rules=rules)

    @pytest.mark.parametrize(("row", "stays"), [(1, True), (3, False)])
    def test_a_hit_reveals_it_only_if_the_turn_ends_out_of_three_quarters_cover(self, row, stays):
        play = self.thief()
        play.turn("rogue")
        assert buttons(card(play.deed("rogue", "attack"), "rogue")) == ["reveal"]
        play.move("rogue", (0, row))
        assert play["rogue"].sneak
        told = codes(card(play.turn("guard"), "rogue"))
        assert (play["rogue"].sneak is not None, told) == (stays, [] if stays else ["card.stealth-attack-fails"])

    @pytest.mark.parametrize(("row", "stays"), [(1, True), (3, False)])
    def test_outside_combat_the_cover_is_needed_at_once(self, row, stays):
        play = self.thief()
        play.move("rogue", (0, row))
        play.deed("rogue", "attack")
        assert (play["rogue"].sneak is not None) == stays

    @pytest.mark.parametrize(("rules", "missed"), [(NEW, True), (OLD, False)])
    def test_a_miss_has_no_die_to_pay_with_and_2014_has_no_such_attack(self, rules, missed):
        play = self.thief(rules=rules)
        play.deed("rogue", "attack", missed=missed)
        assert play["rogue"].sneak is None

    def test_an_unfound_enemy_on_its_open_side_does_not_end_it(self):
        hider = rogue(0, 0, features=["supreme-sneak"], sneak=Sneak("first", 30))
        behind = goblin(-FAR, 0, sneak=Sneak("lurking", 30, cover=16))
        play = Play(hider, guard(FAR, 0), behind, zone(1, 0, 1, 0, cover=12), rules=NEW)
        play.deed("rogue", "attack")
        assert (play.state("guard", "rogue"), play.state("goblin", "rogue")) == ("unnoticed", "observed")


def unseen_by_all_but(*observers):
    by = dict.fromkeys(observers, ())
    return Hints(None, Tags(["advantage"], by), Tags(["disadvantage"], by))


@pytest.mark.parametrize("rules", EVERY_SET)
def test_by_ruling_attacks_go_by_who_sees_whom_where_nobody_sneaks(rules):
    things = rogue(0, 0), goblin(4, 0), lamp(0, 9, bright=10)
    play = Play(*things, rules=rules, light="dark", options={"unseen_attackers": "everyone"})
    assert play.standings["goblin"].hints == unseen_by_all_but()
    assert play.standings["rogue"].hints == unseen_by_all_but("goblin")
    play.move("goblin", (0, 9))
    assert play.standings["goblin"].hints == unseen_by_all_but("rogue")
    play.set("rogue", conditions=["blinded"])
    assert play.standings["goblin"].hints == unseen_by_all_but()
    play.set("goblin", off_stage=True)
    assert play.standings["goblin"].hints is None


def test_by_default_those_who_do_not_sneak_have_no_hints_and_a_move_touches_only_the_mover():
    play = Play(rogue(0, 0), goblin(4, 0), light="dark")
    assert [standing.hints for standing in play.standings.values()] == [None, None]
    assert play.move("goblin", (20, 0)).standings.keys() == {"goblin"}
