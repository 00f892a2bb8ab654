"""Tells a GM what to do once the service is running."""

from bridge.cli.terminal import Terminal
from rules.model.lines import Line, say


def tell_next_steps(terminal: Terminal, install: Line, pairing_words: str, dashboard_url: str) -> None:
    terminal.tell()
    terminal.tell(say("serve.paired-before"))
    for step in (install, say("serve.step-pair", code=pairing_words), say("serve.step-play")):
        terminal.tell(step, indent=2)
    terminal.tell()
    terminal.tell(say("serve.dashboard", url=dashboard_url))
    terminal.tell()
    terminal.tell(say("serve.keep-open"))
