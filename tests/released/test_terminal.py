"""The released commands, their options, and the JSON of `check`."""

import json
import re

import pytest

from tests.released.replay import fixture, moments_of, pair_rows

CHECKS = fixture("terminal.json")
OPTIONS = CHECKS.pop("options")


@pytest.mark.parametrize("command", OPTIONS)
def test_a_command_has_the_options_that_it_had(command_line, command):
    assert set(re.findall(r"--[a-z-]+", command_line(*command.split(), "--help"))) >= set(OPTIONS[command])


@pytest.mark.parametrize("name", CHECKS)
def test_check_says_the_same_of_a_scene_that_was_exported_in_play(command_line, name):
    story = fixture(f"stories/{name}.json")
    scene, _ = list(moments_of(story))[CHECKS[name]["moment"]]
    printed = json.loads(command_line("check", "-", "--rules", story["rules"], "--json", stdin=scene))
    assert pair_rows(printed) == CHECKS[name]["pairs"]
    counts = {"name": "Story", "walls": len(scene["walls"]), "lights": 0, "tokens": len(scene["tokens"])}
    assert (printed["scene"].items() >= counts.items(), printed["warnings"]) == (True, [])
    assert all({"code", "text"} <= reason.keys() for pair in printed["pairs"] for reason in pair["reasons"])


def test_the_stored_pairing_is_listed_and_can_be_revoked(command_line):
    [pairing] = fixture("pairings.json")["pairings"]
    listed = command_line("pairings")
    assert all(pairing[field] in listed for field in ("id", "world", "origin"))
    command_line("pairings", "--revoke", pairing["id"])
    assert pairing["id"] not in command_line("pairings")
