"""Asks the released command line what it offers, and what it makes of the stories' scenes."""

import json
import re
import subprocess
import sys

from replay import moments_of, pair_rows, state_of


def _run(*arguments, stdin=""):
    command = [sys.executable, "-m", "bridge", "--language", "en", *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, check=True).stdout


def record_options():
    commands = re.search(r"\{(check[^}]*)\}", _run("--help"))[1].split(",")
    return {name: sorted(set(re.findall(r"--[a-z-]+", _run(*name.split(), "--help")))) for name in ["", *commands]}


def record_check(story):
    """Of the last moment at which the most is remembered."""
    scenes = [scene for scene, _ in moments_of(story)]
    number = max(range(len(scenes)), key=lambda each: (len(json.dumps(state_of(scenes[each]))), each))
    printed = _run("check", "-", "--rules", story["rules"], "--json", stdin=json.dumps(scenes[number]))
    return {"moment": number, "pairs": pair_rows(json.loads(printed))}
