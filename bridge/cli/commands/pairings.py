"""`stealth-bridge pairings`: list the paired browsers, or revoke them."""

from argparse import Namespace

from bridge.cli.terminal import Terminal
from bridge.errors import InputError
from bridge.pairing import Pairings, home_folder
from rules.model.lines import Word, say


def run(arguments: Namespace, terminal: Terminal) -> int:
    pairings = Pairings(home_folder())
    known = pairings.all()
    if arguments.revoke is not None:
        ids = {pairing.id for pairing in known if arguments.revoke in (pairing.id, "all")}
        if not ids and arguments.revoke != "all":
            raise InputError(say("pairings.unknown", id=arguments.revoke))
        pairings.revoke(ids)
        terminal.tell(say("pairings.revoked", count=len(ids)))
    elif known:
        rows: list[list[Word]] = [[say(f"pairings.{column}") for column in ("id", "world", "origin", "created")]]
        rows += [[each.id, each.world, each.origin, f"{each.created.astimezone():%Y-%m-%d %H:%M}"] for each in known]
        terminal.table(rows)
    else:
        terminal.tell(say("pairings.none"))
    return 0
