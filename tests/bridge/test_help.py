import subprocess
import sys
from pkgutil import iter_modules

import pytest

from bridge.cli import commands, main
from rules.sets import RULE_SETS

ASK_FOR_HELP = """
import contextlib, sys
from bridge.cli import main
for words in (["--version"], ["--help"], *([command, "--help"] for command in sys.argv[1:])):
    with contextlib.suppress(SystemExit):
        main(words)
print(sorted({"numba", "numpy"} & sys.modules.keys()))
"""


def test_the_version_and_every_command_s_help_load_no_compiler():
    names = [file.name.replace("_", "-") for file in iter_modules(commands.__path__)]
    done = subprocess.run([sys.executable, "-c", ASK_FOR_HELP, *names], capture_output=True, encoding="utf-8")
    assert (done.stderr, done.stdout.count("usage:"), done.stdout.splitlines()[-1]) == ("", 1 + len(names), "[]")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_help_names_every_rule_set(capsys, monkeypatch, language):
    monkeypatch.setenv("COLUMNS", "200")
    with pytest.raises(SystemExit):
        main(["--language", language, "check", "--help"])
    shown = capsys.readouterr().out
    assert [name for name in RULE_SETS if name not in shown] == []
