"""What each of 5e's features does to a verdict. A guard's passive Perception is 12, and it hears 30 ft."""

from dataclasses import replace

import pytest

from bridge.protocol.wording import word
from rules.geometry.parts import Glow
from rules.model.events import Removed
from rules.model.scene import Size, Sneak
from tests.rules.playing import FOOT, Play, bystander, card, codes, goblin, guard, lamp, rogue, wall, zone

HOMEBREW, OLD, NEW = EVERY_SET = "homebrew", "dnd5e-2014", "dnd5e-2024"
NEAR, FAR = 4, 10  # within earshot, and beyond it
SUNNY = frozenset({"sunlight"})


def lurker(result=30, **values):
    """In three-quarters cover, so that there is a contest under every rule set."""
    return rogue(0, 0, sneak=Sneak("first", result, cover=12), **values)


def counted(play, observer="guard", target="rogue"):
    """The features that `why` names for the verdict."""
    reasons = play.explain(observer, target).reasons
    lines = [feature for reason in reasons if reason.code == "reason.features" for feature in reason.args["features"]]
    return [line.code.removeprefix("feature.") for line in lines]


def passive(play):
    return play.explain("guard", "rogue").perception


@pytest.mark.parametrize("rules", EVERY_SET)
@pytest.mark.parametrize(
    ("feature", "seeing", "only_hearing"),
    [
        ("two-heads", 17, 17),
        ("sentinel-shield", 17, 17),
        ("rod-of-alertness", 17, 17),
        ("awareness-ioun-stone", 17, 17),
        ("eyes-of-the-eagle", 17, 12),
        ("robe-of-eyes", 17, 12),
        ("enthrall", 7, 7),
    ],
)
def test_an_observers_edge_holds_for_the_senses_that_it_names(rules, feature, seeing, only_hearing):
    play = Play(lurker(), guard(NEAR, 0, features=[feature]), rules=rules)
    assert (passive(play), counted(play)) == (seeing, [feature])
    play.set("guard", conditions=["blinded"])
    assert (passive(play), counted(play)) == (only_hearing, [feature] * (only_hearing != 12))


@pytest.mark.parametrize("rules", EVERY_SET)
def test_advantage_from_several_sources_is_one_five_and_one_disadvantage_cancels_it(rules):
    sheet = {"features": ["two-heads", "eyes-of-the-eagle"], "keen": ["sight"], "perception_mode": "advantage"}
    play = Play(lurker(), guard(FAR, 0, **sheet), rules=rules)
    assert passive(play) == 17
    play.set("rogue", features=["cloak-of-elvenkind"])
    assert passive(play) == 12


@pytest.mark.parametrize(
    ("rules", "editions", "heard"),
    [
        (OLD, {"default": "2024"}, 12),
        (NEW, {"default": "2014"}, 7),
        (HOMEBREW, {}, 12),
        (HOMEBREW, {"default": "2024"}, 7),
        (HOMEBREW, {"default": "2024", "cloak-of-elvenkind": "2014"}, 12),
    ],
)
def test_the_cloak_of_elvenkind_hampers_eyes_in_2014_and_every_sense_in_2024(rules, editions, heard):
    play = Play(lurker(features=["cloak-of-elvenkind"], editions=editions), guard(FAR, 0), rules=rules)
    assert (passive(play), counted(play)) == (7, ["cloak-of-elvenkind"])
    play.move("guard", (NEAR, 0))
    assert passive(play) == heard


def test_truesight_is_sight_to_a_cloak():
    assert (
        passive(Play(lurker(features=["cloak-of-elvenkind"]), guard(FAR, 0, senses={"truesight": 60}), rules=OLD)) == 7
    )


@pytest.mark.parametrize(
    ("rules", "feature", "terrain", "by_sight", "within_earshot"),
    [
        (OLD, "sunlight-sensitivity", SUNNY, 7, 12),
        (HOMEBREW, "sunlight-sensitivity", SUNNY, 7, 12),
        (NEW, "sunlight-sensitivity", SUNNY, 7, 7),
        (NEW, "sunlight-sensitivity", frozenset(), 12, 12),
        (OLD, "sunlight-weakness", SUNNY, 7, 7),
        (OLD, "light-sensitivity", frozenset(), 7, 12),
        (NEW, "light-sensitivity", SUNNY, 12, 12),
    ],
)
def test_glare_hampers_perception(rules, feature, terrain, by_sight, within_earshot):
    play = Play(lurker(), guard(FAR, 0, features=[feature]), rules=rules, terrain=terrain)
    assert passive(play) == by_sight
    play.move("guard", (NEAR, 0))
    assert passive(play) == within_earshot


def test_it_is_the_observer_that_must_stand_in_the_sun():
    kobold = guard(FAR, 0, features=["sunlight-sensitivity"])
    play = Play(lurker(10), kobold, zone(0, -1, FAR, 1, terrain=SUNNY), rules=OLD)
    assert play.state("guard", "rogue") == "unnoticed"
    play.move("guard", (FAR, 2))
    assert play.state("guard", "rogue") == "observed"


@pytest.mark.parametrize("how", ["carried off", "put out"])
def test_a_cloaker_finds_the_sneak_once_the_light_on_it_is_gone(how):
    cloaker = guard(20, 0, features=["light-sensitivity"])
    carried = guard(21, 0, id="bearer", conditions=["blinded"], glow=Glow(10 * FOOT, 10 * FOOT))
    glare = carried if how == "carried off" else lamp(21, 0, bright=10, id="glare")
    play = Play(lurker(10), cloaker, glare, lamp(0, 0, bright=10), rules=OLD, light="dark")
    assert (play.state("guard", "rogue"), play.standings["guard"].hints.always) == (
        "unnoticed",
        {"attack": ("disadvantage",)},
    )
    play.apply(play.walked("bearer", (30, 0)) if how == "carried off" else Removed("lamp", "glare"))
    assert (play.state("guard", "rogue"), play.standings["guard"].hints) == ("observed", None)


@pytest.mark.parametrize("condition", ["deafened", "silenced"])
@pytest.mark.parametrize(("feature", "at_ten_feet"), [("echolocation", "unnoticed"), ("blind-senses", "observed")])
def test_blindsight_by_ear_needs_ears(feature, at_ten_feet, condition):
    play = Play(rogue(0, 0), guard(3, 0, features=[feature], senses={"blindsight": 30}), light="dark")
    assert (play.state("guard", "rogue"), counted(play)) == ("observed", [])
    play.set("guard", conditions=[condition])
    assert (play.state("guard", "rogue"), counted(play)) == ("unnoticed", [feature])
    play.hide("rogue")
    play.move("guard", (2, 0))
    assert play.state("guard", "rogue") == at_ten_feet


@pytest.mark.parametrize("rules", EVERY_SET)
def test_a_wakeful_sleeper_keeps_watch_but_an_unconscious_one_does_not(rules):
    ettin = guard(FAR, 0, features=["wakeful"], conditions=["sleeping", "unconscious"])
    play = Play(rogue(0, 0, sneak=Sneak("first", 30)), ettin, rules=rules)
    assert (play.state("guard", "rogue"), passive(play), counted(play)) == ("observed", 12, ["wakeful"])
    play.set("guard", conditions=["unconscious"])
    assert play.state("guard", "rogue") == "undetected"


def test_the_robe_of_eyes_sees_behind():
    play = Play(rogue(0, 0, sneak=Sneak("first", 30)), guard(FAR, 0, vision_angle=90, facing=0))
    assert play.state("guard", "rogue") == "unnoticed"
    play.set("guard", features=["robe-of-eyes"])
    assert play.state("guard", "rogue") == "observed"


@pytest.mark.parametrize(("spaces", "state"), [(24, "observed"), (25, "unnoticed")])
def test_the_robe_of_eyes_sees_120_ft_in_the_dark(spaces, state):
    play = Play(rogue(0, 0, sneak=None), guard(spaces, 0, features=["robe-of-eyes"]), light="dark")
    assert play.state("guard", "rogue") == state


@pytest.mark.parametrize("rules", EVERY_SET)
def test_web_sense_finds_what_touches_the_same_web_through_any_wall(rules):
    web = frozenset({"web"})
    webs = zone(2, 0, 20, 0, terrain=web), zone(0, 0, 0, 0, id="another", terrain=web)
    play = Play(lurker(99), guard(20, 0, features=["web-sense"]), wall(9, -9, 9, 9), *webs, rules=rules)
    assert (play.state("guard", "rogue"), counted(play)) == ("unnoticed", [])
    outcome = play.move("rogue", (2, 0))
    assert (play.state("guard", "rogue"), counted(play)) == ("hidden", ["web-sense"])
    assert [how.code for *_, how in outcome.findings] == ["how.pinpointed"]


def test_a_scene_can_be_one_web():
    play = Play(lurker(99), guard(20, 0, features=["web-sense"]), light="dark", terrain=frozenset({"web"}))
    assert play.state("guard", "rogue") == "hidden"


@pytest.mark.parametrize("rules", EVERY_SET)
@pytest.mark.parametrize(
    ("spaces", "conditions", "state"), [(2, [], "hidden"), (3, [], "unnoticed"), (2, ["deafened"], "unnoticed")]
)
def test_blindsense_locates_anyone_within_ten_feet_while_it_hears(rules, spaces, conditions, state):
    watcher = guard(spaces, 0, features=["blindsense"], conditions=conditions)
    play = Play(lurker(99, conditions=["invisible"]), watcher, rules=rules)
    assert (play.state("guard", "rogue"), counted(play)) == (state, ["blindsense"] * (state == "hidden"))


def test_feral_senses_locate_the_invisible_who_are_not_hiding_in_2014_and_are_blindsight_in_2024():
    things = rogue(0, 0, conditions=["invisible"]), guard(6, 0, features=["feral-senses"])
    old, new = (Play(*things, rules=rules, options={"hearing_range": 5}) for rules in (OLD, NEW))
    assert (old.state("guard", "rogue"), new.state("guard", "rogue")) == ("hidden", "observed")
    assert (old.standings["guard"].hints.always, new.standings["guard"].hints) == (
        {"attack": ("ignores-unseen",)},
        None,
    )
    old.hide("rogue", 1)
    assert not old.explain("guard", "rogue").state.is_located


@pytest.mark.parametrize(
    ("feature", "target", "reach"),
    [
        ("see-invisibility", {"conditions": ["invisible"]}, None),
        ("true-seeing", {"conditions": ["invisible"]}, 24),
        ("robe-of-eyes", {"conditions": ["invisible"]}, 24),
        ("devils-sight", {"glow": Glow(0, 5 * FOOT, is_darkness=True)}, 24),
        ("ethereal-sight", {"conditions": ["ethereal"]}, 12),
        ("skulker", {"conditions": ["invisible"]}, 2),
    ],
)
def test_a_feature_gives_its_sense_as_far_as_it_says(feature, target, reach):
    play = Play(rogue(0, 0, **target), guard(reach or 40, 0, conditions=["deafened"]), rules=NEW)
    assert play.state("guard", "rogue") == "unnoticed"
    play.set("guard", features=[feature])
    assert (play.state("guard", "rogue"), counted(play)) == ("observed", [feature])
    play.move("guard", ((reach or 40) + 1, 0))
    assert (play.state("guard", "rogue"), counted(play)) == (("unnoticed", []) if reach else ("observed", [feature]))


def test_a_longer_range_on_the_sheet_stands():
    play = Play(rogue(0, 0), guard(FAR, 0, features=["skulker"], senses={"blindsight": 60}), rules=NEW, light="dark")
    assert play.state("guard", "rogue") == "observed"


@pytest.mark.parametrize(
    ("rules", "feature", "light"),
    [
        (HOMEBREW, "faerie-fire", "DIM"),
        (NEW, "starry-wisp", "DIM"),
        (OLD, "shining-smite", "DIM"),
        (NEW, "shining-smite", "BRIGHT"),
    ],
)
def test_an_outlined_creature_is_lit_and_gains_nothing_from_invisibility(rules, feature, light):
    play = Play(rogue(0, 0, conditions=["invisible"], features=[feature]), guard(FAR, 0), rules=rules, light="dark")
    explanation = play.explain("guard", "rogue")
    assert (explanation.state, explanation.light.name, counted(play)) == ("observed", light, [feature])
    play.hide("rogue", 30)
    play.deed("rogue", "attack")
    assert play["rogue"].sneak is None


def test_an_outlined_creature_gains_nothing_by_keeping_still_or_holding_its_breath():
    play = Play(rogue(0, 0, conditions=["invisible"], features=["faerie-fire"]), guard(NEAR, 0), light="dark")
    assert codes(play.player("hide", "rogue", still=True).answer) == ["refusal.still-needs-invisible"]
    play.hide("rogue", 20, holding_breath=True)
    assert play.explain("guard", "rogue").stealth == 20


def test_a_glowing_creature_is_seen_clearly_in_the_dark_but_not_in_thick_smoke():
    things = rogue(0, 0, features=["illumination"], sneak=Sneak("first", 30)), guard(FAR, 0)
    assert Play(*things, light="dark").state("guard", "rogue") == "observed"
    assert Play(*things, zone(0, 0, 0, 0, obscured="heavy"), light="dark").state("guard", "rogue") == "unnoticed"


@pytest.mark.parametrize("rules", EVERY_SET)
@pytest.mark.parametrize(
    ("light", "more", "state"),
    [
        ("dark", None, "unnoticed"),
        ("dim", None, "observed"),
        *(("dark", sense, "observed") for sense in ("devils-sight", "truesight", "blindsight", "see-invisibility")),
    ],
)
def test_umbral_sight_hides_only_from_darkvision_and_only_in_darkness(rules, light, more, state):
    senses = dict.fromkeys(filter(None, ("darkvision", more)), 60)
    stalker = rogue(0, 0, features=["umbral-sight"], sneak=Sneak("first", 3))
    play = Play(stalker, guard(FAR, 0, senses=senses), rules=rules, light=light)
    assert (play.state("guard", "rogue"), counted(play)) == (state, ["umbral-sight"] * (state == "unnoticed"))


@pytest.mark.parametrize(("light", "state"), [("dark", "hidden"), ("dim", None)])
def test_after_an_attack_in_darkness_umbral_sight_leaves_only_a_marker(light, state):
    play = Play(rogue(0, 0, features=["umbral-sight"]), goblin(NEAR, 0), light=light)
    play.hide("rogue", 30)
    play.deed("rogue", "attack")
    assert (play.verdict("rogue") and play.state("goblin", "rogue")) == state


@pytest.mark.parametrize(
    ("rules", "feature", "senses", "state"),
    [
        (NEW, "mask-of-the-wild", {}, "unnoticed"),
        (NEW, "mask-of-the-wild", {"blindsight": 60}, "observed"),
        (NEW, "skulker", {}, "observed"),
        (OLD, "mask-of-the-wild", {"truesight": 60}, "unnoticed"),
        (OLD, "skulker", {"truesight": 60}, "unnoticed"),
        (OLD, "two-heads", {"truesight": 60}, "observed"),
    ],
)
def test_light_obscurement_is_enough_for_some(rules, feature, senses, state):
    things = rogue(0, 0, features=[feature], sneak=Sneak("first", 30)), guard(FAR, 0, senses=senses)
    assert Play(*things, zone(0, 0, 0, 0, obscured="light"), rules=rules).state("guard", "rogue") == state


def test_dim_light_is_no_foliage():
    elf = rogue(0, 0, features=["mask-of-the-wild"], sneak=Sneak("first", 30))
    assert Play(elf, guard(FAR, 0), rules=NEW, light="dim").state("guard", "rogue") == "observed"


@pytest.mark.parametrize(("rules", "score"), [(OLD, 12), (NEW, 7)])
def test_dim_light_does_not_hinder_a_2014_skulker(rules, score):
    assert passive(Play(lurker(), guard(FAR, 0, features=["skulker"]), rules=rules, light="dim")) == score


@pytest.mark.parametrize("rules", EVERY_SET)
def test_a_halfling_hides_behind_a_larger_creature_even_an_enemy(rules):
    halfling = rogue(0, 0, size=Size.SMALL, features=["naturally-stealthy"], sneak=Sneak("first", 30))
    play = Play(halfling, guard(1, 0, id="ogre"), guard(FAR, 0), rules=rules)
    assert (play.state("guard", "rogue"), counted(play)) == ("unnoticed", ["naturally-stealthy"])
    assert play.state("ogre", "rogue") == "observed"
    play.move("ogre", (0, 1))
    assert play.state("guard", "rogue") == "observed"


@pytest.mark.parametrize("screen", [{"size": Size.SMALL}, {"conditions": ["dead"]}])
def test_a_creature_of_its_own_size_or_a_fallen_one_hides_no_halfling(screen):
    halfling = rogue(0, 0, size=Size.SMALL, features=["naturally-stealthy"], sneak=Sneak("first", 30))
    assert (
        Play(halfling, bystander("folk", 1, 0, **screen), guard(FAR, 0), rules=NEW).state("guard", "rogue")
        == "observed"
    )


def test_the_gms_why_names_the_features():
    play = Play(lurker(features=["cloak-of-elvenkind"]), guard(FAR, 0, features=["two-heads"]))
    (line,) = play.gm("why", "rogue").answer.lines
    assert "features that count: Cloak of Elvenkind, Two Heads" in word(line)


class TestSunlightQuestion:
    KOBOLD = goblin(FAR, 0, features=["sunlight-sensitivity"])

    def test_the_gm_is_asked_once_and_the_button_sets_it(self):
        play = Play(lurker(), guard(FAR, 1, features=["light-sensitivity"]), terrain=frozenset({"snow"}))
        asked = card(play.apply(self.KOBOLD))
        assert codes(asked) == ["card.is-it-sunlight"]
        assert not card(play.apply(goblin(FAR, 2, id="other", features=["sunlight-weakness"]))).lines
        assert play.explain("goblin", "rogue").perception == 9
        assert play.press(asked, "sunlight").terrain == {"snow", "sunlight"}
        assert play.explain("goblin", "rogue").perception == 4
        assert codes(play.player("sunlight").answer) == ["refusal.gm-only"]

    def test_a_lamp_raises_no_question_but_daybreak_does(self):
        play = Play(self.KOBOLD, lamp(FAR, 0, bright=20), light="dim")
        assert not card(play.opening).lines
        assert codes(card(play.gm("ambient", light="bright"))) == ["card.is-it-sunlight"]

    def test_nor_is_it_asked_of_a_gm_who_has_said_where_the_sun_is_or_about_a_token_off_the_table(self):
        plays = (
            Play(self.KOBOLD, terrain=SUNNY),
            Play(self.KOBOLD, zone(0, 0, 1, 1, terrain=SUNNY)),
            Play(replace(self.KOBOLD, off_stage=True)),
        )
        assert [codes(card(play.opening)) for play in plays] == [[], [], []]
