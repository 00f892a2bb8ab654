"""What makes an NPC suspicious, and how few cards that gives."""

import pickle

import pytest

from rules.engine import Engine
from rules.geometry.parts import Glow
from rules.model.events import Removed
from rules.model.outcome import Card
from rules.model.scene import Sneak
from tests.rules.playing import Play, buttons, bystander, changed, guard, hero, rogue, text, wall
from tests.rules.signs.signs import EVERY_SET, REACTIONS, named, new_card, sign_cards

DEAD = {"conditions": ["dead"], "hit_points": 0}
SCREEN = wall(5.5, -9, 5.5, 4.5)  # between x = 5 and 6, down to y = 4


def restarted(play):
    scene, memories, scene_memory = pickle.loads(pickle.dumps((play.scene, play.memories, play.scene_memory)))
    play.scene, play.engine = scene, Engine(scene, play.engine.rules, play.rulings, memories, scene_memory)
    return play.engine.start()


def far_sneak():
    return rogue(35, 25, sneak=Sneak("far", 30), conditions=["invisible"])


@pytest.mark.parametrize("rules", EVERY_SET)
def test_a_blow_is_a_sign_to_its_target_hit_or_miss_and_to_all_within_a_shout(rules):
    guards = guard(2, 1, conditions=["deafened"]), guard(25, 1, id="near"), guard(27, 1, id="far")
    play = Play(hero("knight", 1, 1), *guards, rules=rules)
    made = new_card(play.deed("knight", "attack", targets=("guard",), missed=True))
    assert text(made) == "A fight, where knight stands. Attacked: guard. Heard by: near."
    assert buttons(made) == REACTIONS
    assert sign_cards(play.deed("knight", "attack", targets=("guard",))) == []

    play.move("far", (20, 1))
    (joined,) = sign_cards(play.deed("guard", "attack", targets=("knight",)))
    assert (joined.key, joined.is_new, joined.is_news) == (made.key, False, True)
    assert named(joined) == ["far", "guard", "near"]

    play.gm("standdown")
    assert new_card(play.deed("knight", "attack", targets=("guard",)))


def test_a_shot_from_afar_is_heard_beside_its_target_too():
    play = Play(hero("archer", 1, 1), guard(38, 1), guard(39, 1, id="friend"))
    assert named(new_card(play.deed("archer", "attack", targets=("guard",)))) == ["friend", "guard"]


@pytest.mark.parametrize("rules", EVERY_SET)
def test_a_body_gives_one_card_which_later_witnesses_join_also_after_a_restart(rules):
    others = guard(8, 1), guard(8, 2, id="late"), hero("knight", 1, 2), bystander("baker", 2, 2)
    play = Play(guard(1, 1, id="victim"), *others, SCREEN, rules=rules)
    assert sign_cards(play.set("victim", **DEAD)) == []
    assert restarted(play).requests == []

    made = new_card(play.move("guard", (8, 9), (8, 1)))  # only on the way
    assert text(made) == "A fallen ally is found: victim. Seen by: guard."
    assert restarted(play).requests == []
    assert sign_cards(play.move("guard", (8, 9))) == []

    (joined,) = sign_cards(play.move("late", (7, 9)))
    assert (joined.key, joined.is_new, named(joined)) == (made.key, False, ["guard", "late"])
    play.set("late", busy=True)
    play.press(made, "rouse")  # the card as it first was
    assert not play["late"].busy


def test_a_corpse_that_was_placed_as_scenery_is_no_sign():
    play = Play(guard(1, 1, id="bones", **DEAD), guard(2, 2, id="prop", off_stage=True), guard(3, 1))
    steps = [play.apply(guard(1, 2, id="dropped", **DEAD)), play.set("prop", **DEAD), play.set("prop", off_stage=False)]
    assert sign_cards(play.opening, *steps, play.move("guard", (4, 1))) == []


def test_a_sleeper_is_no_body_and_one_who_gets_up_is_none_any_more():
    play = Play(guard(1, 1, id="victim"), guard(8, 1), SCREEN)
    play.set("victim", conditions=["unconscious"])
    play.set("victim", conditions=["sleeping", "unconscious"])
    assert sign_cards(play.move("guard", (8, 9))) == []
    assert new_card(play.set("victim", conditions=["unconscious"]))


def test_a_body_in_the_dark_is_found_when_a_torch_passes_or_it_is_dragged_into_view():
    play = Play(guard(1, 1, id="victim"), guard(9, 1), bystander("boy", 1, 20, glow=Glow(100, 200)), light="dark")
    assert sign_cards(play.set("victim", **DEAD)) == []
    assert named(new_card(play.move("boy", (1, 2), (1, 20)))) == ["guard"]

    play = Play(guard(1, 1, id="victim"), guard(8, 1), SCREEN)
    play.set("victim", **DEAD)
    assert named(new_card(play.move("victim", (6, 9)))) == ["guard"]


def test_bodies_found_at_once_share_a_card_and_a_later_one_has_its_own():
    play = Play(*(guard(1, y, id=f"victim{y}", conditions=["blinded"]) for y in range(3)), guard(8, 1), SCREEN)
    play.apply(*(changed(play[f"victim{y}"], **DEAD) for y in range(2)))
    assert "victim0, victim1" in text(new_card(play.move("guard", (8, 12))))
    assert "found: victim2." in text(new_card(play.set("victim2", **DEAD)))


@pytest.mark.parametrize("rules", EVERY_SET)
def test_enemies_in_plain_view_are_one_sign_while_another_of_their_side_sneaks(rules):
    play = Play(far_sneak(), hero("knight", 1, 1), hero("priest", 1, 2), guard(8, 1), SCREEN, rules=rules)
    made = new_card(play.move("knight", (6, 9), (1, 1)))
    assert text(made) == "An enemy is in plain view: knight. Seen by: guard."
    (joined,) = sign_cards(play.move("priest", (6, 9)))
    assert (joined.key, joined.is_new) == (made.key, False)
    assert "knight, priest" in text(joined)
    assert sign_cards(play.move("knight", (7, 9)), restarted(play)) == []


def test_they_are_no_sign_where_nobody_sneaks_in_combat_as_it_ends_or_as_the_scene_loads():
    assert sign_cards(Play(hero("knight", 1, 1), guard(8, 1), SCREEN).move("knight", (6, 9))) == []

    play = Play(far_sneak(), hero("knight", 1, 1), guard(8, 1), SCREEN)
    assert sign_cards(play.turn("knight"), play.move("knight", (6, 9)), play.apply(Removed("combat", "fight"))) == []

    play = Play(far_sneak(), hero("knight", 1, 1), guard(8, 1))
    assert sign_cards(play.opening, play.move("knight", (2, 1))) == []


def test_a_deleted_witness_or_body_leaves_nothing_behind():
    play = Play(guard(1, 1, id="victim"), guard(3, 1), guard(4, 1, id="second"))
    made = new_card(play.set("victim", **DEAD))
    play.apply(Removed("token", "second"))
    assert text(play.press(made, "rouse").answer) == "Alerted: guard."
    play.apply(Removed("token", "victim"))
    assert not any(memory.records for memory in play.memories.values())


def test_with_reactions_off_there_are_no_signs():
    play = Play(far_sneak(), hero("knight", 1, 1), guard(8, 1), guard(9, 1, id="b"), options={"reactions": "never"})
    steps = play.move("knight", (7, 1)), play.deed("knight", "attack", targets=("guard",)), play.set("guard", **DEAD)
    assert sign_cards(*steps) == []


@pytest.mark.parametrize(
    ("rules", "reactions", "is_tracked"),
    [*((rules, "ask", True) for rules in EVERY_SET), ("homebrew", "auto", True), ("homebrew", "ask", False)],
)
def test_a_ten_round_fight_with_a_dozen_guards_gives_a_handful_of_cards(rules, reactions, is_tracked):
    """Everyone strikes or casts each round, and a guard falls. Four guards come in from behind a wall, one by one."""
    guards = [guard(4 + 4 * (n >= 8), n % 8 / 2, id=f"guard{n}", hit_points=9) for n in range(12)]
    heroes = [hero(id, 2, y) for y, id in enumerate(["knight", "mage", "priest"])]
    play = Play(*guards, *heroes, far_sneak(), SCREEN, rules=rules, options={"reactions": reactions})
    outcomes = []
    for round in range(10):
        victim = f"guard{round}"
        for actor in [token.id for token in (*heroes, *guards[round : 8 + round])]:
            outcomes += [play.turn(actor, round + 1)] if is_tracked else []
            target = "knight" if actor.startswith("guard") else victim
            kind = "spell" if actor == "priest" else "attack"
            outcomes.append(play.deed(actor, kind, targets=(target,), verbal=True))
        outcomes += [play.set(victim, hit_points=4), play.set(victim, **DEAD)]
        if round < 4:
            outcomes.append(play.move(f"guard{8 + round}", (8, 6 + round), (4, 6 + round)))
    cards = [request for outcome in outcomes for request in outcome.requests if isinstance(request, Card)]
    signs = sign_cards(*outcomes)
    assert [each.lines[0].code for each in signs if each.is_new] == ["sign.fight", "sign.body"]
    assert len(cards) <= 1
    if is_tracked:  # neither comes down the chat again
        assert sum(each.is_news for each in signs) == 2
