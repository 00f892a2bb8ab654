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


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["dmeo"], "Команды «dmeo» нет."),
        (["check"], "Не хватает: FILE."),
        (["demo", "--fast"], "Не понято: --fast."),
        (["serve", "--port"], "После --port нужно значение."),
    ],
)
def test_a_wrong_command_is_explained_in_the_users_language(capsys, words, said):
    assert main(["--language", "ru", *words]) == 2
    assert capsys.readouterr().err.startswith(said)


def test_the_russian_help_has_no_english_headings(capsys):
    with pytest.raises(SystemExit):
        main(["--language", "ru", "--help"])
    shown = capsys.readouterr().out
    assert [words for words in ("usage", "positional", "options", "show ") if words in shown] == []
