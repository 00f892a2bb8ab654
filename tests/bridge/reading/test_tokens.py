import random
from copy import deepcopy
from math import inf, nan, sqrt

import pytest

from bridge.errors import InputError, LimitError
from rules.geometry.parts import Body, Glow
from rules.model.scene import Alertness, Clue, Initiative, Side, Size, Sneak, State, Stats, Vigilance
from tests.bridge.reading.documents import full_scene, grid, level, ours, reader, token

HEX_SIDE = 100 / sqrt(3)


def read(**fields):
    return reader().token(token(**fields))


def test_a_body_stands_around_its_centre_and_rotation_zero_faces_south():
    expected = Body("rogue", 300, 350, 200, 100, z=200, facing=90, tallness=100)
    assert read(width=2, height=1, elevation=10).body == expected
    assert read(rotation=270).body.facing == 0


@pytest.mark.parametrize(
    ("fields", "tallness", "eyes"),
    [
        ({"width": 3, "height": 2}, 200, None),
        ({"depth": 3}, 300, None),
        ({"depth": 3, "flags": {"wall-height": {"tokenHeight": "6"}}}, 120, None),
        ({"flags": {"wall-height": {"tokenHeight": 0}}}, 100, None),
        ({"flags": {"wall-height": {"tokenHeight": "tall"}}}, 100, None),
        ({"elevation": 10.1, "losHeight": 14.55}, 100, 89),
        ({"losHeight": -3}, 100, 0),
    ],
)
def test_a_body_is_as_tall_as_wall_height_says_or_its_depth_or_its_smaller_side(fields, tallness, eyes):
    body = read(**fields).body
    assert (body.tallness, body.eye_height) == (tallness, eyes)


@pytest.mark.parametrize(
    ("fields", "depth", "centre"),
    [
        ({}, 2, 1),
        ({"width": 2, "height": 2}, 3.5, 1.5),  # two hexes with centres 1 side down, and one 2.5 down
        ({"width": 2, "height": 2, "hexagonalShape": 1}, 3.5, 2),
        ({"width": 2, "height": 2, "shape": 4}, 3.5, 1.75),
        ({"width": 3, "height": 3}, 5, 2.5),
        ({"width": 0.5, "height": 0.5}, 1, 0.5),
    ],
)
def test_a_hex_token_is_centred_on_the_hexes_that_it_covers(fields, depth, centre):
    length = 100 * fields.get("width", 1)
    rows = reader(grid=grid(type=2)).token(token(x=0, y=0, **fields)).body
    columns = reader(grid=grid(type=4)).token(token(x=0, y=0, **fields)).body
    expected = pytest.approx((length, depth * HEX_SIDE, length / 2, centre * HEX_SIDE))
    assert (rows.width, rows.height, rows.x, rows.y) == expected
    assert (columns.height, columns.width, columns.y, columns.x) == expected


def test_foundrys_own_measures_replace_the_formulas():
    measures = {"space": 80, "map": [10, 20, 300, 400], "origin": [5, 6]}
    scene = reader(grid=grid(type=2), flags={"core": {"legacyHex": True}}, measures=measures)
    settings = scene.settings
    assert (settings.environment.space, settings.bounds, settings.grid_origin) == (80, (10, 20, 300, 400), (5, 6))
    body = scene.token(token(x=100, y=200, width=2, height=2, footprint=[160, 150, 80, 70])).body
    assert (body.x, body.y, body.width, body.height) == (180, 270, 160, 150)
    assert scene.corner(body) == {"x": 100, "y": 200, "elevation": 0}


def test_placing_a_token_equals_reading_it_there_and_corner_undoes_it():
    rng = random.Random(1)
    for _ in range(300):
        scene = reader(grid=grid(type=rng.randrange(6), size=rng.randint(20, 300), distance=rng.choice([1.5, 5, 7])))
        size = rng.choice([0.5, 1, 2, 3, 4])
        document = token(width=size, height=size, shape=rng.randrange(6))
        point = {"x": rng.randint(-99, 99_999), "y": rng.randint(0, 9999), "elevation": rng.choice([0, 13, -2.5])}
        body = scene.place(scene.token(document), point)
        assert body == scene.token(document | point).body
        assert repr(scene.corner(body)) == repr(point)


def test_a_waypoint_keeps_the_height_and_level_that_it_does_not_name():
    scene = reader(levels=[level("a", 0, 20), level("b", 20, 40)], initialLevel="b")
    rogue = scene.token(token(level="a", elevation=5, depth=2))
    assert rogue.body.tallness == 200
    assert scene.corner(scene.place(rogue, {"x": 1, "y": 2})) == {"x": 1, "y": 2, "elevation": 5, "level": "a"}
    assert scene.place(rogue, {"x": 1, "y": 2, "level": "b"}).level == "b"
    assert scene.token(token(level="gone")).body.level == "b"
    with pytest.raises(InputError):
        scene.place(rogue, {"x": nan, "y": 2})


@pytest.mark.parametrize(
    ("fields", "side", "is_player"),
    [
        ({}, Side.HOSTILE, False),
        ({"disposition": -2}, Side.HOSTILE, False),
        ({"disposition": 0, "sheet": {"playerCharacter": True}}, Side.NEUTRAL, True),
        ({"disposition": 1}, Side.FRIENDLY, True),
        ({"disposition": 1, "sheet": {"playerCharacter": False}}, Side.FRIENDLY, False),
    ],
)
def test_friendly_tokens_are_player_characters_unless_the_actor_says_otherwise(fields, side, is_player):
    assert (read(**fields).side, read(**fields).is_player_character) == (side, is_player)


@pytest.mark.parametrize(
    ("fields", "senses", "angle"),
    [
        ({"sight": {"enabled": False, "range": 30, "angle": 90}}, {}, 360),
        ({"sight": {"enabled": True, "range": 30, "angle": 90}}, {"darkvision": 30}, 90),
        ({"sight": {"enabled": True, "range": 0}}, {}, 360),
        ({"sight": {"enabled": True, "range": None}}, {"darkvision": inf}, 360),
        ({"sight": {"range": 30}, "sheet": {"senses": {"darkvision": 10}}}, {"darkvision": 10}, 360),
        ({"sight": {"range": 30}, "sheet": {"senses": {"darkvision": 0}}}, {"darkvision": 30}, 360),
        ({"vision": True, "dimSight": 60, "brightSight": 5, "sightAngle": 0}, {"darkvision": 60}, 360),
    ],
)
def test_token_vision_counts_only_where_it_is_on(fields, senses, angle):
    assert (read(**fields).stats.senses, read(**fields).body.vision_angle) == (senses, angle)


@pytest.mark.parametrize(
    ("fields", "feet"),
    [
        ({"sight": {"enabled": True, "range": 0}, "sheet": {"senses": {"darkvision": 60}}}, 0),
        ({"sight": {"enabled": True, "range": 30}}, 30),
        ({"sight": {"enabled": True, "range": 0}, "detectionModes": {"blindsight": {"range": 10}}}, 10),
        ({"sight": {"enabled": True, "range": 0}, "detectionModes": {"lightPerception": {"range": None}}}, 0),
        ({}, inf),
    ],
)
def test_how_far_foundry_draws_the_dark_goes_by_the_token_alone(fields, feet):
    assert read(**fields).drawn_in_the_dark == feet


def test_a_null_sight_range_is_unset_before_v12():
    assert (
        reader(_stats={"coreVersion": "11.315"}).token(token(sight={"enabled": True, "range": None})).stats == Stats()
    )


def test_listed_senses_replace_the_detection_modes_that_a_sheet_has_a_field_for():
    modes = {"feelTremor": {"range": 9}, "seeInvisibility": {"range": None}, "seeAll": {"enabled": False, "range": 5}}
    scene, sight = reader(grid=grid(units="m", distance=1.5)), {"enabled": True}
    for stored in (modes, [{"id": id} | mode for id, mode in modes.items()]):
        senses = scene.token(token(sight=sight, detectionModes=stored)).stats.senses
        assert senses == {"tremorsense": 30, "see-invisibility": inf}
        with_sheet = scene.token(token(sight=sight, detectionModes=stored, sheet={"senses": {}}))
        assert with_sheet.stats.senses == {"see-invisibility": inf}


def test_a_token_carries_its_light_unless_it_is_off_the_table():
    assert read(light={"bright": 20, "dim": 40, "angle": 0}).body.glow == Glow(400, 800)
    assert read(brightLight=20, dimLight=40, lightAngle=60).body.glow == Glow(400, 800, 60)
    assert read(light={"bright": 0, "dim": 0}).body.glow is None
    hidden = read(light={"dim": 40}, hidden=True)
    assert (hidden.body.glow, hidden.off_stage) == (None, True)


def test_every_flag_is_read():
    scene = reader()
    rogue = scene.token(full_scene()["tokens"][0])
    assert rogue.sneak == Sneak("s", 17, True, 8, frozenset({"guard"}), True)
    assert (rogue.initiative, rogue.clue) == (Initiative("stealth", 21, 14), Clue("doors", "Сквозняк", 12))
    assert (rogue.alertness, rogue.busy, rogue.vigilance) == (Alertness.HIGH, True, Vigilance("enemies"))
    assert rogue.pins == {"guard": State.HIDDEN}
    senses = {"darkvision": 60, "scent": inf}
    expected = Stats(
        1, 2, 1, 0, "advantage", 15, 4, 30, Size.MEDIUM, senses, {"scent": "vague"}, {"smell"}, {"blinded"}, 7,
        False, 60, {"skulker", "umbral-sight"}, {"default": "2024"}, 3, 2, 1,
    )  # fmt: skip
    assert (rogue.stats, scene.warnings) == (expected, [])
    runner = read(flags=ours(dashing=True, noisy=True, cover="16", clue={"focus": "doors", "text": " "}))
    assert (runner.dashing, runner.noisy, runner.cover, runner.clue) == (True, True, 16, None)


def test_the_stats_flag_overrides_the_sheet_field_by_field():
    sheet = {"wis": 3, "stealth": 5, "speed": 25, "perceptionMode": "advantage", "senses": {"scent": 30}}
    flag = {"wis": 0, "stealth": "", "speed": "fast", "perceptionMode": "normal", "senses": {"blindsight": 10}}
    assert read(sheet=sheet, flags=ours(stats=flag)).stats == Stats(stealth=5, speed=25, senses={"blindsight": 10})


def test_a_reader_that_has_read_other_sheets_answers_as_a_new_one():
    rng, used, sheet = random.Random(2), reader(), {}
    for _ in range(300):
        sheet["wis"] = rng.choice([1, True, 2, "wise"])
        flags = ours(stats=rng.choice([None, {"speed": 20}]))
        document = token(sheet=sheet, flags=flags, width=rng.choice([1, 2]), sight={"range": rng.choice([0, 30])})
        fresh = reader()
        used.warnings.clear()
        assert (used.token(document), used.warnings) == (fresh.token(document), fresh.warnings)


def test_an_id_that_cannot_be_encoded_is_dropped_from_a_flag():
    assert read(flags=ours(sneak={"leftOut": ["\ud800", "guard"]})).sneak.left_out == {"guard"}


def test_a_token_has_numbers_only_where_a_sheet_or_flag_gave_some():
    assert not read().has_numbers
    assert not read(sheet={"playerCharacter": True, "conditions": ["dead"]}).has_numbers
    assert read(flags=ours(stats={"wis": 0})).has_numbers


@pytest.mark.parametrize(
    ("stats", "slips"),
    [
        ({"wisdom": 2}, [("flags.stats.wisdom", "wis")]),
        ({"perceptionDC": 15}, [("flags.stats.perceptionDC", "perceptionDc")]),
        ({"senses": {"darkvison": 60}}, [("flags.stats.senses.darkvison", "darkvision")]),
        ({"senses": {"heatVision": 30, "Devil's Sight": 120, "lifesense": 10}, "notes": "a dog", "hp": 5}, []),
    ],
)
def test_a_name_in_stats_that_is_nearly_a_known_one_gets_a_warning_with_that_one(stats, slips):
    used = reader()
    used.token(token(flags=ours(stats=stats)))
    assert [(line.args["field"], line.args["guess"]) for line in used.warnings] == slips


def test_names_of_senses_and_conditions_are_normalised():
    senses = {"Devil's Sight": 120, "lowLightVision": True, "seeInvisibility": None, "SCENT": "30", "truesight": 0}
    stats = read(sheet={"senses": senses, "conditions": ["deaf", "Sleep", "offGuard"]}).stats
    assert stats.senses == {"devils-sight": 120, "low-light-vision": inf, "see-invisibility": inf, "scent": 30}
    assert stats.conditions == {"deafened", "sleeping", "off-guard"}


def test_size_comes_from_the_sheet_or_else_from_the_width():
    assert [read(width=width).stats.size for width in (0.5, 0.8, 1, 2, 3, 6)] == list(Size)
    names = ("tiny", "sm", "Medium", "lg", "huge", "grg")
    assert [read(sheet={"size": name}).stats.size for name in names] == list(Size)


@pytest.mark.parametrize(
    "value", [{}, True, 0, "", "yes", [], [1], {"result": "high"}, {"result": nan}, {"result": True}]
)
def test_any_sneak_flag_but_null_or_false_means_sneaking(value):
    assert read(flags=ours(sneak=value)).sneak == Sneak()


@pytest.mark.parametrize("flags", [None, {}, ours(), ours(sneak=None), ours(sneak=False)])
def test_a_token_without_a_sneak_is_not_sneaking(flags):
    assert read(flags=flags).sneak is None


def test_nonsense_in_a_flag_loses_only_that_field_and_is_named():
    flags = ours(
        sneak={"id": "s", "result": 12, "cover": 9},
        alertness="sleepy",
        initiative={"statistic": "stealth"},
        pins={"a": "gone", "b": "observed"},
        stats={"senses": {"scent": -1, "darkvision": 60}, "keen": ["taste", "smell"]},
    )
    scene, before = reader(), deepcopy(flags)
    rogue = scene.token(token(flags=flags))
    assert (rogue.sneak, rogue.alertness, rogue.initiative) == (Sneak("s", 12), Alertness.LOW, None)
    assert (rogue.pins, rogue.stats) == ({"b": State.OBSERVED}, Stats(senses={"darkvision": 60}, keen={"smell"}))
    fields = {"sneak.cover", "alertness", "initiative", "pins.a", "stats.senses.scent", "stats.keen.0"}
    assert {line.args["field"] for line in scene.warnings} == {f"flags.{field}" for field in fields}
    assert {line.args["document"].args["name"] for line in scene.warnings} == {'"Rogue" (rogue)'}
    assert flags == before


@pytest.mark.parametrize(
    ("bad", "kind"),
    [
        *((bad, InputError) for bad in ({"x": None}, {"x": nan}, {"y": inf}, {"width": 0}, {"rotation": "left"})),
        *((bad, LimitError) for bad in ({"x": 10_000_001}, {"y": -1e300}, {"elevation": 1e9})),
    ],
)
def test_a_token_that_has_no_place_is_refused_by_name(bad, kind):
    with pytest.raises(InputError) as caught:
        read(**bad)
    assert type(caught.value) is kind
    assert caught.value.line.args["field"] in bad
    assert "Rogue" in caught.value.line.args["document"].args["name"]


def test_the_gm_gives_and_takes_features_beside_those_of_the_sheet():
    sheet = {"features": ["Umbral Sight", "skulker", "terrain-stalker:snow"]}
    flags = ours(features={"take": ["skulker"], "give": ["maskOfTheWild"]})
    assert read(sheet=sheet, flags=flags).stats.features == {"umbral-sight", "terrain-stalker:snow", "mask-of-the-wild"}
    assert read(sheet=sheet, flags=ours(stats={"features": ["wakeful"]})).stats.features == {"wakeful"}


def test_an_edition_is_the_items_or_else_the_worlds_or_else_2014():
    stats = read(sheet={"editions": {"default": 2024, "skulker": "2014"}}).stats
    assert [stats.edition_of("skulker"), stats.edition_of("devils-sight")] == ["2014", "2024"]
    assert read().stats.edition_of("skulker") == "2014"


@pytest.mark.parametrize(
    ("fields", "feet"),
    [
        ({}, inf),
        ({"detectionModes": [{"id": "lightPerception", "enabled": True, "range": None}]}, inf),
        ({"detectionModes": {"lightPerception": {"range": 30}}, "sheet": {"senses": {}}}, 30),
        ({"detectionModes": {"lightPerception": {"enabled": False}}}, 0),
        ({"detectionModes": {"lightPerception": {"range": 30}}, "sight": {"enabled": True, "range": 60}}, 60),
        ({"detectionModes": {"lightPerception": {"range": 30}}, "sight": {"enabled": False}}, inf),
        ({"detectionModes": {"lightPerception": {"range": 30}}, "sheet": {"sightRange": 0}}, 0),
    ],
)
def test_sight_ends_where_the_sheet_or_else_light_perception_says(fields, feet):
    assert read(**{"sight": {"enabled": True}} | fields).stats.sight_range == feet


@pytest.mark.parametrize("enabled", [True, False])
def test_a_tokens_see_invisibility_counts_beside_the_senses_of_its_sheet(enabled):
    modes = {"seeInvisibility": {"enabled": True}, "feelTremor": {"enabled": True, "range": 10}}
    stats = read(sight={"enabled": enabled}, detectionModes=modes, sheet={"senses": {"greater-darkvision": None}}).stats
    assert stats.senses == {"greater-darkvision": inf, "see-invisibility": inf}


def test_vision_is_off_only_on_a_scene_with_token_vision():
    blade = token(sight={"enabled": False})
    assert [reader(tokenVision=on).token(blade).is_vision_off for on in (True, False)] == [True, False]
    assert not read(sight={"enabled": True}).is_vision_off


@pytest.mark.parametrize(
    ("field", "value"),
    [("features", "skulker"), ("features", {"skulker": 1}), ("object", "a chest"), ("sightRange", "far"),
     ("sightRange", -5), ("sightRange", True), ("conditions", 7), ("perceptionRank", 5), ("editions", [])],
)  # fmt: skip
def test_a_stat_of_the_wrong_type_is_named_and_the_rest_of_the_token_stands(field, value):
    scene = reader()
    assert scene.token(token(flags=ours(stats={field: value, "wis": 3}))).stats == Stats(wis=3)
    named = [(line.args["document"].args["name"], line.args["field"]) for line in scene.warnings]
    assert named == [('"Rogue" (rogue)', f"flags.stats.{field}")]
