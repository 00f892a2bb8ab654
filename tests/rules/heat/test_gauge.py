"""The player's gauge. The expected numbers are the homebrew's own examples."""

import pytest

from bridge.protocol.wording import LANGUAGES, phrases
from rules.geometry.parts import Door
from rules.model.events import Command
from rules.model.scene import Size, Sneak, State
from tests.rules.playing import SPACE, Play, bystander, codes, creature, crowd, guard, lamp, rogue, text, wall, zone

UNFOUND = {"sneak": Sneak("lurking", 99), "pins": {"rogue": State.UNNOTICED}}
FOLK = [f"folk{number}" for number in range(6)]


def sneak(x, y, **values):
    return rogue(x, y, **{"sneak": Sneak("first", 30)} | values)


def waypoints(*path, **more):
    return [{"x": x * SPACE, "y": y * SPACE, "elevation": 0, **more} for x, y in path]


def here(play):
    reading = play.player("gauge", "rogue").answer.data["here"]
    assert all(f"gauge.{key}.{reading[key]}" in phrases(each) for key in ("cover", "view") for each in LANGUAGES)
    return reading


def along(play, *path, **more):
    marks = play.player("gauge", "rogue", path=waypoints(*path, **more)).answer.data["path"]
    return {(mark.pop("x") / SPACE, mark.pop("y") / SPACE): mark for mark in marks}


def feet(left, check="not-yet"):
    return {"feet": left, "check": check}


def test_in_a_crowd_it_gives_the_crowds_sixteen_less_five_between_two_guards_and_two_more_for_a_held_breath():
    play = Play(sneak(0, 0), *crowd(0, 0), guard(5, 0))
    assert here(play) == {"light": "bright", "cover": "full", "view": "partial", "stealth": 16, "movement": feet(15)}
    play.apply(guard(-5, 0, "second"))
    assert here(play)["stealth"] == 11
    play.player("breath", "rogue")
    assert here(play)["stealth"] == 13


def test_an_unfound_guard_flanks_her_but_not_on_the_gauge():
    play = Play(sneak(0, 0, sneak=Sneak("first")), *crowd(0, 0), guard(5, 0), guard(-5, 0, "second", **UNFOUND))
    assert (play.explain("guard", "rogue").stealth, here(play)["stealth"]) == (11, 16)


@pytest.mark.parametrize(
    ("rules", "cover", "view"),
    [
        ("homebrew", "slight", "partial"),
        ("dnd5e-2014", "half", "partial"),
        ("dnd5e-2024", "half", "clear"),
        ("pf2e", "lesser", "clear"),
    ],
)
def test_each_rule_set_names_its_cover_and_says_whether_that_spoils_a_clear_view(rules, cover, view):
    play = Play(sneak(0, 0), zone(0, 0, 0, 0, cover=8), guard(5, 0), rules=rules)
    reading = here(play)
    assert (reading["cover"], reading["view"]) == (cover, view)
    assert ("stealth" in reading, "movement" in reading) == (rules == "homebrew",) * 2
    assert along(play, (0, 1))[0, 1].items() >= {"cover": "none", "view": "clear"}.items()


@pytest.mark.parametrize(
    ("other", "view"),
    [
        (guard(4, 0), "clear"),
        (bystander("shopper", 4, 0), "bystanders"),
        (guard(4, 0, vision_angle=90, facing=0), "none"),
        (guard(4, 0, conditions=["sleeping"]), "none"),
        (creature("cart", 4, 0, is_object=True), "none"),
        (guard(4, 0, **UNFOUND), "none"),
        (rogue(4, 0, "friend"), "none"),
    ],
)
def test_who_has_a_clear_view_of_her_in_the_open(other, view):
    assert here(Play(sneak(0, 0), other))["view"] == view


def test_with_no_enemy_in_sight_the_cover_is_what_holds_from_every_side():
    assert here(Play(sneak(0, 0)))["cover"] == "none"
    beside_a_wall = here(Play(sneak(0, 0), wall(0.5, -2, 0.5, 2)))
    assert (beside_a_wall["cover"], beside_a_wall["stealth"]) == ("some-sides", None)
    in_a_thicket = here(Play(sneak(0, 0), zone(0, 0, 0, 0, cover=12), light="dim"))
    assert (in_a_thicket["cover"], in_a_thicket["stealth"]) == ("good", 17)


def test_the_light_is_what_the_screen_shows_and_so_includes_an_unfound_creatures_torch():
    torch = lamp(0, 0, bright=10, dim=20).glow
    assert here(Play(sneak(0, 0), light="dark"))["light"] == "dark"
    lit = here(Play(sneak(0, 0), guard(2, 0, glow=torch, **UNFOUND), light="dark"))
    assert (lit["light"], lit["view"]) == ("bright", "none")
    for sightless in ({"conditions": ["blinded"]}, {"is_vision_off": True}):
        assert here(Play(sneak(0, 0, **sightless)))["light"] is None


def test_a_path_has_a_reading_for_each_space_that_she_sees_and_for_no_other():
    things = lamp(3, 0, bright=5, dim=10), wall(7.5, -3, 7.5, 3), lamp(9, 0, bright=5, id="beyond")
    path = along(Play(sneak(1, 0), *things, light="dark"), (9, 0))
    lights = ["bright", "bright", "bright", "dim", None, None, None, None]
    assert {x: mark.get("light") for (x, _), mark in path.items()} == dict(zip(range(2, 10), lights, strict=True))
    assert path[9, 0].keys() == {"movement"}
    with_darkvision = along(Play(sneak(1, 0, senses={"darkvision": 60}), *things, light="dark"), (9, 0))
    assert [with_darkvision[x, 0].get("light") for x in (7, 8)] == ["dark", None]


def test_a_sheets_darkvision_tells_her_player_nothing_that_her_tokens_vision_does_not_draw():
    def told(drawn_in_the_dark):
        she = sneak(0, 0, senses={"darkvision": 60}, drawn_in_the_dark=drawn_in_the_dark)
        play = Play(she, lamp(0, 0, bright=2), guard(9, 0), light="dark")
        is_named = "guard" in text(play.player("why", "rogue").answer)
        return here(play)["view"], is_named, along(play, (3, 0))[3, 0].get("light")

    assert (told(60), told(20), told(0)) == (("clear", True, "dark"), ("none", False, "dark"), ("none", False, None))


def test_a_creature_that_her_screen_does_not_draw_does_not_count():
    play = Play(sneak(0, 0), guard(4, 0), guard(0, 4, "lurker", **UNFOUND))
    views = [
        play.player("gauge", "rogue", drawn=drawn).answer.data["here"]["view"] for drawn in (["guard"], ["lurker"])
    ]
    assert views == ["clear", "none"]


def test_a_lit_gap_between_two_spaces_gets_a_mark_of_its_own():
    play = Play(sneak(0, 0), guard(0.5, 4), lamp(0.5, 0, bright=1), light="dim")
    assert {at: mark["view"] for at, mark in along(play, (1, 0)).items()} == {(0.5, 0): "clear", (1, 0): "partial"}


def test_a_path_counts_down_half_her_speed_and_loses_what_a_move_ends():
    play = Play(sneak(0, 0, sneak=Sneak("first", 30, cover=12)), guard(0, 9))
    path = along(play, (4, 0))
    assert [path[x, 0]["movement"] for x in (1, 2, 3, 4)] == [feet(10), feet(5), feet(0), feet(0, "due")]
    assert (here(play)["cover"], path[1, 0]["cover"]) == ("good", "none")
    assert along(play, (9, 0), teleport=True)[9, 0]["movement"] == feet(15)


@pytest.mark.parametrize(
    ("options", "dashing", "movement"),
    [
        ({}, False, feet(0, "unless-lit")),
        ({"light": "perceived"}, False, feet(0, "due")),
        ({}, True, feet(None)),
        ({"dash": "doubles"}, True, feet(10, "unless-lit")),
        ({"reroll": "never"}, False, None),
    ],
)
def test_twenty_feet_through_dim_light_by_ruling(options, dashing, movement):
    play = Play(sneak(0, 0, dashing=dashing), light="dim", options=options)
    assert along(play, (4, 0))[4, 0].get("movement") == movement


def test_in_shadow_the_count_is_only_for_a_way_through_bright_light():
    assert here(Play(sneak(0, 0), light="dim"))["movement"] == feet(15, "unless-lit")


def test_in_combat_the_turns_moves_add_up_until_she_rolls_again():
    play = Play(sneak(0, 0))
    play.turn("rogue")
    play.move("rogue", (2, 0))
    assert (here(play)["movement"], along(play, (4, 0))[4, 0]["movement"]) == (feet(5), feet(0, "due"))
    play.roll(play.gm("reroll", "rogue").answer.rolls, 20)
    assert here(play)["movement"] == feet(15)
    play.move("rogue", (3, 0))
    play.turn("rogue", round=2)
    assert here(play)["movement"] == feet(15)


def test_a_secret_check_that_an_unfound_enemy_caused_gives_her_no_movement_back():
    play = Play(sneak(0, 0), zone(0, 0, 9, 0, cover=16), guard(2, 3, **UNFOUND), options={"reroll": "auto"})
    play.turn("rogue")
    (roll,) = play.move("rogue", (4, 0)).requests
    play.roll([roll], 25)
    assert (play["rogue"].sneak.result, here(play)["movement"]) == (25, feet(0, "due"))


def test_following_her_crowd_is_free_and_keeps_its_cover():
    play = Play(sneak(0, 0), *crowd(0, 0), guard(2, 7))
    play.apply(*(play.walked(folk, (play.place(folk)[0] + 5, play.place(folk)[1])) for folk in FOLK))
    marks = along(play, (5, 0)).values()
    assert {(mark["stealth"], mark["movement"]["feet"]) for mark in marks} == {(16, None)}


def test_she_cannot_follow_a_creature_that_she_has_not_found():
    for kind, left in (({}, None), (UNFOUND, 0)):
        play = Play(sneak(0, 0), bystander("ox", 1, 0, size=Size.LARGE, **kind))
        play.move("ox", (5, 0))
        assert along(play, (4, 0))[4, 0]["movement"]["feet"] == left


def test_a_noise_that_comes_through_a_secret_door_is_not_on_it():
    play = Play(sneak(0, 0), zone(0, 0, 0, 0, cover=8), guard(0, 5), wall(2, -50, 2, 50, door=Door.SECRET))
    play.gm("noise", to=[300, 0], feet=120)
    play.set("rogue", sneak=Sneak("first"))
    assert (play.explain("guard", "rogue").stealth, here(play)["stealth"]) == (13, 8)


def test_it_is_only_for_ones_own_sneak_and_one_at_a_time():
    play = Play(sneak(0, 0), rogue(1, 0, "friend"), guard(5, 0, sneak=Sneak()))
    assert codes(play.player("gauge", "guard").answer) == ["refusal.not-yours"]
    assert codes(play.player("gauge", "friend").answer) == ["refusal.not-sneaking"]
    assert codes(play.player("gauge", "rogue", path=[{"x": "far"}]).answer) == ["link.bad-argument"]
    under_way = play.engine.command(Command("gauge", ("rogue",), (), {})).answer
    assert codes(play.player("gauge", "rogue").answer) == ["map.busy"]
    assert play.player("heat", "rogue").answer.ok
    under_way.close()
    assert here(play)
