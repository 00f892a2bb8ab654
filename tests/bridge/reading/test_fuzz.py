"""Whatever is done to a document or a file, reading gives finite values or an `InputError` that can be worded."""

import json
import random
import re
from dataclasses import fields, is_dataclass
from math import inf, isfinite, nan
from pathlib import Path

import pytest

from bridge.errors import InputError
from bridge.reading.files import read_scene_file
from bridge.reading.scene_reader import read_scene
from rules.model.lines import Line
from tests.bridge.reading.documents import full_scene, token, universal_vtt, wall

LANGUAGES = [
    json.loads((Path(__file__).parents[3] / "foundry-module" / "lang" / code / "reading.json").read_bytes())
    for code in ("en", "ru")
]
MAY_BE_ENDLESS = ("bottom", "top", "senses", "sight_range", "drawn_in_the_dark")
JUNK = [
    *(None, True, False, 0, 1, 2, 4, -1, 0.5, 5e-324, 1e7, -1e308, 1e308, 10**400, nan, inf),
    *("", " ", "12", "NaN", "\ud800", "a\nb\x1b", "x" * 300, [], [None], [[]], [{}], {}, {"\ud800": {}}, {"id": []}),
]


def old_scene():
    early = token(vision=True, dimSight=5, dimLight=5, width=2, height=2, detectionModes=[{"id": "seeAll", "range": 1}])
    return {
        "grid": 91, "gridType": 4, "gridDistance": 2, "gridUnits": "m", "darkness": 1, "globalLight": True,
        "globalLightThreshold": 0.5, "tokens": [early], "walls": [wall(sense=2, move=1)],
        "lights": [{"x": 1, "y": 1, "dim": 5, "t": "l", "darknessThreshold": 0.5}],
    }  # fmt: skip


def slots(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


def mutated(make, rng):
    document = json.loads(json.dumps(make()))
    for parent, key in rng.sample(list(slots(document)), rng.randint(1, 4)):
        if isinstance(parent, dict) and rng.random() < 0.15:
            del parent[key]
        else:
            parent[key] = rng.choice(JUNK)
    return document


def check_wording(line):
    for language in LANGUAGES:
        assert set(re.findall(r"\{(\w+)\}", language[f"STEALTH.{line.code}"])) == set(line.args)
    for value in line.args.values():
        if isinstance(value, Line):
            check_wording(value)
        else:
            assert str(value).isprintable()


def check_values(value, name=""):
    if is_dataclass(value):
        for field in fields(value):
            check_values(getattr(value, field.name), field.name)
    elif isinstance(value, dict | tuple | frozenset):
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            check_values(each, name)
    elif isinstance(value, float):
        assert isfinite(value) or (abs(value) == inf and name in MAY_BE_ENDLESS), name
    elif isinstance(value, str):
        value.encode()


def is_read(read, source):
    try:
        readings = read(source)
    except InputError as error:
        check_wording(error.line)
        return False
    for reading in readings:
        check_values(reading.scene)
        for line in reading.warnings:
            check_wording(line)
    return True


@pytest.mark.parametrize("make", [full_scene, old_scene])
def test_mutated_scenes_are_read_or_refused(make):
    rng = random.Random(3)
    assert {is_read(lambda each: [read_scene(each)], mutated(make, rng)) for _ in range(600)} == {True, False}


def test_mutated_universal_vtt_maps_are_read_or_refused():
    rng = random.Random(4)
    maps = (json.dumps(mutated(universal_vtt, rng)).encode() for _ in range(500))
    assert {is_read(read_scene_file, data) for data in maps} == {True, False}


def test_mutated_bytes_are_read_or_refused():
    rng = random.Random(5)
    outcomes = set()
    for _ in range(800):
        source = json.dumps(rng.choice([full_scene, old_scene, universal_vtt])(), ensure_ascii=False)
        data = bytearray(source.encode(rng.choice(["utf-8", "utf-8", "utf-16", "utf-32-be"])))
        start = rng.choice([0, rng.randrange(len(data))])
        data[start : start + rng.choice([0, 1, 4, 9999])] = rng.choice([rng.randbytes(2), b"", b"1", b"e999", b"}\n{"])
        outcomes.add(is_read(read_scene_file, bytes(data)))
    assert outcomes == {True, False}
