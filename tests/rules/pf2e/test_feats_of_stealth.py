"""Feats that help a sneak. The goblin's Perception DC is 12, the rogue's Speed is 30, and the light is bright."""

import pytest

from bridge.protocol.wording import word
from rules.model.outcome import Roll
from rules.model.scene import Size, State
from tests.rules.pf2e.pathfinder import Encounter, fight, goblin, rogue, stealth
from tests.rules.playing import buttons, card, codes, hero, text, zone

BUSHES = zone(0, 0, 0, 9, "bushes", cover=12)
SNOW = frozenset({"snow"})
STALKER = "terrain-stalker:snow"


def why(play, observer="goblin", target="rogue"):
    return word(play.explain(observer, target).reasons)


def hidden(features, *things, total=30, enemy=None, size=Size.MEDIUM, **settings):
    own = rogue(0, 0, sneak=None, features=features, size=size)
    play = fight(own, goblin(4, 0, **enemy or {}), *things, **settings)
    play.check("rogue", "hide", total)
    return play


def sneak(play, to, total):
    play.move("rogue", to)
    play.check("rogue", "sneak", total)
    return play.state("goblin", "rogue")


@pytest.mark.parametrize(
    ("features", "speed", "most_spaces"),
    [
        ([], 30, 3),
        (["swift-sneak"], 30, 6),
        (["very-sneaky"], 30, 4),
        (["very-sneaky"], 25, 3),
        (["very-sneaky"], 5, 1),
        (["very-sneaky", "swift-sneak"], 30, 6),
        (["very-very-sneaky"], 30, 6),
    ],
)
def test_the_gm_is_told_only_of_a_move_beyond_what_the_feats_allow(features, speed, most_spaces):
    for spaces, told in (most_spaces, []), (most_spaces + 1, ["beyond-sneak" if features else "too-far"]):
        play = hidden(features, BUSHES)
        play.set("rogue", speed=speed)
        assert codes(card(play.move("rogue", (0, spaces)))) == [f"pf2e.card.{code}" for code in told]


def test_a_feat_is_named_until_a_roll_on_which_it_does_not_count():
    play = hidden(["swift-sneak"], BUSHES)
    sneak(play, (0, 6), 30)
    assert "Swift Sneak" in why(play)
    sneak(play, (0, 3), 30)
    assert "Swift Sneak" not in why(play)


@pytest.mark.parametrize(
    ("total", "state", "is_named"), [(10, "undetected", False), (9, "undetected", True), (0, "observed", False)]
)
def test_sneak_savant_lifts_a_failure_but_no_critical_one(total, state, is_named):
    play = hidden(["sneak-savant"], BUSHES)
    assert (sneak(play, (0, 2), total), "Sneak Savant" in why(play)) == (state, is_named)


def test_sneak_savant_does_nothing_for_a_hide():
    assert hidden(["sneak-savant"], BUSHES, total=9).state("goblin", "rogue") == "observed"


@pytest.mark.parametrize(
    ("features", "terrain", "name"),
    [
        (["very-very-sneaky"], [], "Very, Very Sneaky"),
        (["ceaseless-shadows"], [], "Ceaseless Shadows"),
        (["camouflage"], ["stone"], "Camouflage"),
        (["camouflage"], ["web", "sunlight"], None),
        (["vanish-into-the-land", STALKER], ["snow"], "Vanish into the Land"),
        (["vanish-into-the-land", STALKER], ["rubble"], None),
        ([STALKER], ["snow"], None),
        (["very-sneaky", "swift-sneak", "foil-senses", "distracting-shadows"], ["snow"], None),
    ],
)
def test_who_may_hide_and_sneak_in_the_open(features, terrain, name):
    play = hidden(features, total=12, terrain=frozenset(terrain))
    assert play.state("goblin", "rogue") == ("hidden" if name else "observed")
    assert sneak(play, (0, 2), 12) == ("undetected" if name else "observed")
    assert name in why(play) if name else "features" not in why(play)


def test_camouflage_ends_at_the_edge_of_its_terrain_on_the_map_too():
    own = rogue(0.5, 0.5, sneak=None, features=["camouflage"])
    play = fight(own, goblin(4.5, 0.5), zone(0.5, 0.5, 0.5, 2.5, terrain=SNOW), bounds=(0, 0, 500, 500))
    play.check("rogue", "hide", 30)
    for ask, inside, outside in (play.gm, 12, None), (play.player, "covered", "exposed"):
        spaces = {(x, y): need for x, y, need in ask("heat", "rogue").answer.data["spaces"]}
        assert (spaces[50, 250], spaces[50, 350]) == (inside, outside)
    assert (sneak(play, (0.5, 2.5), 30), sneak(play, (0.5, 3.5), 30)) == ("undetected", "observed")


@pytest.mark.parametrize(
    ("feature", "size", "needed"),
    [
        ("distracting-shadows", Size.SMALL, None),
        ("distracting-shadows", Size.MEDIUM, 12),
        ("distracting-shadows", Size.HUGE, 10),
        ("ceaseless-shadows", Size.SMALL, 10),
        ("ceaseless-shadows", Size.LARGE, 10),
        ("ceaseless-shadows", Size.HUGE, 8),
    ],
)
def test_what_a_halfling_needs_behind_a_creature(feature, size, needed):
    def state(total):
        return hidden([feature], hero("ally", 2, 0, size=size), total=total, size=Size.SMALL).state("goblin", "rogue")

    assert (state((needed or 99) - 1), state(needed or 99)) == ("observed", "hidden" if needed else "observed")


def test_a_creature_that_steps_aside_is_no_distraction_but_is_named_for_the_roll():
    play = hidden(["distracting-shadows"], hero("ally", 2, 0, size=Size.LARGE))
    play.move("ally", (2, 3))
    assert (play.state("goblin", "rogue"), "Distracting Shadows" in why(play)) == ("observed", True)


def test_a_player_is_told_of_ceaseless_shadows_only_behind_a_creature_that_it_has_found():
    lurker = goblin(2, 0, "lurker", sneak=rogue(0, 0).sneak, pins={"rogue": State.UNNOTICED})
    told = [
        text(hidden(["ceaseless-shadows"], it).player("why", "rogue").answer) for it in (hero("ally", 2, 0), lurker)
    ]
    assert ["standard cover" in each and "Ceaseless Shadows" in each for each in told] == [True, False]
    assert told[1] == text(hidden(["ceaseless-shadows"]).player("why", "rogue").answer)


@pytest.mark.parametrize(
    ("features", "light", "total", "state"),
    [
        ([], "dark", 30, "observed"),
        (["foil-senses"], "dark", 12, "hidden"),
        (["foil-senses"], "dark", 11, "observed"),
        (["foil-senses"], "dim", 12, "hidden"),
        (["foil-senses"], "bright", 30, "observed"),
    ],
)
def test_foil_senses_lets_the_roll_decide_against_echolocation_but_not_against_eyes(features, light, total, state):
    play = hidden(features, total=total, enemy={"senses": {"echolocation": 40}}, light=light)
    assert play.state("goblin", "rogue") == state
    assert state == "observed" or "Foil Senses" in why(play)


def test_a_feat_that_counted_at_initiative_is_named_until_the_roll_is_cleared():
    play = Encounter(rogue(0, 0, features=["camouflage"]), goblin(4, 0), zone(0, 0, 0, 0, terrain=SNOW))
    play.initiative(rogue=stealth(11))
    assert play.state("goblin", "rogue") == "hidden"
    play.move("rogue", (0, 2))
    assert "Camouflage" in why(play)
    play.initiative(rogue=None)
    assert "Camouflage" not in why(play)


def between_bushes(total=12):
    """Very Sneaky, it has Sneaked from one bush into the open, 10 ft short of the next."""
    play = hidden(["very-sneaky"], zone(0, 0, 0, 0, "first", cover=12), zone(0, 4, 0, 4, "second", cover=12))
    play.move("rogue", (0, 2))
    assert play.state("goblin", "rogue") == "undetected"
    if total:
        play.check("rogue", "sneak", total)
    return play


def test_very_sneaky_crosses_open_ground_in_two_sneaks():
    play = between_bushes()
    assert (play.state("goblin", "rogue"), "Very Sneaky" in why(play)) == ("undetected", True)
    sneak(play, (0, 4), 12)
    play.turn("goblin", 3)
    assert play.state("goblin", "rogue") == "undetected"


@pytest.mark.parametrize(
    "then",
    [
        lambda play: play.turn("goblin", 3),
        lambda play: sneak(play, (0, 3), 11),
        lambda play: play.check("rogue", "search", 10),
        lambda play: play.check("rogue", "hide", 30),
        lambda play: (play.move("rogue", (0, 3)), play.player("step", "rogue")),
    ],
)
def test_very_sneaky_is_seen_in_the_open_once_it_stops_sneaking_or_fails(then):
    play = between_bushes()
    then(play)
    assert play.state("goblin", "rogue") == "observed"


def test_very_sneaky_gains_nothing_from_a_roll_after_its_turn():
    play = between_bushes(total=None)
    play.roll([request for request in play.turn("goblin", 3).requests if isinstance(request, Roll)], 30)
    assert play.state("goblin", "rogue") == "observed"


def stalking(*things, features=(STALKER,), is_undetected=True):
    """In dim light, with snow from (0, 0) to (2, 2)."""
    play = hidden(features, zone(0, 0, 2, 2, terrain=SNOW), *things, light="dim")
    if is_undetected:
        play.check("rogue", "sneak", 30)
    return play


def test_a_terrain_stalker_creeps_with_no_check_and_its_player_cannot_tell():
    play, plain = stalking(), stalking(features=[])
    moves = [each.move("rogue", (0, 1)) for each in (play, plain)]
    answers = [each.player("sneak", "rogue").answer for each in (play, plain)]
    assert (card(moves[0], "rogue"), answers[0]) == (card(moves[1], "rogue"), answers[1])
    assert text(card(play.roll(answers[0].rolls, 1))) == "rogue (Sneak, no check needed): undetected by goblin."
    assert "Terrain Stalker (snow)" in why(play) and play.explain("goblin", "rogue").stealth is None


@pytest.mark.parametrize(
    ("setting", "start", "to"),
    [
        ({}, (0, 0), (0, 2)),
        ({}, (0, 0), (-1, 0)),
        ({}, (-1, 0), (0, 0)),
        ({}, (1, 0), (2, 0)),
        ({}, (2, 0), (1, 0)),
        ({"is_undetected": False}, (0, 0), (0, 1)),
        ({"features": ["terrain-stalker:rubble"]}, (0, 0), (0, 1)),
    ],
)
def test_a_terrain_stalker_rolls_if_it_goes_too_far_too_near_or_out_of_its_terrain_or_is_located(setting, start, to):
    play = stalking(**setting)
    if start != (0, 0):
        sneak(play, start, 30)
    assert sneak(play, to, 11) == "hidden"


def test_a_terrain_stalker_avoiding_notice_gets_to_15_ft_and_the_gm_hears_of_it_once():
    play = Encounter(rogue(0, 0, features=[STALKER]), goblin(9, 0), goblin(9, 1, "other"), terrain=SNOW, light="dark")
    first = card(play.move("rogue", (3, 0)))
    assert (codes(first), buttons(first)) == (["pf2e.card.stalking"], ["roll-initiative"])
    assert codes(card(play.move("rogue", (5, 0)))) == []
    assert "Terrain Stalker (snow)" in why(play)
    assert codes(card(play.move("rogue", (6, 0)))) == ["pf2e.card.contact"]
    outside = Encounter(rogue(0, 0, features=[STALKER]), goblin(6, 0), light="dark")
    assert codes(card(outside.opening))[-1] == "pf2e.card.contact"


def party(follower=("follow-the-expert",), expert=("quiet-allies",)):
    """Only the follower, whose Stealth is the worse, has no cover. A third sneak goes its own way."""
    sneaks = (
        rogue(0, 0, features=expert),
        rogue(1, 0, "oaf", stealth=1, features=follower),
        rogue(0, 1, "own", stealth=-1),
    )
    play = Encounter(*sneaks, goblin(4, 0, off_stage=True), BUSHES)
    return play, card(play.set("goblin", off_stage=False))


@pytest.mark.parametrize(("total", "code", "offered"), [(12, "slips-by", []), (11, "noticed", ["roll-initiative"])])
def test_quiet_allies_make_one_secret_check_at_the_lowest_modifier(total, code, offered):
    play, contact = party()
    (roll,) = play.press(contact, "quiet-allies").answer.rolls
    assert (roll.token, roll.check, roll.secret) == ("oaf", "stealth", True)
    outcome = play.roll([roll], total)
    assert outcome.requests == [card(outcome)]
    assert (codes(card(outcome)), buttons(card(outcome))) == ([f"pf2e.card.group-{code}"], offered)
    assert ["Quiet Allies" in why(play, target=each) for each in ("rogue", "oaf", "own")] == [True, True, False]
    assert play.states() == {"rogue": {}, "oaf": {}, "own": {}}


@pytest.mark.parametrize("lacking", [{"follower": []}, {"expert": ["follow-the-expert"]}])
def test_quiet_allies_take_an_expert_and_a_follower(lacking):
    play, contact = party(**lacking)
    assert buttons(contact) == ["roll-initiative", "roll-in-secret", "pass"]
    assert codes(play.gm("quiet-allies", "rogue", "oaf").answer) == ["pf2e.refusal.no-quiet-allies"]
