"""What a scene's flags hold, what they should hold, and the one batch of writes that is on its way."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bridge.protocol import Document

Owner = str | None  # a token's id, or None for the scene
LONGEST_RETRY_SECONDS = 30
# While Foundry rejects every write, only the latest cards are worth keeping.
MOST_WAITING_REQUESTS = 2_500


class Edit(NamedTuple):
    was: object
    value: object


@dataclass
class Entry:
    """The writes for one owner."""

    flags: Document = field(default_factory=dict)
    edits: dict[str, Edit] = field(default_factory=dict)
    done: set[str] = field(default_factory=set)

    def add_edit(self, key: str, edit: Edit) -> None:
        earlier = self.edits.get(key)
        self.edits[key] = Edit(earlier.was, edit.value) if earlier and earlier.value == edit.was else edit

    def edited(self, flags: Document) -> Document:
        """The flags as the module would leave them."""
        return flags | {key: edit.value for key, edit in self.edits.items() if flags.get(key) == edit.was}


@dataclass
class Batch:
    entries: dict[Owner, Entry] = field(default_factory=dict)
    requests: list[Document] = field(default_factory=list)
    number: int = 0

    def entry(self, owner: Owner) -> Entry:
        if owner not in self.entries:
            self.entries[owner] = Entry()
        return self.entries[owner]

    def writes(self) -> list[Document]:
        writes = []
        for owner, entry in self.entries.items():
            edits = [{"key": key, "was": was, "value": value} for key, (was, value) in entry.edits.items()]
            parts = {"flags": entry.flags, "edits": edits, "done": sorted(entry.done)}
            writes.append({"token": owner, **{name: part for name, part in parts.items() if part}})
        return writes


class Ledger:
    def __init__(self) -> None:
        self.stored: dict[Owner, Document] = {}  # as Foundry last reported or acknowledged them
        self._handled: dict[str, set[str]] = {}  # deeds that have been judged, and may still be stored
        self._waiting = Batch()
        self._in_flight: Batch | None = None
        self._failures = 0
        self._pause_seconds = 0

    def report(self, owner: Owner, flags: object) -> Document:
        """Take note of an owner's flags, and give them back with our unfinished edits made."""
        self.stored[owner] = flags if isinstance(flags, dict) else {}
        return self.current(owner)

    def current(self, owner: Owner) -> Document:
        flags = self.stored.get(owner, {})
        for batch in (self._in_flight, self._waiting):
            if batch and (entry := batch.entries.get(owner)) and entry.edits:
                flags = entry.edited(flags)
        return flags

    def take_deeds(self, token: str) -> list[tuple[str, object]]:
        """The token's deeds that have not been handed out yet. Each is deleted with the next batch."""
        deeds, handled = self.stored[token].get("deeds"), self._handled.pop(token, set())
        if not isinstance(deeds, dict) or not deeds:
            return []
        self._handled[token] = set(deeds)
        new = [deed for deed in deeds if deed not in handled]
        self._waiting.entry(token).done.update(new)
        return [(token, deeds[deed]) for deed in new]

    def forget(self, token: str) -> None:
        self.stored.pop(token, None)
        self._handled.pop(token, None)
        self._waiting.entries.pop(token, None)

    def want(self, owner: Owner, flags: Document) -> None:
        self._waiting.entry(owner).flags.update(flags)

    def edit(self, owner: Owner, key: str, value: object) -> None:
        edit = Edit(self.current(owner).get(key), value)
        self._waiting.entry(owner).add_edit(key, edit)

    def request(self, requests: list[Document]) -> None:
        self._waiting.requests += requests
        del self._waiting.requests[:-MOST_WAITING_REQUESTS]

    def next_batch(self, number: int) -> Batch | None:
        """What differs from the stored flags, unless a batch is on its way or was just rejected."""
        if self._in_flight or self._pause_seconds:
            return None
        batch, self._waiting = self._waiting, Batch()
        for owner, entry in list(batch.entries.items()):
            stored = self.stored.get(owner, {})
            entry.flags = {key: value for key, value in entry.flags.items() if stored.get(key) != value}
            if owner not in self.stored or not (entry.flags or entry.edits or entry.done):
                del batch.entries[owner]
        if not batch.entries and not batch.requests:
            return None
        batch.number, self._in_flight = number, batch
        return batch

    def acknowledge(self, number: int, *, ok: bool) -> None:
        batch = self._in_flight
        if batch is None or batch.number != number:
            return
        self._in_flight = None
        if ok:
            self._failures = 0
            for owner, entry in batch.entries.items():
                if owner in self.stored:
                    self.stored[owner] = entry.edited(self.stored[owner]) | entry.flags
        else:
            self._pause_seconds = min(2**self._failures, LONGEST_RETRY_SECONDS)
            self._failures = min(self._failures + 1, LONGEST_RETRY_SECONDS)
            self._put_back(batch)

    def pass_second(self) -> None:
        self._pause_seconds = max(0, self._pause_seconds - 1)

    def _put_back(self, rejected: Batch) -> None:
        later, self._waiting = self._waiting, rejected
        for owner, entry in later.entries.items():
            merged = rejected.entry(owner)
            merged.flags |= entry.flags
            merged.done |= entry.done
            for key, edit in entry.edits.items():
                merged.add_edit(key, edit)
        self.request(later.requests)
