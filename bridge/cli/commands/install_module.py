"""`stealth-bridge install-module`: copy the module into Foundry's user data folder."""

from argparse import Namespace

from bridge.cli.terminal import Terminal
from bridge.installing import data_folder, install
from rules.model.lines import say


def run(arguments: Namespace, terminal: Terminal) -> int:
    data = data_folder(arguments.data_path)
    is_new = not data.exists()
    terminal.tell(say("install.done", path=str(install(data))))
    if is_new:
        terminal.tell(say("install.empty"))
    terminal.tell(say("install.next"))
    return 0
