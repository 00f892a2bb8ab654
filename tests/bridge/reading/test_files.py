import json

import pytest

from bridge.errors import InputError, LimitError
from bridge.reading import files
from bridge.reading.files import read_scene_file, scene_documents
from rules.geometry.parts import Door, GlobalLight, Glow, Lamp
from tests.bridge.reading.documents import full_scene, universal_vtt


def read(value):
    return read_scene_file(json.dumps(value).encode())


def names(data):
    return [reading.scene.settings.name for reading in read_scene_file(data)]


def scene(id, name):
    return {"_id": id, "name": name, "walls": []}


@pytest.mark.parametrize("bom", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_every_unicode_encoding_is_read_with_windows_line_ends(encoding, bom):
    source = bom + json.dumps(full_scene(), ensure_ascii=False, indent=1).replace("\n", "\r\n")
    assert scene_documents(source.encode(encoding)) == [full_scene()]


@pytest.mark.parametrize("wrap", [list, lambda all: {"name": "Quest", "scenes": all}, lambda all: [{"scenes": all}]])
def test_every_scene_of_an_array_or_an_adventure_is_read(wrap):
    assert names(json.dumps(wrap([scene("a", "Inn"), scene("b", "Road")])).encode()) == ["Inn", "Road"]


def test_a_pack_gives_the_last_version_of_each_scene_that_is_not_deleted():
    lines = [scene("a", "Old"), scene("b", "Gone"), scene("c", "Road"), scene("a", "New")]
    lines += [{"_id": "b", "$$deleted": True}, {"$$indexCreated": {"fieldName": "name"}}]
    assert names("\r\n".join(map(json.dumps, lines)).encode()) == ["New", "Road"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (b"PK\x03\x04\x14\0", "binary"),
        ('{"name": "Двор", "walls": []}'.encode("cp1251"), "encoding"),
        (b'{"name": "Bob", "type": "npc", "items": [], "prototypeToken": {}}', "actor"),
        (b"<html>", "wrongStart"),
        (b"[]", "noScene"),
        (b'{"scenes": []}', "noScene"),
        (b'{"walls": [,]}', "notJson"),
        (b'{"walls": []} and more', "notJson"),
        (b'{"walls": [], "width": NaN}', "notFinite"),
        (b'{"walls": [{"c": [-Infinity, 0, 0, 0]}]}', "notFinite"),
        pytest.param(b'{"width": ' + b"9" * 5000 + b"}", "longNumber", id="long"),
        pytest.param(b"[" * 65 + b"]" * 65, "tooDeep", id="deep"),
        pytest.param(b"[" * 64 + b"]" * 64, "noScene", id="just deep enough"),
        pytest.param(b"[" * 200_000, "tooDeep", id="bottomless"),
        pytest.param(b"[" + b"0," * 10_000_001, "tooManyValues", id="crowded"),
    ],
)
def test_anything_else_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError) as caught:
        read_scene_file(data)
    assert caught.value.line.code == f"reading.file.{cause}"
    assert isinstance(caught.value, LimitError) == cause.startswith("too")


@pytest.mark.parametrize("escaped", [False, True])
def test_a_file_cut_at_any_byte_is_called_cut_short(escaped):
    data = json.dumps(
        {"name": "Двор", "walls": [{"c": [-1.5e-9, 2], "a": False, "b": None}]}, ensure_ascii=escaped
    ).encode()
    for length in range(1, len(data)):
        with pytest.raises(InputError) as caught:
            read_scene_file(data[:length])
        assert caught.value.line.code == "reading.file.truncated", data[:length]


def test_numbers_stored_as_text_are_read_as_numbers():
    as_text = json.loads(json.dumps(full_scene()), parse_int=str, parse_float=str)
    assert read(as_text)[0].scene == read(full_scene())[0].scene


def test_a_file_past_the_size_limit_names_it(monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 2**20)
    with pytest.raises(LimitError) as caught:
        read_scene_file(b" " * (2**20 + 1))
    assert caught.value.line.args == {"limit": 1}


def test_half_of_a_surrogate_pair_in_a_name_leaves_text_that_can_be_printed():
    assert names(b'{"name": "Inn \\ud83d", "walls": []}') == ["Inn ?"]


def test_a_universal_vtt_map_is_moved_to_its_origin_and_scaled():
    (reading,) = read(universal_vtt())
    walls = [marked.wall for marked in reading.scene.walls.values()]
    assert [(wall.x0, wall.y0, wall.x1, wall.y1, wall.door, wall.is_open) for wall in walls] == [
        (0, 0, 400, 0, Door.NONE, False),
        (400, 0, 400, 266.67, Door.NONE, False),
        (-400, -200, -200, -200, Door.NONE, False),
        (400, 266.67, 400, 400, Door.PLAIN, False),
        (600, 800, 800, 800, Door.PLAIN, True),
    ]
    assert list(reading.scene.lamps.values()) == [Lamp("light-1", 200, 400, Glow(400, 800), stopped_by_walls=False)]
    assert (reading.scene.settings.bounds, reading.warnings) == ((0, 0, 2000, 1600), [])


@pytest.mark.parametrize(("colour", "darkness"), [("ffffffff", 0), ("ff808080", 0.5), ("FF000000", 1), (None, 0)])
def test_the_ambient_colour_of_a_universal_vtt_map_sets_its_darkness(colour, darkness):
    (reading,) = read(universal_vtt() | {"environment": {"ambient_light": colour}})
    environment = reading.scene.settings.environment
    assert (environment.darkness, environment.global_light) == (darkness, GlobalLight(False, (0, 0.75)))


def test_malformed_parts_of_a_universal_vtt_map_are_skipped_by_name():
    (reading,) = read(universal_vtt() | {"portals": [{"bounds": [{"x": 1, "y": 1}]}], "lights": [{"range": 1}]})
    assert (reading.wall_count, reading.light_count) == (3, 0)
    assert [line.args["cause"].args["document"].args["name"] for line in reading.warnings] == ["portal-1", "light-1"]
