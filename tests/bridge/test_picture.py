import json
import re
from xml.etree import ElementTree

import pytest

from bridge.cli import main

NAME = "<script>Rogue & co\x07"


@pytest.fixture
def scene(tmp_path):
    """A rogue stands by a torch in a guard's plain view. A cook is behind a wall."""
    sneak = {"stealth-bridge": {"sneak": {"result": 25}}}
    document = {
        "name": "Yard",
        "walls": [{"c": [0, 500, 1000, 500]}, {"c": [1000, 500, 1100, 500], "door": 1}],
        "lights": [{"x": 150, "y": 150, "config": {"bright": 10, "dim": 15}}],
        "tokens": [
            {"_id": "rogue", "name": NAME, "x": 100, "y": 100, "disposition": 1, "flags": sneak},
            {"_id": "guard", "name": "Guard", "x": 800, "y": 100, "disposition": -1},
            {"_id": "cook", "name": "Cook", "x": 100, "y": 900, "disposition": -1},
        ],
    }
    path = tmp_path / "scene.json"
    path.write_text(json.dumps(document), encoding="utf-8")
    return path


def picture(scene, language="en"):
    out = scene.with_name("out.svg")
    assert main(["--language", language, "check", str(scene), "--json", "--picture", str(out)]) == 0
    return ElementTree.parse(out).getroot()


def texts(svg):
    return [text.text for text in svg.findall("{*}text")]


def test_the_picture_has_an_arrow_for_each_finding_and_lists_the_verdicts(scene, capsys):
    svg = picture(scene)
    assert json.loads(capsys.readouterr().out)["scene"]["tokens"] == 3
    kinds = [path.get("class") for path in svg.findall("{*}path") if path.get("class") not in (None, "legend")]
    assert kinds == ["dark", "dim", "bright", "wall", "door", "observed"]
    name = "<script>Rogue & co "
    assert texts(svg)[-9:] == ["Guard", name, "observed", "25", "10", "Cook", name, "unnoticed", "no contact"]
    assert svg.find(".//{*}script") is None


def test_the_bright_area_is_the_torchs_circle(scene):
    svg = picture(scene)

    def dots(light):
        return sum(map(int, re.findall(r"h(\d+)v", svg.find(f"{{*}}path[@class='{light}']").get("d"))))

    # The picture runs from a space beyond the leftmost wall to a space beyond the door, and so too downwards.
    share = dots("bright") / sum(map(dots, ("bright", "dim", "dark")))
    circle, above_the_top = 3.1416 * 200**2, 9066
    assert share == pytest.approx((circle - above_the_top) / (1300 * 1100), rel=0.02)


def test_the_picture_is_worded_in_the_chosen_language(scene):
    assert {"Скрытность", "незамеченный", "дверь"} <= set(texts(picture(scene, "ru")))


@pytest.mark.parametrize("parts", [{"walls": []}, {"walls": [{"c": [-9e6, 0, 9e6, 0]}]}], ids=["empty", "vast"])
def test_a_scene_of_any_size_can_be_drawn(scene, parts):
    scene.write_text(json.dumps({"name": "Plain"} | parts), encoding="utf-8")
    assert texts(picture(scene))[0] == "Plain"


@pytest.mark.parametrize(("out", "cause"), [("nowhere/out.svg", "cannot be saved"), ("scene.json", "scene's own file")])
def test_a_picture_that_cannot_be_saved_gets_one_line_and_the_scene_is_kept(scene, capsys, out, cause):
    before = scene.read_bytes()
    assert main(["--language", "en", "check", str(scene), "--picture", str(scene.parent / out)]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
    assert scene.read_bytes() == before
