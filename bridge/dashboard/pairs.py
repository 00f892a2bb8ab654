"""Who sees whom, as the rules have it."""

from collections.abc import Generator
from itertools import islice

from bridge.live.replies import encode
from bridge.protocol import Document
from rules.outcome import Explanation
from rules.scene import State, Token
from rules.surroundings import Surroundings
from rules.table import Table
from rules.watch import state_of

MOST_TARGETS = 12
MOST_OBSERVERS = 100
PAIRS_AT_ONCE = 5


def verdicts(table: Table, selected: str | None) -> Generator[None, None, Document]:
    """On the sneaking tokens and the selected one. Tokens may come and go wherever this yields."""
    targets = [token.id for token in table.sneaks()]
    if _on_table(table, selected) and selected and selected not in targets[:MOST_TARGETS]:
        targets = [selected, *(target for target in targets if target != selected)]
    cells: dict[str, Document] = {}
    is_cut = len(targets) > MOST_TARGETS
    for target_id in targets[:MOST_TARGETS]:
        observers = _observers(table, target_id)
        is_cut |= len(observers) > MOST_OBSERVERS
        waiting, column = iter(observers[:MOST_OBSERVERS]), cells.setdefault(target_id, {})
        while (some := list(islice(waiting, PAIRS_AT_ONCE))) and (target := _on_table(table, target_id)):
            place = Surroundings(table, target)
            for observer in filter(None, (_on_table(table, each) for each in some)):
                column[observer.id] = _cell(place, observer, table.rules.explain(place, observer))
            yield
    return {"targets": list(cells), "cells": cells, "isCut": is_cut}


def explanation(table: Table, observer_id: str, target_id: str) -> Document | None:
    observer, target = _on_table(table, observer_id), _on_table(table, target_id)
    if observer is None or target is None or observer is target:
        return None
    place = Surroundings(table, target)
    pair = table.rules.explain(place, observer)
    return _cell(place, observer, pair) | {
        "observer": observer_id,
        "target": target_id,
        "light": pair.light.name.lower(),
        "reasons": encode(pair.reasons),
        "canPin": target.sneak is not None and not observer.is_ally_of(target),
        "lines": [
            {"to": (line.x, line.y), "stoppedBy": line.stopped_by, "stoppedAt": line.stopped_at}
            for line in table.space.sight_lines(observer.body, target.body)
        ],
    }


def known_to(table: Table, observer_id: str) -> Generator[None, None, Document]:
    """One token's state on every other."""
    states = {}
    for target_id in list(table.tokens):
        observer, target = table.tokens.get(observer_id), table.tokens.get(target_id)
        if observer and target and observer is not target:
            states[target_id] = state_of(table, observer, target)
        yield
    return {"observer": observer_id, "states": states}


def is_in_reach(place: Surroundings, observer: Token) -> bool:
    """Where no sense reaches, a pair's two numbers decide nothing, and would only puzzle."""
    return place.table.rules.sense(place, observer, place.view_from(observer)) is not State.UNNOTICED


def _cell(place: Surroundings, observer: Token, pair: Explanation) -> Document:
    numbers = {"stealth": pair.stealth, "perception": pair.perception}
    return {"state": pair.state, **numbers, "isInReach": is_in_reach(place, observer)}


def _observers(table: Table, target_id: str) -> list[str]:
    """Those who know of it, then enemies before bystanders, and the nearest first."""
    target = _on_table(table, target_id)
    if target is None:
        return []
    others = [token for token in table.on_table() if token is not target and not token.is_ally_of(target)]
    here = complex(target.body.x, target.body.y)
    others.sort(key=lambda token: abs(complex(token.body.x, token.body.y) - here))
    aware = sighting.states if (sighting := table.sightings.get(target_id)) else {}
    others.sort(key=lambda token: (token.id not in aware, not token.is_enemy_of(target)))
    return [token.id for token in others]


def _on_table(table: Table, token_id: str | None) -> Token | None:
    token = table.tokens.get(token_id) if token_id else None
    return token if token and not token.off_table else None
