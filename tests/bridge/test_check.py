import json
from pathlib import Path

import pytest

from bridge.cli import main
from tests.bridge.bazaar import bazaar, token

REAL_MAPS = Path(__file__).parents[3] / "shared" / "scenes"


@pytest.fixture
def check(tmp_path, capsys):
    def run(content, *arguments):
        file = tmp_path / "scene.json"
        file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        status = main(["--language", "en", "check", str(file), *arguments])
        return status, *capsys.readouterr()

    return run


def pair(report, observer, target):
    return next(each for each in report["pairs"] if (each["observer"], each["target"]) == (observer, target))


def verdict(report, observer, target="rogue"):
    found = pair(report, observer, target)
    return found["stealth"], found["perception"], found["state"]


@pytest.mark.parametrize(
    ("scene", "expected"),
    [
        (bazaar(guards=1), (16, 12, "unnoticed")),
        (bazaar(), (11, 12, "observed")),
        (bazaar(holdingBreath=True), (13, 12, "unnoticed")),
    ],
)
def test_the_bazaar_is_judged_from_a_file(check, scene, expected):
    status, output, errors = check(scene, "--json")
    assert (status, errors) == (0, "")
    assert verdict(json.loads(output), "west") == expected


def test_the_report_has_every_pair_both_ways_in_the_public_shape(command_line):
    scene = bazaar()
    scene["tokens"].append(token("ghost", 0, 0, -1) | {"hidden": True})
    status, output, _ = command_line("check", "-", "--json", stdin=scene)
    report = json.loads(output)
    assert status == 0
    assert report["scene"] == {"name": "Bazaar", "walls": 1, "lights": 0, "tokens": 10}
    assert len({(each["observer"], each["target"]) for each in report["pairs"]}) == len(report["pairs"]) == 9 * 8
    seen = pair(report, "rogue", "west")
    assert seen | {"reasons": None} == {
        **{"observer": "rogue", "target": "west", "sight": "clear", "light": "bright", "state": "observed"},
        **{"stealth": None, "perception": None, "reasons": None},
    }
    assert all(set(reason) == {"code", "text"} for reason in seen["reasons"])


def test_a_finding_has_not_yet_raised_anyone_s_alertness(check):
    scene = bazaar(guards=0)
    scene["tokens"][1:] = [token("goblin", 1, 5, -1, stats={"wis": -1})]
    assert verdict(json.loads(check(scene, "--json")[1]), "goblin") == (None, 9, "observed")


def test_another_rule_set_can_be_chosen(check):
    report = json.loads(check(bazaar(result=13), "--json", "--rules", "dnd5e-2014")[1])
    assert verdict(report, "west") == (13, 12, "unnoticed")


def test_a_report_is_judged_by_the_rules_and_rulings_that_it_names(check):
    scene = bazaar(result=12) | {"report": {"v": 1, "rules": "dnd5e-2014", "options": {"ties": "observer"}}}
    assert verdict(json.loads(check(scene, "--json")[1]), "west") == (12, 12, "observed")
    scene["report"]["options"] = {}
    assert verdict(json.loads(check(scene, "--json")[1]), "west") == (12, 12, "unnoticed")
    scene["tokens"][0]["flags"]["stealth-bridge"]["sneak"] = {}
    assert verdict(json.loads(check(scene, "--json", "--rules", "homebrew")[1]), "west") == (11, 12, "observed")


def test_typed_rulings_outrank_a_report_s_own_and_leave_its_others(check):
    scene = bazaar(result=12) | {"report": {"v": 1, "rules": "dnd5e-2014", "options": {"ties": "observer"}}}

    def state(*rulings):
        words = [word for ruling in rulings for word in ("--ruling", ruling)]
        return verdict(json.loads(check(scene, "--json", *words)[1]), "west")[2]

    assert state("ties=hider") == "unnoticed"
    assert state("hearingRange=5", "coverAtInitiative=true") == "observed"
    assert state("ties=hider", "ties=observer") == "observed"
    del scene["report"]["options"]
    assert (state(), state("ties=observer")) == ("unnoticed", "observed")


def test_a_typed_range_is_in_feet(check):
    scene = bazaar(guards=1) | {"environment": {"darknessLevel": 1}}  # the guard is 20 ft from the rogue
    for feet, state in ((25, "hidden"), (10, "unnoticed")):
        report = json.loads(check(scene, "--json", "--ruling", f"hearingRange={feet}")[1])
        assert pair(report, "rogue", "west")["state"] == state


@pytest.mark.parametrize(
    ("typed", "listed"),
    [
        ("hearing=60", "hearingRange, light, ties"),
        ("=60", "hearingRange, light, ties"),
        ("ties=rogue", "hider, observer"),
        ("ties", "hider, observer"),
        ("flankAngle=181", "from 0 to 180"),
        ("hearingRange=-1", "from 0 to 100000"),
        ("hearingRange=nan", "from 0 to 100000"),
        ("coverAtInitiative=maybe", "true, false"),
    ],
)
def test_a_bad_ruling_gets_one_line_that_lists_the_right_ones(check, typed, listed):
    status, output, errors = check(bazaar(), "--ruling", typed)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert listed in errors


def test_the_table_gives_names_and_reasons_and_no_name_steers_the_terminal(check):
    scene = bazaar()
    scene["tokens"][1]["name"] = "Стражник\x1b[2J\n{name}"
    _, output, _ = check(scene)
    [row] = [line for line in output.splitlines() if line.startswith("Стражник [2J {name}  Rogue")]
    assert "Stealth 11 (crowd 16, watched from both sides −5)" in row
    assert "\x1b" not in output


def test_russian_is_printed_whatever_the_console_s_code_page(command_line):
    _, output, _ = command_line("check", "-", stdin=bazaar(), LC_ALL="ru_RU.UTF-8", PYTHONIOENCODING="cp1252")
    assert "Скрытность 11 (толпа 16" in output


def test_every_scene_of_an_adventure_is_judged_or_the_one_that_is_named(check):
    adventure = {"name": "Heist", "scenes": [bazaar(), bazaar(guards=1) | {"_id": "dawn", "name": "At Dawn"}]}
    report = json.loads(check(adventure, "--json")[1])
    assert [report["scene"]["name"], report["otherScenes"][0]["scene"]["name"]] == ["Bazaar", "At Dawn"]
    assert verdict(json.loads(check(adventure, "--json", "--scene", "at dawn")[1]), "west")[0] == 16
    assert check(adventure, "--scene", "Dusk") == (2, "", "The file has no scene “Dusk”. It has: Bazaar, At Dawn.\n")


def test_a_malformed_wall_is_named_and_the_rest_is_judged(check):
    scene = bazaar()
    scene["walls"].append({"_id": "bent", "c": [1, 2]})
    status, output, errors = check(scene, "--json")
    assert (status, verdict(json.loads(output), "west")[0]) == (0, 11)
    assert "bent" in errors


@pytest.mark.parametrize("content", [b"", b"{", b"\x89PNG\r\n\x1a\n\0", b"[]", b"42", b'{"name": "Bob"}', b"[" * 9999])
def test_bad_input_gets_one_line_and_status_2(check, content):
    status, output, errors = check(content)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert "{" not in errors.replace('"{"', "")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["nowhere.json"], "no file nowhere.json"), (["."], "is a folder"), (["-", "--rules", "gurps"], "homebrew")],
)
def test_a_bad_argument_gets_one_line_that_names_it(capsys, arguments, cause):
    assert main(["check", *arguments, "--language", "en"]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line


@pytest.mark.skipif(not REAL_MAPS.is_dir(), reason="the folder of real maps is not beside this checkout")
def test_every_real_map_is_read(check):
    files = [file for file in REAL_MAPS.iterdir() if file.suffix != ".md"]
    assert files
    for file in files:
        status, output, _ = check(file.read_bytes(), "--json")
        counts = json.loads(output)["scene"]
        assert status == 0
        assert counts["walls"] + counts["tokens"] > 0, file.name


@pytest.mark.parametrize("found", [["west"], {"as_set": {"west": 1}}])
def test_a_scene_exported_in_play_remembers_a_finder_in_either_form(check, found):
    scene = bazaar(guards=1, id="one")
    memory = {"v": 1, "of": "rogue", "hiding": {"sneak": "one", "at": [550, 550, 0, None], "found": found}}
    scene["tokens"][0]["flags"]["stealth-bridge"]["memory"] = memory
    assert pair(json.loads(check(scene, "--json")[1]), "west", "rogue")["state"] == "observed"
