"""What the commands that deal with the service's port share."""

from bridge.cli.terminal import Terminal
from bridge.errors import InputError
from rules.model.lines import Line, say


def port_number(text: str) -> int:
    """0 asks for any free port."""
    if not (text.isascii() and text.isdigit() and len(text) <= 5 and int(text) <= 65535):
        raise InputError(say("serve.bad-port", port=text))
    return int(text)


def tell_next_steps(terminal: Terminal, install: Line, pairing_words: str, dashboard_url: str) -> None:
    terminal.tell()
    for step in (install, say("serve.step-pair", code=pairing_words), say("serve.step-play")):
        terminal.tell(step, indent=2)
    terminal.tell()
    terminal.tell(say("serve.dashboard", url=dashboard_url))
    terminal.tell()
    terminal.tell(say("serve.keep-open"))
