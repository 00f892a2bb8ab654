import pytest

from rules.geometry.parts import Door
from rules.model.outcome import PerceptionHint, RevealDoor
from rules.model.scene import Clue
from tests.rules.playing import Play, buttons, card, codes, door, goblin, hero, text, wall, zone


def on_watch(*things, focus="enemies", **settings):
    play = Play(hero("ranger", 0, 0, wis=3), *things, **settings)
    play.declared = play.player("vigilant", "ranger", focus=focus)
    return play


@pytest.mark.parametrize(
    ("floor", "hint"), [("die", PerceptionHint(minimum_die=10)), ("total", PerceptionHint(minimum_total=10))]
)
def test_vigilance_puts_a_floor_under_the_die_or_the_total(floor, hint):
    play = on_watch(options={"vigilance_floor": floor})
    assert play.standings["ranger"].hints.perception == hint
    play.player("vigilant", "ranger", focus="")
    assert play.standings["ranger"].hints is None


@pytest.mark.parametrize(("kind", "ends"), [("attack", True), ("spell", True), ("tool", True), ("search", False)])
def test_fighting_casting_and_working_end_vigilance(kind, ends):
    play = on_watch()
    outcome = play.deed("ranger", kind, total=10)
    assert (play["ranger"].vigilance is None, "card.vigilance-ends" in codes(card(outcome, "ranger"))) == (ends, ends)


def test_concentration_ends_vigilance_and_bars_declaring_it():
    play = on_watch()
    play.set("ranger", conditions=["concentrating"])
    assert play["ranger"].vigilance is None
    assert codes(play.player("vigilant", "ranger", focus="doors").answer) == ["refusal.cannot-be-vigilant"]


def test_the_gm_ends_a_talkers_vigilance_with_one_click():
    play = on_watch()
    play.press(card(play.declared), "vigilant")
    assert play["ranger"].vigilance is None


def test_a_distracted_player_has_disadvantage_and_cannot_declare_it_away():
    play = on_watch()
    play.press(card(play.declared), "distract")
    play.player("vigilant", "ranger", focus="doors")
    assert play.standings["ranger"].hints.perception == PerceptionHint(minimum_die=10, mode="disadvantage")


def stalked():
    play = on_watch(goblin(12, 0), focus="steps <b>behind</b> us", light="dark")
    assert codes(card(play.hide("goblin", 18))) == ["card.hid"]
    return play, play.move("goblin", (5, 0))


def test_the_gm_gets_one_card_when_an_unfound_sneak_first_comes_within_a_vigilant_characters_senses():
    play, outcome = stalked()
    assert [request.token for request in outcome.requests] == [None]
    assert "steps <b>behind</b> us" in text(card(outcome))
    assert buttons(card(outcome)) == ["listen", "hint"]
    assert not play.move("goblin", (12, 0), (5, 0)).requests


def test_the_secret_roll_reaches_the_player_only_if_it_finds_someone():
    play, outcome = stalked()
    rolls = play.press(card(outcome), "listen").answer.rolls
    assert [(roll.check, roll.secret) for roll in rolls] == [("perception", True)]
    assert not card(play.roll(rolls, 18), "ranger").lines
    assert play.player("search", "ranger").answer.rolls
    assert codes(card(play.roll(rolls, 19), "ranger")) == ["card.search-finds"]


def test_a_hint_names_nobody_and_finds_nobody():
    play, outcome = stalked()
    hint = text(card(play.press(card(outcome), "hint"), "ranger"))
    assert hint == "ranger catches something amiss: a rustle, or steps nearby."
    assert play.state("ranger", "goblin") == "unnoticed"


def secret_door(dc=None, focus="hidden doors"):
    return door(3, 8, 3, 9, door=Door.SECRET, clue=Clue(focus, "A draught.", dc))


def test_a_secret_door_gives_one_notice_however_often_it_is_passed_and_a_click_reveals_it():
    play = on_watch(secret_door(13), wall(1, -9, 1, 6), focus="doors")
    assert "card.clue" not in codes(card(play.declared))
    outcome = play.move("ranger", (0, 12))
    assert (codes(card(outcome)), len(outcome.requests)) == (["card.clue"], 1)
    assert not play.move("ranger", (0, 0), (0, 12)).requests
    revealed = play.press(card(outcome), "clue")
    assert RevealDoor("door") in revealed.requests
    assert text(card(revealed, "ranger")) == "ranger notices: A draught."


def test_a_dc_above_the_passive_score_takes_a_roll_that_meets_it():
    play = on_watch(secret_door(14), focus="doors")
    assert "card.clue" not in codes(card(play.declared)) + codes(card(play.deed("ranger", "search", total=13)))
    assert codes(card(play.deed("ranger", "search", total=14))) == ["card.clue"]


@pytest.mark.parametrize(
    ("focus", "wanted", "fits"),
    [
        ("Hidden  Doors", "hidden doors", True),
        ("потайные двери", "hidden doors", True),
        ("enemies", "hidden doors", False),
        ("fresh tracks", "tracks", True),
        ("enemies", "", True),
    ],
)
def test_a_clue_goes_only_to_a_focus_that_fits(focus, wanted, fits):
    assert ("card.clue" in codes(card(on_watch(secret_door(focus=wanted), focus=focus).declared))) == fits


@pytest.mark.parametrize(
    ("thing", "light", "noticed"),
    [
        (zone(4, 0, 5, 1, clue=Clue("", "Tracks.")), "dim", True),
        (zone(4, 0, 5, 1, clue=Clue("", "Tracks.")), "dark", False),
        (goblin(4, 0, clue=Clue("", "It limps.")), "dark", True),
        (goblin(4, 0, clue=Clue("", "It limps."), off_stage=True), "bright", False),
    ],
)
def test_a_place_must_be_seen_and_a_creature_sensed_for_its_clue(thing, light, noticed):
    assert ("card.clue" in codes(card(on_watch(thing, light=light).declared))) == noticed


def test_a_character_who_is_not_vigilant_gets_a_clue_only_by_searching():
    play = Play(hero("ranger", 0, 0), secret_door())
    assert not play.opening.requests
    assert codes(card(play.deed("ranger", "search", total=3))) == ["card.clue"]


def test_the_roll_that_finds_a_sneak_also_counts_for_the_clue_on_it():
    play = on_watch(goblin(4, 0, clue=Clue("", "It limps.", 18)), light="dim")
    play.hide("goblin", 16)
    assert "card.clue" in codes(card(play.deed("ranger", "search", total=18)))


def test_a_creature_that_was_only_pointed_out_gives_no_clue():
    play = Play(
        hero("ranger", 0, 0), hero("scout", 5, 0, wis=9), goblin(10, 0, clue=Clue("", "It limps.")), light="dark"
    )
    play.hide("goblin", 16)
    play.player("vigilant", "ranger", focus="enemies")
    assert [codes(each) for each in play.player("point", "scout").requests] == [["card.pointed"]]
    assert play.state("ranger", "goblin") == "hidden"
