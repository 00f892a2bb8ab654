"""Feats and senses that help or hinder an observer. The goblin's Stealth DC is 15."""

import pytest

from bridge.protocol.wording import word
from rules.geometry.parts import Glow
from rules.model.events import Removed
from tests.rules.pf2e.pathfinder import SNEAKING, Encounter, fight, goblin, rogue
from tests.rules.playing import FOOT, card, codes, lamp, wall, zone

WATER = frozenset({"water"})


def why(play, observer="rogue", target="goblin"):
    return word(play.explain(observer, target).reasons)


def facing(features, state, x=4):
    """In dim light, so that a goblin that is observed is concealed."""
    play = fight(rogue(0, 0, sneak=None, features=features), goblin(x, 0), light="dim")
    for check in {"observed": [], "hidden": ["hide"], "undetected": ["hide", "sneak"]}[state]:
        play.check("goblin", check, 30)
    assert play.state("rogue", "goblin") == state
    return play


@pytest.mark.parametrize(
    ("features", "dcs"),
    [
        ([], (5, 11, 11)),
        (["keen-eyes"], (3, 9, 11)),
        (["blind-fight"], (None, 5, 11)),
        (["keen-eyes", "blind-fight"], (None, 5, 11)),
    ],
)
def test_the_flat_check_against_the_concealed_the_hidden_and_the_undetected(features, dcs):
    for state, dc, usual in zip(["observed", "hidden", "undetected"], dcs, (5, 11, 11), strict=True):
        play = facing(features, state)
        told = card(play.deed("rogue", "aim", targets=("goblin",)), None if state == "undetected" else "rogue")
        assert [button.args["dc"] for button in told.buttons] == ([dc] if dc else [])
        assert ("features that count" in why(play)) == (dc != usual)


@pytest.mark.parametrize(
    ("x", "total", "circumstance", "state"),
    [
        (6, 13, 0, "hidden"),
        (6, 12, 0, "undetected"),
        (7, 14, 0, "undetected"),
        (6, 14, 1, "hidden"),
        (6, 14, 2, "undetected"),
    ],
)
def test_keen_eyes_add_a_circumstance_bonus_to_a_seek_within_30_ft(x, total, circumstance, state):
    play = facing(["keen-eyes"], "undetected", x)
    outcome = play.check("rogue", "search", total, circumstance=circumstance, feet=60)
    assert play.state("rogue", "goblin") == state
    if state == "hidden":
        assert "Perception 15 against" in word(card(outcome).lines) and "Keen Eyes" in why(play)


def test_a_seek_that_fails_in_spite_of_keen_eyes_tells_the_player_nothing_of_who_is_there():
    alone = fight(rogue(0, 0, sneak=None, features=["keen-eyes"]))
    told = [card(play.check("rogue", "search", 5), "rogue") for play in (alone, facing(["keen-eyes"], "undetected"))]
    assert told[0] == told[1]


@pytest.mark.parametrize(
    ("fighter", "lurker", "things", "state"),
    [
        ({}, {}, [], "hidden"),
        ({"conditions": ["blinded", "deafened"]}, {"sneak": None}, [], "hidden"),
        ({}, {"level": 9}, [], "unnoticed"),
        ({}, {"at": (2, 0)}, [], "unnoticed"),
        ({}, {"conditions": ["burrowing"]}, [], "unnoticed"),
        ({}, {"is_object": True}, [], "unnoticed"),
        ({"conditions": ["sleeping"]}, {}, [], "unnoticed"),
        ({}, {}, [wall(0.5, -2, 0.5, 3)], "unnoticed"),
    ],
)
def test_blind_fight_feels_an_adjacent_creature_of_no_higher_level(fighter, lurker, things, state):
    own = rogue(0, 0, sneak=None, level=8, features=["blind-fight"], **fighter)
    play = Encounter(own, goblin(1, 1, **{"sneak": SNEAKING, "level": 8} | lurker), *things, light="dark")
    assert (play.state("rogue", "goblin"), "Blind-Fight" in why(play)) == (state, state == "hidden")


def test_blind_fight_holds_against_any_sneak_but_only_while_the_two_are_adjacent():
    play = facing(["blind-fight"], "undetected", 2)
    play.move("rogue", (1, 0))
    play.check("goblin", "sneak", 40)
    assert play.state("rogue", "goblin") == "hidden"
    play.move("rogue", (0, 0))
    assert play.state("rogue", "goblin") == "undetected"


def test_no_total_will_do_beside_blind_fight_on_the_gms_map_and_a_player_cannot_tell():
    def maps(*features):
        play = Encounter(rogue(0.5, 0.5), goblin(3.5, 0.5, features=features), light="dim", bounds=(0, 0, 400, 100))
        return [
            [need for _, _, need in ask("heat", "rogue").answer.data["spaces"][:3]] for ask in (play.gm, play.player)
        ]

    assert maps("blind-fight") == [[12, 12, None], maps()[1]]


@pytest.mark.parametrize(
    ("feature", "level", "state", "is_off_guard"),
    [
        ("deny-advantage", 0, "hidden", False),
        ("deny-advantage", 0, "undetected", False),
        ("deny-advantage", 1, "hidden", True),
        ("blind-fight", 9, "hidden", False),
        ("blind-fight", 0, "undetected", True),
    ],
)
def test_who_is_off_guard_in_the_hint_the_reason_and_the_card(feature, level, state, is_off_guard):
    play = facing([feature], state)
    play.set("goblin", level=level)
    assert ("rogue" in play.standings["goblin"].hints.attacking.by) != is_off_guard
    assert ("not off-guard" in why(play)) != is_off_guard
    assert is_off_guard or feature in why(play).lower().replace(" ", "-")
    assert ("pf2e.card.off-guard" in codes(card(play.deed("goblin", "attack", targets=("rogue",))))) == is_off_guard


@pytest.mark.parametrize("puts_it_out", ["lamp", "torch", "step"])
def test_light_blindness_conceals_everything_while_the_observer_stands_in_bright_light(puts_it_out):
    drow = goblin(6, 0, features=["light-blindness"], senses={"darkvision": 60})
    light = lamp(7, 0, 10) if puts_it_out != "torch" else goblin(7, 0, "bearer", glow=Glow(10 * FOOT, 10 * FOOT))
    play = fight(rogue(0, 0, sneak=None), drow, light, light="dark")
    play.check("rogue", "hide", 12)
    assert (play.state("goblin", "rogue"), "Light Blindness" in why(play, "goblin", "rogue")) == ("hidden", True)
    assert codes(card(play.deed("goblin", "aim", targets=("rogue",)))) == ["pf2e.card.flat"]
    if puts_it_out == "lamp":
        play.apply(Removed("lamp", "lamp"))
    else:
        play.move(*{"torch": ("bearer", (12, 0)), "step": ("goblin", (4, 0))}[puts_it_out])
    assert play.state("goblin", "rogue") == "observed"


@pytest.mark.parametrize(
    ("sense", "target", "state", "named"),
    [
        ("lifesense", {"features": ["mindless"]}, "hidden", "lifesense"),
        ("lifesense", {"features": ["construct"]}, "unnoticed", "Construct"),
        ("lifesense", {"is_object": True}, "unnoticed", ""),
        ("lifesense", {"conditions": ["dead"]}, "unnoticed", ""),
        ("thoughtsense", {"features": ["construct"]}, "hidden", "thoughtsense"),
        ("thoughtsense", {"features": ["mindless"]}, "unnoticed", "Mindless"),
        ("thoughtsense", {"is_object": True}, "unnoticed", ""),
    ],
)
def test_what_lifesense_and_thoughtsense_find_beyond_earshot(sense, target, state, named):
    play = Encounter(rogue(0, 0, sneak=None, senses={sense: 60}), goblin(10, 0, **target), light="dark")
    assert (play.state("rogue", "goblin"), named in why(play)) == (state, True)


@pytest.mark.parametrize(("pool", "state"), [((0, 10), "hidden"), ((1, 10), "unnoticed"), ((0, 9), "unnoticed")])
def test_wavesense_needs_both_in_water(pool, state):
    things = (
        rogue(0, 0, sneak=None, senses={"wavesense": 60}),
        goblin(10, 0),
        zone(pool[0], 0, pool[1], 0, terrain=WATER),
    )
    assert Encounter(*things, light="dark").state("rogue", "goblin") == state


def test_wavesense_loses_a_creature_that_keeps_still_through_its_turn():
    play = fight(rogue(0, 0, sneak=None, senses={"wavesense": 60}), goblin(10, 0), terrain=WATER, light="dark")
    play.turn("goblin", 3)
    assert play.state("rogue", "goblin") == "hidden"
    play.turn("rogue", 4)
    assert play.state("rogue", "goblin") == "unnoticed"
