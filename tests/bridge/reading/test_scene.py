import pytest

from bridge.errors import InputError, LimitError
from bridge.reading.scene_reader import read_scene
from rules.model.scene import Combat, Combatant
from tests.bridge.reading.documents import full_scene, reader, token, wall


def test_a_whole_scene_equals_its_documents_read_one_at_a_time():
    document = full_scene()
    reading = read_scene(document)
    live = reader(**{key: value for key, value in document.items() if key == "levels" or not isinstance(value, list)})
    scene = reading.scene
    assert (scene.settings, reading.warnings) == (live.settings, [])
    assert list(scene.tokens.values()) == [live.token(each) for each in document["tokens"]]
    assert list(scene.walls.values()) == [live.wall(each) for each in document["walls"]]
    assert scene.lamps == {"lamp": live.lamp(document["lights"][0])}
    assert scene.zones == {"r": live.region(document["regions"][0]), "t": live.tile(document["tiles"][0])}
    assert scene.combat == Combat("c", 1, "rogue", (Combatant("rogue", 21),))


def test_a_combatant_without_a_token_is_left_out():
    combat = reader().combat({"_id": "c", "current": None, "combatants": [{"tokenId": None}, {"tokenId": "a"}]})
    assert combat == Combat("c", 0, None, (Combatant("a", None),))


def test_malformed_parts_are_skipped_by_name_and_not_counted():
    walls = [wall(c=[5, 5, 5, 5]), wall(_id="short", c=[1, 2, 3]), None, wall(_id="far", c=[0, 0, 0, 1e8])]
    lights = [{"_id": "off", "x": 0, "y": 0, "hidden": True}, {"_id": "lost", "x": "here", "y": 0}]
    reading = read_scene({"walls": walls, "lights": lights})
    assert (reading.wall_count, reading.light_count, reading.scene.lamps) == (1, 1, {})
    assert [line.args["cause"].args["document"].args["name"] for line in reading.warnings] == [
        "short",
        "#3",
        "far",
        "lost",
    ]
    assert reading.reader.warnings == []


def test_missing_and_repeated_ids_lose_nothing():
    walls = [wall(), wall(), wall(_id="w-2"), {"c": [0, 0, 1, 1]}, {"c": [0, 0, 1, 1]}]
    reading = read_scene({"walls": walls, "tokens": [token(), token(x=0)]})
    assert list(reading.scene.walls) == ["w", "w-2x", "w-2", "wall-4", "wall-5"]
    assert [(id, each.body.id) for id, each in reading.scene.tokens.items()] == [("rogue",) * 2, ("rogue-2",) * 2]
    assert [line.code for line in reading.warnings] == ["reading.duplicateId"] * 2


def test_a_lone_document_without_an_id_gets_the_same_one_each_time():
    first, again, other = (reader().wall({"c": [0, 0, 1, end]}).wall.id for end in (1, 1, 2))
    assert first == again != other


def test_a_flood_of_warnings_is_summed_up():
    warnings = read_scene({"walls": ["id"] * 150}).warnings
    assert (len(warnings), warnings[-1].args) == (101, {"count": 50})


@pytest.mark.parametrize(("key", "limit"), [("walls", 100_000), ("lights", 5000), ("tokens", 2000)])
def test_one_part_past_a_limit_refuses_the_scene(key, limit):
    with pytest.raises(LimitError) as caught:
        read_scene({key: [{}] * (limit + 1)})
    assert caught.value.line.args == {"count": limit + 1, "limit": limit}


def test_a_scene_at_a_limit_is_read():
    assert len(read_scene({"tokens": [{"x": 1e7, "y": -1e7}] * 2000}).scene.tokens) == 2000


def test_walls_that_are_no_list_refuse_the_scene_rather_than_leave_it_open():
    with pytest.raises(InputError):
        read_scene({"walls": {"w": wall()}})
