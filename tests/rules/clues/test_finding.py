"""Who finds a clue under each rule set, and who is told what."""

from dataclasses import replace

import pytest

from rules.geometry.parts import Level
from rules.model.events import Removed
from rules.model.outcome import RevealDoor
from rules.model.scene import Clue, Vigilance
from tests.rules.clues.dungeon import RULES, finds, hazard, marks, on_level, pit, rolls, secret_door
from tests.rules.playing import Play, buttons, card, codes, goblin, hero, lamp, text, wall, zone

every_rule_set = pytest.mark.parametrize("rules", RULES)
THINGS = {
    "door": secret_door(3, 0),
    "region": pit(3, 0),
    "token": goblin(3, 0, clue=Clue("", "", 15)),
    "hazard": hazard(3, 0, stealth=5, rank_to_find=1),
}


@every_rule_set
@pytest.mark.parametrize("thing", THINGS)
def test_a_search_that_meets_the_dc_finds_it_once_and_only_the_gm_hears(rules, thing):
    play = Play(hero("ann", 0, 0), THINGS[thing], rules=rules)
    assert not finds(play.opening)
    miss, hit = play.deed("ann", "search", total=14), play.deed("ann", "search", total=15)
    assert (finds(miss), finds(hit)) == (False, True)
    assert card(hit, "ann") == card(miss, "ann") and not marks(play, "ann")
    assert not finds(play.deed("ann", "search", total=25))


@every_rule_set
@pytest.mark.parametrize(
    ("others", "light", "traits"),
    [
        ([wall(2.5, -9, 2.5, 9)], "bright", {}),  # the pit lies flush against its far side
        ([], "dark", {}),
        ([], "bright", {"conditions": ["blinded"]}),
        ([], "bright", {"vision_angle": 90, "facing": 180}),
        ([], "bright", {"is_vision_off": True}),
        ([], "bright", {"is_player_character": False}),
    ],
)
def test_no_roll_finds_what_is_out_of_sight_and_no_npc_finds_anything(rules, others, light, traits):
    play = Play(hero("ann", 0, 0, **traits), pit(3, 0), *others, rules=rules, light=light)
    assert not finds(play.deed("ann", "search", total=40))


def test_any_part_of_a_region_that_is_in_sight_will_do():
    tracks = zone(3, 0, 3, 7, clue=Clue("", "", 15))
    assert finds(Play(hero("ann", 0, 0), tracks, wall(2.5, -9, 2.5, 2)).deed("ann", "search", total=15))


@pytest.mark.parametrize("level", ["cellar", "attic"])
def test_a_trap_on_a_level_that_cannot_be_seen_is_not_found(level):
    play = Play(on_level(hero("ann", 0, 0), level), pit(3, 0, levels=frozenset({"attic"})))
    settings = play.scene.settings
    play.apply(replace(settings, environment=replace(settings.environment, levels=(Level("cellar"), Level("attic")))))
    assert finds(play.deed("ann", "search", total=40)) == (level == "attic")


@pytest.mark.parametrize("rules", ["dnd5e-2014", "dnd5e-2024"])
@pytest.mark.parametrize(
    ("wis", "light", "is_found"), [(5, "bright", True), (4, "bright", False), (9, "dim", False), (10, "dim", True)]
)
def test_by_the_book_passive_perception_finds_it_on_the_way_past(rules, wis, light, is_found):
    walls = wall(1, -20, 1, -0.5), wall(1, 0.5, 1, 20)
    play = Play(hero("ann", 0, -9, wis=wis), goblin(4, 1, wis=20), pit(3, 0), *walls, rules=rules, light=light)
    assert not finds(play.opening)
    assert finds(play.move("ann", (0, 9))) == is_found
    assert not play.move("ann", (0, -9)).requests


@pytest.mark.parametrize("change", [lamp(3, 0, 20, 40), pit(0, 3, id="new")])
def test_someone_who_stands_still_notices_what_is_lit_or_laid(change):
    play = Play(hero("ann", 0, 0, wis=5), pit(3, 0), lamp(0, 3, 5, id="candle"), rules="dnd5e-2014", light="dark")
    assert (finds(play.opening), finds(play.apply(change))) == (False, True)


def test_a_party_that_comes_upon_many_clues_makes_one_short_card():
    party = [hero(f"hero{number}", 0, number, wis=5) for number in range(4)]
    told = card(Play(*party, *(pit(3, y, id=f"pit{y}") for y in range(20)), rules="dnd5e-2024").opening)
    assert codes(told) == ["clues.card.several"] * 8 + ["clues.card.more"]
    assert buttons(told) == ["clue"] * 8 + ["clues"]


@pytest.mark.parametrize(
    ("vigilance", "code"),
    [(None, None), ("ловушки", "clues.card.found"), ("enemies", "clues.card.focus")],
)
def test_in_the_homebrew_passive_perception_takes_vigilance_and_the_gm_is_asked_about_its_focus(vigilance, code):
    snare = zone(3, 0, 3, 0, clue=Clue("traps", "", 15, True))
    play = Play(hero("ann", 0, 0, wis=5, vigilance=vigilance and Vigilance(vigilance)), snare)
    assert codes(card(play.opening)) == ([code] if code else [])
    assert not play.move("ann", (0, 3), (0, 0)).requests
    assert finds(play.deed("ann", "search", total=15)) == (code != "clues.card.found")


def test_the_gms_yes_to_a_focus_tells_the_player():
    play = Play(hero("ann", 0, 0, wis=5, vigilance=Vigilance("enemies")), secret_door(3, 0, focus="doors"))
    assert text(card(play.press(card(play.opening), "mark-door"), "ann")) == "ann notices: a secret door"


@every_rule_set
def test_a_told_finding_is_marked_for_its_finder_alone_until_it_is_pointed_out(rules):
    apart = hero("cat", -9, 0), wall(-5, -20, -5, 20)
    play = Play(hero("ann", 0, 0), hero("bob", 0, 2), *apart, pit(3, 0, text="<b>Loose</b> stones."), rules=rules)
    found = play.deed("ann", "search", total=15)
    assert codes(play.player("point", "ann").answer) == ["refusal.nothing-to-point-at"]
    told = play.press(card(found), "clue")
    assert text(card(told, "ann")) == "ann notices: <b>Loose</b> stones."
    assert [marks(play, each) for each in ("ann", "bob", "cat")] == [[("trap", 3, 0)], [], []]

    pointed = play.player("point", "ann")
    assert text(card(pointed, "bob")) == "ann points out to bob: a trap. Look for the mark on the map."
    assert [marks(play, each) for each in ("bob", "cat")] == [[("trap", 3, 0)], []]
    assert not play.player("point", "ann").requests
    assert not play.move("bob", (3, 2), (3, 0)).requests


def test_a_mark_stays_put_when_its_trap_is_moved_and_goes_with_it():
    play = Play(hero("ann", 0, 0), hazard(3, 0))
    assert text(card(play.gm("clue", "ann", clue="token:spears"), "ann")) == "ann notices: a trap"
    play.move("spears", (3, 5))
    assert marks(play, "ann") == [("trap", 3, 0)]
    play.apply(Removed("token", "spears"))
    assert not marks(play, "ann")


def test_a_creatures_clue_leaves_no_mark_to_give_its_place_away():
    play = Play(hero("ann", 0, 0), goblin(3, 0, clue=Clue("", "It limps.")))
    assert card(play.gm("clue", "ann", clue="token:goblin"), "ann").lines and not marks(play, "ann")


@every_rule_set
def test_a_secret_door_stays_secret_until_the_second_button(rules):
    play = Play(hero("ann", 0, 0), hero("bob", 0, 1), secret := secret_door(3, 0), rules=rules)
    found = card(play.deed("ann", "search", total=15))
    assert RevealDoor("door") not in play.press(found, "mark-door").requests
    assert marks(play, "ann") == [("door", 3.5, 0)]
    assert play.press(found, "clue").requests == [RevealDoor("door")]
    play.apply(replace(secret, wall=replace(secret.wall, door=1)))
    assert not marks(play, "ann") and not finds(play.deed("bob", "search", total=30))


@pytest.mark.parametrize(("x", "feet", "is_found"), [(6, None, True), (7, None, False), (7, 60, True)])
def test_a_seek_has_its_range(x, feet, is_found):
    play = Play(hero("ann", 0, 0), hazard(x, 0, rank_to_find=1), rules="pf2e")
    assert finds(play.deed("ann", "search", total=20, feet=feet)) == is_found


@pytest.mark.parametrize(
    ("traits", "roll", "is_found"),
    [
        ({"perception_rank": 1}, {"total": 35}, False),
        ({"perception_rank": 2}, {"total": 19, "die": 20}, True),
        ({"perception_rank": 2}, {"total": 20, "die": 1}, False),
        ({"features": ["trap-finder"]}, {"total": 19}, True),
        ({"features": ["trap-finder"]}, {"total": 19, "circumstance": 1}, False),
    ],
)
def test_a_seek_goes_by_rank_by_degrees_and_by_trap_finder(traits, roll, is_found):
    play = Play(hero("ann", 0, 0, **traits), pit(3, 0, dc=20, rank=2), rules="pf2e")
    assert finds(play.deed("ann", "search", **roll)) == is_found


SEARCHING, FINDER = {"is_searching": True}, {"features": ["trap-finder"]}


@pytest.mark.parametrize(
    ("thing", "traits", "gets_one"),
    [
        (hazard(10, 0), {}, True),
        (pit(10, 0, rank=None), {}, True),
        (hazard(10, 0, rank_to_find=2), {"perception_rank": 4}, False),
        (hazard(10, 0, rank_to_find=2), {"perception_rank": 2, **SEARCHING}, True),
        (hazard(10, 0, rank_to_find=2), {"perception_rank": 1, **SEARCHING}, False),
        (hazard(10, 0, rank_to_find=2), {"perception_rank": 2, **FINDER}, True),
        (hazard(10, 0, rank_to_find=2), {"perception_rank": 1, **FINDER}, False),
        (hazard(10, 0, rank_to_find=2, clue=Clue("", "", rank=0)), {"perception_rank": 0}, True),
        (secret_door(9, 0), {}, False),
        (secret_door(9, 0), FINDER, False),
        (secret_door(9, 0), SEARCHING, True),
    ],
)
def test_who_gets_a_secret_roll_on_coming_within_30_feet(thing, traits, gets_one):
    play = Play(hero("ann", 0, 0, **traits), thing, rules="pf2e")
    assert not rolls(play.opening) + rolls(play.move("ann", (3, 0)))
    assert [(roll.check, roll.secret) for roll in rolls(play.move("ann", (4, 0)))] == [("perception", True)] * gets_one


@pytest.mark.parametrize("total", [19, 20])
def test_walking_is_no_reroll_and_nor_is_a_roll_that_comes_twice(total):
    play = Play(hero("ann", 0, 0), hazard(10, 0), rules="pf2e")
    asked = rolls(play.move("ann", (5, 0), (0, 0), (5, 0)))
    assert len(asked) == 1 and not play.move("ann", (0, 0), (5, 0)).requests
    result = play.roll(asked, total)
    assert (finds(result), len(result.requests)) == (total == 20, total == 20)
    assert not play.roll(asked, 30).requests and not play.move("ann", (0, 0), (5, 0)).requests


def test_the_gms_list_says_who_knows_what_tells_whom_the_gm_selects_and_starts_afresh():
    play = Play(hero("ann", 0, 0), hero("bob", 0, 1), pit(3, 0), secret_door(3, 5, dc=20))
    play.deed("ann", "search", total=15)
    assert text(play.gm("clues").answer) == (
        "Clue (pit, a trap, DC 15): found by ann (not yet told). Clue (a secret door, DC 20): not found."
    )
    play.press(play.gm("clues", "bob").answer, "mark-door")
    assert "known to bob" in text(play.gm("clues").answer) and marks(play, "bob")
    play.gm("clues", reset=True)
    assert not marks(play, "bob") and finds(play.deed("ann", "search", total=15))


@pytest.mark.parametrize(
    ("action", "args", "code"),
    [
        ("clue", {}, "clues.refusal.which"),
        ("clue", {"clue": "zone:gone"}, "refusal.clue-gone"),
        ("mark-door", {"clue": ["wall:door"]}, "link.bad-argument"),
        ("arm", {"clue": "wall:door"}, "clues.refusal.no-trap"),
        ("arm", {"clue": "zone:pit", "on": "perhaps"}, "link.bad-argument"),
    ],
)
def test_a_bad_order_is_refused_and_a_player_may_give_none(action, args, code):
    play = Play(hero("ann", 0, 0), pit(3, 0), secret_door(3, 5))
    refused = play.gm(action, "ann", **args)
    assert (refused.answer.ok, codes(refused.answer), refused.requests) == (False, [code], [])
    for each in (action, "clues"):
        assert codes(play.player(each, "ann", clue="zone:pit").answer) == ["refusal.gm-only"]
