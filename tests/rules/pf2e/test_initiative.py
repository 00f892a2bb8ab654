"""Initiative with hidden enemies."""

import random
from dataclasses import replace
from math import inf

import pytest

from rules.engine.pair import TOTAL_NEEDED
from rules.engine.place import Place
from rules.model.events import Removed
from rules.model.scene import Initiative, Size, Sneak
from rules.sets.pf2e.degrees import degree_of
from tests.rules.pf2e.pathfinder import (
    SNEAKING,
    Encounter,
    goblin,
    perception,
    random_encounter,
    rogue,
    stealth,
    tracker,
)
from tests.rules.playing import buttons, bystander, card, codes, text, wall, zone

PLACES = {
    "open": ([], {}),
    "lesser": ([zone(0, 0, 0, 0, cover=8)], {}),
    "standard": ([zone(0, 0, 0, 0, cover=12)], {}),
    "greater": ([zone(0, 0, 0, 0, cover=16)], {}),
    "dim": ([], {"light": "dim"}),
    "dark": ([], {"light": "dark"}),
    "walled": ([wall(2.5, -9, 2.5, 9)], {}),
}


def rolled(place, roll, enemy=0, **more):
    things, settings = PLACES[place]
    return Encounter(
        rogue(0, 0, initiative=roll), goblin(4, 0, initiative=perception(enemy)), *things, **settings, **more
    )


@pytest.mark.parametrize(
    ("total", "die", "degree"),
    [
        *[(25, 10, 3), (24, 10, 2), (15, 10, 2), (15, None, 2), (14, 10, 1), (6, 10, 1), (5, 10, 0)],
        *[(14, 20, 2), (5, 20, 1), (25, 20, 3), (25, 1, 2), (15, 1, 1), (14, 1, 0), (5, 1, 0)],
    ],
)
def test_degrees_of_success_against_dc_15(total, die, degree):
    assert degree_of(total, die, 15) == degree


@pytest.mark.parametrize(
    ("place", "roll", "enemy", "state"),
    [
        ("open", stealth(12), 0, "unnoticed"),
        ("open", stealth(22), 0, "unnoticed"),
        ("open", stealth(12), 20, "undetected"),
        ("open", stealth(22), 23, "undetected"),
        ("open", stealth(11), 0, "observed"),
        ("lesser", stealth(11), 0, "observed"),
        ("standard", stealth(10), 0, "unnoticed"),
        ("standard", stealth(9), 0, "hidden"),
        ("standard", stealth(9), 20, "hidden"),
        ("greater", stealth(8), 0, "unnoticed"),
        ("greater", stealth(7), 0, "hidden"),
        ("dim", stealth(11), 0, "hidden"),
        ("dark", stealth(11), 0, "hidden"),
        ("standard", stealth(1), 0, "hidden"),
        ("standard", stealth(0), 0, "observed"),
        ("dim", stealth(2), 0, "observed"),
        ("dark", stealth(2), 0, "hidden"),
        ("greater", perception(30), 0, "observed"),
        ("dark", perception(30), 0, "hidden"),
        ("open", Initiative("deception", 30), 0, "observed"),
        ("walled", stealth(-5, 1), -9, "unnoticed"),
        ("walled", stealth(-5, 1), 20, "undetected"),
        ("walled", perception(5), 0, "unnoticed"),
        ("open", stealth(12, 1), 0, "unnoticed"),
        ("dim", stealth(11, 1), 0, "observed"),
        ("open", stealth(11, 20), 0, "unnoticed"),
        ("dim", stealth(2, 20), 0, "hidden"),
        ("open", stealth(15), 15, "undetected"),
        ("standard", stealth(15), 16, "unnoticed"),
    ],
)
def test_each_result_of_initiative_gives_its_state(place, roll, enemy, state):
    assert rolled(place, roll, enemy).state("goblin", "rogue") == state


def test_a_player_character_loses_a_tie_to_a_sneaking_npc():
    ambusher = goblin(4, 0, sneak=SNEAKING, initiative=stealth(15))
    assert Encounter(rogue(0, 0, sneak=None, initiative=perception(15)), ambusher).states() == {"goblin": {}}


def test_before_initiative_a_sneak_is_unnoticed_even_if_it_began_in_plain_view():
    play = Encounter(rogue(0, 0, sneak=None), goblin(4, 0))
    outcome = play.roll(play.player("hide", "rogue").answer.rolls)
    pair = play.explain("goblin", "rogue")
    assert (pair.state, pair.stealth, pair.perception) == ("unnoticed", None, 12)
    assert "gives you away" in text(card(outcome, "rogue"))


@pytest.mark.parametrize(("circumstance", "total"), [(0, 19), (1, 18), (4, 15), (5, 15), (-2, 19)])
def test_cover_adds_only_what_exceeds_another_circumstance_bonus(circumstance, total):
    assert rolled("greater", stealth(15, None, circumstance)).explain("goblin", "rogue").stealth == total


def test_the_cover_effect_and_the_map_count_once_between_them():
    sneak = rogue(0, 0, initiative=stealth(15), conditions=["cover-standard"])
    assert Encounter(sneak, goblin(4, 0), zone(0, 0, 0, 0, cover=12)).explain("goblin", "rogue").stealth == 17


@pytest.mark.parametrize(("size", "total"), [(Size.LARGE, 15), (Size.HUGE, 17)])
def test_a_creature_gives_standard_cover_only_when_two_sizes_larger(size, total):
    play = Encounter(rogue(0, 0, initiative=stealth(15)), goblin(6, 0), bystander("beast", 3, 0, size=size))
    assert play.explain("goblin", "rogue").stealth == total


def test_cover_is_per_observer_and_the_tracker_gets_what_holds_against_all():
    play = Encounter(rogue(0, 0), goblin(4, 0), goblin(-4, 0, "flank"), zone(1, 0, 1, 0, cover=16))
    play.gather()
    assert tracker(play.initiative(rogue=stealth(9), goblin=perception(1), flank=perception(1))) == []
    assert play.states() == {"rogue": {"flank": "observed"}}

    play = Encounter(rogue(0, 0), goblin(4, 0), goblin(-4, 0, "flank"), zone(1, 0, 1, 0, "wall", cover=16))
    play.apply(zone(-1, 0, -1, 0, cover=12))
    play.gather()
    assert tracker(play.initiative(rogue=stealth(9), goblin=perception(1), flank=perception(1))) == [
        ("set", {"rogue": 11})
    ]


@pytest.mark.parametrize(
    ("second", "state"), [(stealth(15), "undetected"), (stealth(19), "unnoticed"), (stealth(9), "unnoticed")]
)
def test_an_observer_wins_only_before_all_sneaks_and_if_all_met_its_dc(second, state):
    sneaks = rogue(0, 0, initiative=stealth(14)), rogue(0, 1, "second", initiative=second)
    assert Encounter(*sneaks, goblin(4, 0, initiative=perception(18))).state("goblin", "rogue") == state


def test_a_player_who_wins_is_told_once_that_someone_is_near_and_no_more():
    play = Encounter(rogue(0, 0, sneak=None), goblin(4, 0, sneak=SNEAKING))
    play.gather()
    outcome = play.initiative(rogue=perception(20), goblin=stealth(16))
    assert text(card(outcome, "rogue")) == "rogue senses that someone is near."
    assert card(outcome).table[1][1:] == ["–", "–", ["rogue"], "–"]
    assert (play.verdict("goblin").last_known, play.verdict("goblin").rows) == ({}, "anonymous")
    assert play.turn("rogue").requests == []


def test_a_success_in_the_open_stands_until_the_end_of_the_first_turn():
    play = Encounter(rogue(0, 0), goblin(4, 0), goblin(4, 1, "slow"))
    play.gather()
    play.initiative(rogue=stealth(15), goblin=perception(20), slow=perception(1))
    for current in ("goblin", "rogue"):
        play.turn(current)
        assert play.states() == {"rogue": {"goblin": "undetected"}}
    play.turn("slow")
    assert play.states() == {"rogue": {"goblin": "observed", "slow": "observed"}}


def test_one_click_reveals_those_in_the_open_and_a_ruling_does_it_at_once():
    play = Encounter(rogue(0, 0), rogue(0, 3, "covered"), goblin(4, 0), zone(0, 3, 0, 3, cover=12))
    play.gather()
    play.press(card(play.initiative(rogue=stealth(15), covered=stealth(15), goblin=perception(1))), "expose")
    assert play.states() == {"rogue": {"goblin": "observed"}, "covered": {}}
    assert rolled("open", stealth(20), options={"cover_at_initiative": True}).state("goblin", "rogue") == "observed"
    assert rolled("dim", stealth(20), options={"cover_at_initiative": True}).state("goblin", "rogue") == "unnoticed"


@pytest.mark.parametrize("seed", range(40))
def test_rolls_one_by_one_rerolled_or_late_end_as_all_at_once(seed):
    dice = random.Random(seed)
    things, rolls, light = random_encounter(dice)
    at_once, singly, rerolled, late = plays = [Encounter(*things, light=light) for _ in range(4)]
    order = dice.sample(list(rolls), len(rolls))
    for play in plays:
        play.gather(*(order[:-1] if play is late else order))
    at_once.initiative(**rolls)

    for token in order[:-1]:
        assert singly.initiative(**{token: rolls[token]}).requests == []
        assert not any(singly.states().values())
    singly.initiative(**{order[-1]: rolls[order[-1]]})

    rerolled.initiative(**{token: replace(roll, total=dice.randint(0, 30)) for token, roll in rolls.items()})
    for token in order:
        rerolled.initiative(**{token: rolls[token]})

    late.initiative(**{token: rolls[token] for token in order[:-1]})
    for play in plays:
        play.turn(None)
    late.gather(order[-1])
    late.initiative(**{order[-1]: rolls[order[-1]]})
    for play in plays:
        assert play.states() == at_once.states()
        assert not any(play.verdict(token).last_known for token in play.states())


def test_first_contact_gives_the_gm_one_card_for_both_groups():
    party = rogue(0, 0), rogue(-1, 0, "friend")
    play = Encounter(*party, goblin(12, 4), goblin(13, 4, "second"), wall(1.5, -9, 1.5, 3))
    assert "pf2e.card.contact" not in codes(card(play.opening))
    contact = card(play.move("rogue", (0, 5)))
    assert (codes(contact), buttons(contact)) == (["pf2e.card.contact"], ["roll-initiative", "roll-in-secret", "pass"])
    assert play.move("friend", (-1, 5)).requests == []
    assert tracker(play.press(contact, "roll-initiative")) == [("roll", dict.fromkeys(play.scene.tokens))]


def two_sneaking_groups():
    play = Encounter(rogue(0, 0), goblin(4, 0, sneak=SNEAKING), light="dim")
    contact = card(play.opening)
    assert buttons(contact) == ["roll-in-secret", "pass"]
    assert [(roll.check, roll.secret) for roll in play.press(contact, "roll-in-secret").answer.rolls] == [
        ("initiative", True)
    ] * 2
    return play


def test_two_sneaking_groups_can_pass_with_the_players_none_the_wiser():
    play = two_sneaking_groups()
    outcome = play.initiative(rogue=stealth(20), goblin=stealth(16))
    assert (outcome.requests, buttons(card(outcome))) == ([card(outcome)], ["pass", "start"])
    assert play.press(card(outcome), "pass").requests == []
    assert play.states() == {"rogue": {}, "goblin": {}}
    assert play["rogue"].initiative is None
    assert play.move("rogue", (0, 3)).requests == []


def test_the_whisper_and_the_tracker_wait_for_the_gm_to_start():
    play = two_sneaking_groups()
    started = play.press(card(play.initiative(rogue=stealth(20), goblin=stealth(16))), "start")
    assert tracker(started) == [("start", {"rogue": 20, "goblin": 16})]
    assert play.gather().requests == []
    assert play.states() == {"rogue": {}, "goblin": {}}
    assert codes(card(play.turn("rogue"), "rogue")) == ["pf2e.card.someone-near"]
    assert play.states() == {"rogue": {}, "goblin": {"rogue": "undetected"}}
    assert not play.gm("pass", "rogue", "goblin").answer.ok


def test_groups_cannot_pass_once_one_is_located():
    play = two_sneaking_groups()
    assert buttons(card(play.initiative(rogue=stealth(20), goblin=stealth(14)))) == ["start"]
    assert play.state("rogue", "goblin") == "hidden"


def test_groups_that_head_for_one_place_run_into_each_other():
    play = two_sneaking_groups()
    assert "card.ran-into" in codes(card(play.move("rogue", (6, 0))))
    assert play.place("rogue") == (3, 0)
    assert play.states() == {"rogue": {"goblin": "observed"}, "goblin": {"rogue": "observed"}}


def test_after_an_encounter_what_was_learnt_stays_and_the_next_roll_counts_afresh():
    play = Encounter(rogue(0, 0), goblin(4, 0), goblin(4, 1, "dull", perception_dc=5), light="dim")
    play.gather()
    play.initiative(rogue=stealth(9), goblin=perception(1), dull=perception(1))
    play.turn("rogue")
    play.turn("goblin")
    play.apply(Removed("combat", "fight"))
    play.initiative(rogue=None, goblin=None, dull=None)
    assert play.states() == {"rogue": {"goblin": "hidden"}}
    play.initiative(rogue=stealth(-5))
    assert play.states() == {"rogue": {"goblin": "observed", "dull": "observed"}}


def test_a_hidden_ambusher_is_judged_when_the_gm_lifts_the_switch():
    ambusher = goblin(4, 0, sneak=Sneak("waiting", cover=12), off_stage=True, initiative=stealth(12))
    play = Encounter(rogue(0, 0, sneak=None, initiative=perception(3)), ambusher)
    assert play.states() == {"goblin": {}}
    play.set("goblin", off_stage=False)
    assert play.states() == {"goblin": {"rogue": "hidden"}}


@pytest.mark.parametrize(
    ("place", "before", "after"),
    [("open", 12, inf), ("standard", 10, 10), ("greater", 8, 8), ("dim", 12, 12), ("walled", -inf, -inf)],
)
def test_the_total_needed_is_the_dc_less_cover(place, before, after):
    play = rolled(place, stealth(30))

    def needed():
        return play.engine.rules[TOTAL_NEEDED](Place(play.engine._state, play["rogue"]).pair(play["goblin"]))

    assert needed() == before
    play.gm("expose", "rogue")
    assert needed() == after
