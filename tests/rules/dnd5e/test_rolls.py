"""What features do to Stealth and Perception rolls, group checks, and correcting a total."""

import pytest

from rules.model.events import Deed
from rules.model.outcome import Roll
from rules.model.scene import Sneak, Vigilance
from tests.rules.dnd5e.test_features import EVERY_SET, FAR, HOMEBREW, NEAR, NEW, OLD, SUNNY
from tests.rules.playing import Play, buttons, card, changed, codes, goblin, guard, rogue, text, zone


def hiders_scene(rules=HOMEBREW, *more, terrain=frozenset(), light="dim", **sheet):
    """The rogue sees the guard, so the homebrew gives it no disadvantage."""
    return Play(rogue(0, 0, **sheet), guard(FAR, 0), *more, rules=rules, light=light, terrain=terrain)


def asked(play, action="hide", **args):
    (roll,) = play.gm(action, "rogue", **args).answer.rolls
    return roll


@pytest.mark.parametrize("rules", EVERY_SET)
@pytest.mark.parametrize(
    ("feature", "terrain", "mode"),
    [
        ("stone-camouflage", "stone", "advantage"),
        ("stone-camouflage", "rubble", "advantage"),
        ("stone-camouflage", "snow", None),
        ("snow-camouflage", "snow", "advantage"),
        ("underwater-camouflage", "water", "advantage"),
        ("cloak-of-elvenkind", "", "advantage"),
        ("boots-of-elvenkind", "", "advantage"),
        ("cloak-of-the-bat", "", "advantage"),
        ("sunlight-weakness", "sunlight", "disadvantage"),
        ("sunlight-weakness", "stone", None),
    ],
)
def test_a_hide_has_the_mode_that_a_feature_gives_it_there(rules, feature, terrain, mode):
    play = hiders_scene(rules, zone(0, 0, 0, 0, terrain=frozenset({terrain})), light="bright", features=[feature])
    assert asked(play).mode == mode


@pytest.mark.parametrize(("rules", "mode"), [(OLD, None), (NEW, "disadvantage")])
def test_sunlight_sensitivity_hampers_stealth_only_in_2024(rules, mode):
    assert asked(hiders_scene(rules, terrain=SUNNY, light="bright", features=["sunlight-sensitivity"])).mode == mode


def test_a_features_advantage_cancels_the_disadvantage_of_hiding_from_nobody():
    assert asked(Play(rogue(0, 0, features=["boots-of-elvenkind"]))).mode is None


def test_a_2024_skulker_has_advantage_to_hide_in_combat_but_not_on_a_new_check():
    play, old = (hiders_scene(features=["skulker"], editions={"default": edition}) for edition in ("2024", "2014"))
    assert asked(play).mode is None
    for each in (play, old):
        each.turn("rogue")
    assert (asked(play).mode, asked(old).mode) == ("advantage", None)
    play.hide("rogue", 20)
    assert asked(play, "reroll").mode is None


@pytest.mark.parametrize("rules", EVERY_SET)
def test_why_names_what_counted_on_the_roll_until_the_next_one(rules):
    play = hiders_scene(rules, features=["boots-of-elvenkind", "pass-without-trace", "snow-camouflage"])
    roll = asked(play)
    assert (roll.mode, roll.bonus) == ("advantage", 10)
    play.roll([roll], 27)
    play.set("rogue", features=["pass-without-trace"])
    assert play.explain("guard", "rogue").stealth == 27
    for answer in (play.gm("why", "rogue").answer, play.player("why", "rogue").answer):
        assert "counted: Boots of Elvenkind, Pass without Trace" in text(answer)
    play.hide("rogue", 12)
    assert "counted" not in text(play.gm("why", "rogue").answer)


def test_a_new_check_has_the_features_of_its_own_place():
    play = hiders_scene(HOMEBREW, zone(0, 1, 0, 1, terrain=frozenset({"snow"})), features=["snow-camouflage"])
    play.roll([asked(play)], 20)
    play.move("rogue", (0, 1))
    roll = asked(play, "reroll")
    assert roll.mode == "advantage"
    assert "Snow Camouflage" not in text(play.player("why", "rogue").answer)
    play.roll([roll], 21)
    assert "Snow Camouflage" in text(play.player("why", "rogue").answer)


@pytest.mark.parametrize("rules", EVERY_SET)
@pytest.mark.parametrize(
    ("features", "args", "wanted"),
    [
        (["pass-without-trace"], {"sheet": True}, {"check": None, "total": 24}),
        (
            ["pass-without-trace", "cloak-of-the-bat"],
            {"sheet": True},
            {"check": "stealth", "at_least": 24, "bonus": 10},
        ),
        (["cloak-of-the-bat"], {"sheet": True, "mode": "advantage"}, {"check": None, "total": 14}),
        (["cloak-of-the-bat"], {"sheet": True, "mode": "disadvantage"}, {"check": "stealth", "mode": "advantage"}),
        (["sunlight-weakness"], {"sheet": True}, {"check": "stealth", "at_most": 14}),
        (["pass-without-trace", "cloak-of-the-bat"], {}, {"check": None, "total": 14}),
    ],
)
def test_a_roll_from_the_sheet_gets_what_it_lacks_and_a_typed_total_stands(rules, features, args, wanted):
    roll = asked(hiders_scene(rules, terrain=SUNNY, light="bright", features=features), result=14, **args)
    assert roll == Roll(**{"token": "rogue", "sneak": Sneak()} | wanted)


def test_the_gms_leave_for_a_second_try_keeps_what_kind_of_roll_it_was():
    play = hiders_scene(features=["pass-without-trace"])
    play.hide("rogue", 5)
    held = card(play.player("hide", "rogue", result=14, sheet=True))
    assert play.press(held, "hide").answer.rolls[0].total == 24


class TestSupremeSneak:
    def test_in_2014_it_gives_advantage_up_to_half_speed_in_a_turn(self):
        play = hiders_scene(OLD, features=["supreme-sneak"])
        play.turn("rogue")
        play.move("rogue", (0, 2))
        play.move("rogue", (0, 3))
        roll = asked(play)
        assert roll.mode == "advantage"
        play.roll([roll], 20)
        assert codes(card(play.move("rogue", (0, 4)))) == ["card.too-fast"]
        assert asked(play).mode is None
        play.turn("rogue", round=2)
        assert asked(play).mode == "advantage"

    def test_outside_combat_only_the_last_move_made_sneaking_counts(self):
        play = hiders_scene(features=["supreme-sneak"])
        play.move("rogue", (0, 8))
        assert asked(play).mode == "advantage"
        play.hide("rogue", 20)
        play.move("rogue", (0, 4))
        assert asked(play, "reroll").mode is None
        play.move("rogue", (0, 1))
        assert asked(play, "reroll").mode == "advantage"

    def test_in_2024_it_gives_none(self):
        assert asked(hiders_scene(NEW, features=["supreme-sneak"])).mode is None


class TestSearching:
    @staticmethod
    def finds(total, searcher, hider=None, spaces=FAR, **deed):
        """Against a Stealth of 20."""
        sneak = goblin(spaces, 0, sneak=Sneak("first", 20, cover=8), **hider or {})
        play = Play(rogue(0, 0, **searcher), sneak, rules=OLD)
        return bool(play.deed("rogue", "search", total=total, **deed).findings)

    @pytest.mark.parametrize(
        ("features", "mode", "tags"),
        [
            (["sentinel-shield"], "advantage", ("advantage",)),
            (["enthrall"], "disadvantage", ("disadvantage",)),
            (["sunlight-weakness", "two-heads"], None, ("advantage", "disadvantage")),
            (["eyes-of-the-eagle"], None, None),
        ],
    )
    def test_what_holds_for_all_perception_goes_on_the_dice(self, features, mode, tags):
        play = hiders_scene(terrain=SUNNY, light="bright", features=features)
        hints = play.standings["rogue"].hints
        assert (asked(play, "search").mode, hints and hints.always["perception"]) == (mode, tags)

    @pytest.mark.parametrize(
        ("least", "searcher", "hider", "more"),
        [
            (21, {}, {}, {}),
            (21, {"features": ["sentinel-shield"]}, {}, {}),
            (16, {"features": ["eyes-of-the-eagle"]}, {}, {}),
            (21, {"features": ["eyes-of-the-eagle"]}, {}, {"mode": "advantage"}),
            (21, {"features": ["eyes-of-the-eagle"], "perception_mode": "advantage"}, {}, {}),
            (21, {"features": ["eyes-of-the-eagle"]}, {"conditions": ["invisible"]}, {"spaces": NEAR}),
            (26, {}, {"features": ["cloak-of-elvenkind"]}, {}),
            (21, {}, {"features": ["cloak-of-elvenkind"]}, {"spaces": NEAR}),
            (21, {"features": ["enthrall"]}, {"features": ["cloak-of-elvenkind"]}, {}),
            (21, {"busy": True, "is_player_character": False}, {}, {}),
        ],
    )
    def test_what_holds_for_one_sense_or_one_creature_is_five_on_the_total(self, least, searcher, hider, more):
        assert [self.finds(total, searcher, hider, **more) for total in (least - 1, least)] == [False, True]

    def test_a_distracted_watcher_has_its_disadvantage_already(self):
        hider = goblin(FAR, 0, sneak=Sneak("first", 20, cover=8), features=["cloak-of-elvenkind"])
        play = Play(rogue(0, 0, vigilance=Vigilance("enemies", distracted=True)), hider)
        assert play.deed("rogue", "search", total=21).findings

    def test_a_sheets_roll_brings_its_mode_along(self):
        assert asked(hiders_scene(), "search", result=9, mode="advantage").deed == {
            "kind": "search",
            "mode": "advantage",
        }


class TestGroupCheck:
    @staticmethod
    def party(size, rules=HOMEBREW):
        members = [rogue(0, row, id=f"hero{row}") for row in range(size)]
        return Play(*members, guard(NEAR, 0), zone(0, 0, 0, size, cover=12), rules=rules), [each.id for each in members]

    @staticmethod
    def come_back(play, rolls, totals, **more):
        pairs = zip(rolls, totals, strict=False)
        deeds = (
            Deed(roll.token, roll.deed["kind"], total, targets=tuple(roll.deed["targets"]), **more)
            for roll, total in pairs
        )
        outcome = play.apply(*deeds)
        return outcome, [request for request in outcome.requests if isinstance(request, Roll)]

    @pytest.mark.parametrize("rules", EVERY_SET)
    @pytest.mark.parametrize(
        ("totals", "shared"), [((20, 15, 9, 4), 15), ((4, 30, 16), 16), ((3, 18), 18), ((25, 2, 19, 1, 17), 17)]
    )
    def test_all_hide_with_the_total_that_half_of_them_reached(self, rules, totals, shared):
        play, members = self.party(len(totals), rules)
        rolls = play.player("hide", *members, group=True).answer.rolls
        assert {(roll.check, roll.sneak) for roll in rolls} == {("stealth", None)}
        outcome, hides = self.come_back(play, rolls, totals)
        assert codes(card(outcome)) == ["card.group-check"]
        assert not play.roll(hides).findings
        assert [play[member].sneak.result for member in members] == [shared] * len(totals)

    def test_each_keeps_its_own_edge_and_what_the_hide_said_and_whoever_does_not_roll_is_left_out(self):
        play, members = self.party(3)
        play.set("hero0", features=["boots-of-elvenkind"])
        rolls = play.gm("hide", *members, group=True, cover=16).answer.rolls
        assert [roll.mode for roll in rolls] == ["advantage", None, None]
        play.roll(self.come_back(play, rolls, (6, 21))[1])
        assert [play[member].sneak and play[member].sneak.cover for member in members] == [16, 16, None]
        assert "Boots of Elvenkind" in text(play.player("why", "hero0").answer)

    def test_a_blind_roll_keeps_the_groups_total_from_the_player(self):
        play, members = self.party(2)
        rolls = play.player("hide", *members, group=True).answer.rolls
        outcome, hides = self.come_back(play, rolls, (17, 4), blind=True)
        play.roll(hides)
        assert "17" not in text(play.player("why", "hero1").answer) + text(card(outcome, "hero1"))

    def test_a_player_cannot_enlist_anothers_token_and_one_token_is_no_group(self):
        play, _ = self.party(1)
        assert codes(play.player("hide", "hero0", "guard", group=True).answer) == ["refusal.not-yours"]
        assert play.player("hide", "hero0", group=True).answer.rolls[0].sneak == Sneak()


class TestCorrectingATotal:
    @pytest.mark.parametrize("rules", EVERY_SET)
    @pytest.mark.parametrize(
        ("during", "after"),
        [({"stealth": 15}, {"stealth": 5}), ({"features": ["pass-without-trace"]}, {"features": []})],
    )
    def test_the_total_stands_until_the_gm_presses_the_one_button(self, rules, during, after):
        party = [rogue(0, row, id=name, **during) for row, name in enumerate(("rogue", "monk"))]
        play = Play(*party, guard(NEAR, 0), rules=rules, light="dark")
        play.roll(play.gm("hide", "rogue", "monk").answer.rolls, 21)
        outcome = play.apply(*(changed(play[each.id], **after) for each in party))
        assert (codes(card(outcome)), buttons(card(outcome))) == (["card.drifted"], ["correct-total"])
        assert (play["rogue"].sneak.result, outcome.findings, card(outcome, "rogue").lines) == (21, [], [])

        play.press(card(outcome), "correct-total")
        assert [(play[each.id].sneak.result, play.state("guard", each.id)) for each in party] == [(11, "hidden")] * 2
        assert "Pass without Trace" not in text(play.gm("why", "rogue").answer)
        assert codes(play.press(card(outcome), "correct-total").answer) == ["refusal.nothing-to-correct"]

    def test_an_effect_that_began_after_the_roll_leaves_nothing_to_correct_when_it_ends(self):
        play = hiders_scene()
        play.hide("rogue", 15)
        begun = card(play.set("rogue", stealth=10))
        assert not card(play.set("rogue", stealth=0)).lines
        assert not play.press(begun, "correct-total").answer.ok

    def test_a_new_check_or_a_total_set_by_hand_needs_no_correction(self):
        for renew in (
            lambda play: play.deed("rogue", "reroll", total=18),
            lambda play: play.set("rogue", sneak=Sneak(play["rogue"].sneak.id, 18)),
        ):
            play = hiders_scene(stealth=10)
            play.hide("rogue", 25)
            ended = card(play.set("rogue", stealth=0))
            renew(play)
            assert (play.press(ended, "correct-total").answer.ok, play["rogue"].sneak.result) == (False, 18)
