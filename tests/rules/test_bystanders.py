"""Neutral NPCs find sneaks as anyone does, but take little room on the GM's cards."""

from rules.model.scene import Side
from tests.rules.playing import Play, buttons, bystander, card, codes, guard, hero, lamp, rogue, text


def market(*more):
    """The rogue stands in the dark, and three shoppers look at a pool of light on its way east."""
    shoppers = [bystander(f"shopper{x}", x, 9, name="Shopper") for x in range(3)]
    play = Play(rogue(0, 0), *shoppers, lamp(2, 0, bright=1), *more, light="dark")
    play.hide("rogue", 15)
    return play


def test_the_gm_hears_of_bystanders_once_for_each_hide():
    play = market(bystander("Baker", 0, -9))
    told = "Bystanders notice rogue in passing (Baker, Shopper ×3). That alerts no enemy."
    assert text(card(play.move("rogue", (2, 0)))) == told
    assert not play.apply(bystander("late", 9, 9)).requests
    assert play.state("late", "rogue") == "observed"
    assert "card.glimpsed" in codes(card(play.hide("rogue", 15)))


def test_an_enemy_comes_first_and_the_way_back_leads_to_where_the_enemy_found_the_sneak():
    play = market(guard(6, -9, vision_angle=10, facing=90), lamp(6, 0, bright=1, id="second"))
    news = card(play.move("rogue", (8, 0)))
    assert text(news).startswith("rogue is found by guard (sees it clearly), bystanders (Shopper ×3).")
    play.press(news, "set-back")
    assert play.place("rogue") == (6, 0)


def test_after_an_undo_the_gm_hears_of_them_again():
    play = market()
    play.press(card(play.move("rogue", (2, 0))), "undo")
    assert (play.place("rogue"), play.verdict("rogue").states) == ((0, 0), {})
    assert buttons(card(play.move("rogue", (2, 0)))) == ["undo"]


def test_findings_that_made_no_card_do_not_push_one_that_did_out_of_the_undo_history():
    play = market()
    play.move("rogue", (2, 0))
    for x in range(25):
        assert play.apply(bystander(f"late{x}", x, 12)).findings
    assert play.gm("undo").answer.ok


def test_a_bystander_s_search_and_a_neutral_player_character_are_always_news():
    play = market()
    play.move("rogue", (2, 0), (3, 0))
    play.apply(bystander("watchman", 5, 0), hero("stranger", 3, 3, side=Side.NEUTRAL))
    assert "watchman (searched, and rolled 20)" in text(card(play.deed("watchman", "search", total=20)))
    assert "stranger (sees it clearly)" in text(card(play.move("rogue", (2, 0))))


def test_why_sums_up_the_bystanders_and_skips_the_dead_unless_asked_about_one():
    play = market(guard(4, 0, conditions=["dead"], id="corpse"))
    play.move("rogue", (2, 0))
    play.apply(guard(9, 9), bystander("Beggar", 9, 0, conditions=["blinded"]))
    answer = play.gm("why", "rogue").answer
    assert codes(answer) == ["why.pair", "why.bystanders"]
    assert "Bystanders → rogue: observed (Shopper ×3), unnoticed (Beggar)." in text(answer)
    for asked in (play.gm("why", "rogue", targets=["Beggar"]), play.gm("why", "Beggar")):
        assert text(asked.answer).startswith("Beggar → rogue: unnoticed. Why: blinded")
    assert "dead or unconscious" in text(play.gm("why", "rogue", targets=["corpse"]).answer)
