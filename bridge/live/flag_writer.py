"""What a scene's flags hold, what they should hold, and the one batch of writes that is on its way."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bridge.reading.fields import Document

Owner = str | None  # a token's id, or None for the scene
LONGEST_RETRY_SECONDS = 30
# While Foundry rejects every write, only the latest cards are worth keeping.
MOST_WAITING_REQUESTS = 2_500
# The module gives up on a write long before this, and says so.
ACK_SECONDS = 90
DELETIONS_REMEMBERED = 100


class Edit(NamedTuple):
    was: tuple[object, ...]  # several after a failed batch, since its value may have been stored all the same
    value: object


@dataclass
class Entry:
    """The writes for one owner."""

    flags: Document = field(default_factory=dict)
    edits: dict[str, Edit] = field(default_factory=dict)
    done: set[str] = field(default_factory=set)
    is_in_doubt: bool = False  # an earlier try may have been stored, in part or whole

    def add_edit(self, key: str, edit: Edit) -> None:
        earlier = self.edits.get(key)
        if earlier and earlier.value in edit.was:
            is_new = self.is_in_doubt and earlier.value not in earlier.was
            edit = Edit((*earlier.was, earlier.value) if is_new else earlier.was, edit.value)
        self.edits[key] = edit

    def add(self, later: "Entry") -> None:
        self.flags |= later.flags
        self.done |= later.done
        self.is_in_doubt |= later.is_in_doubt
        for key, edit in later.edits.items():
            self.add_edit(key, edit)

    def edited(self, flags: Document) -> Document:
        """The flags as the module would leave them."""
        return flags | {key: edit.value for key, edit in self.edits.items() if flags.get(key) in edit.was}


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
            edits = [
                {"key": key, "was": was, "value": edit.value} for key, edit in entry.edits.items() for was in edit.was
            ]
            parts = {"flags": entry.flags, "edits": edits, "done": sorted(entry.done)}
            writes.append({"token": owner, **{name: part for name, part in parts.items() if part}})
        return writes


class FlagWriter:
    def __init__(self) -> None:
        self.stored: dict[Owner, Document] = {}  # as Foundry last reported or acknowledged them
        self._handled: dict[str, set[str]] = {}  # deeds that have been judged, and may still be stored
        self._deleted: dict[str, tuple[Entry, set[str]]] = {}  # what was left unfinished, in case of an undo
        self._waiting = Batch()
        self._in_flight: Batch | None = None
        self._seconds_in_flight = 0
        self._failures = 0
        self._pause_seconds = 0

    def report(self, owner: Owner, flags: object) -> Document:
        """Take note of an owner's flags, and give them back with our unfinished edits made."""
        self.stored[owner] = flags if isinstance(flags, dict) else {}
        if owner in self._deleted:
            self._waiting.entries[owner], self._handled[owner] = self._deleted.pop(owner)
        return self.current(owner)

    def current(self, owner: Owner) -> Document:
        flags = self.stored.get(owner, {})
        for batch in (self._in_flight, self._waiting):
            if batch and (entry := batch.entries.get(owner)) and entry.edits:
                flags = entry.edited(flags)
        return flags

    def latest(self, owner: Owner, key: str) -> object:
        """One of the service's own flags, as it will be once all is written."""
        for entry in reversed(self._unfinished(owner)):
            if key in entry.flags:
                return entry.flags[key]
        return self.stored[owner].get(key)

    def will_move(self, token: str) -> bool:
        requests = [*self._waiting.requests, *(self._in_flight.requests if self._in_flight else ())]
        return any(request["kind"] == "move" and request["token"] == token for request in requests)

    def new_deeds(self, token: str) -> list[tuple[str, object]]:
        handled = self._handled.get(token, ())
        return [(token, deed) for id, deed in self._deeds(token).items() if id not in handled]

    def settle_deeds(self, token: str) -> None:
        """The token's deeds have been judged. Each is deleted with the next batch."""
        self._handled.pop(token, None)
        if deeds := self._deeds(token).keys():
            self._handled[token] = set(deeds)
            going = {id for entry in self._unfinished(token) for id in entry.done}
            self._waiting.entry(token).done.update(deeds - going)

    def forget(self, token: str) -> None:
        if self.stored.pop(token, None) is None:
            return
        unfinished = Entry(is_in_doubt=True)
        for entry in self._unfinished(token):
            unfinished.add(entry)
        self._waiting.entries.pop(token, None)
        self._deleted[token] = unfinished, self._handled.pop(token, set())
        if len(self._deleted) > DELETIONS_REMEMBERED:
            del self._deleted[next(iter(self._deleted))]

    def want(self, owner: Owner, flags: Document) -> None:
        self._waiting.entry(owner).flags.update(flags)

    def edit(self, owner: Owner, key: str, value: object) -> None:
        edit = Edit((self.current(owner).get(key),), value)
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
            if not entry.is_in_doubt:
                entry.flags = {key: value for key, value in entry.flags.items() if stored.get(key) != value}
            if owner not in self.stored or not (entry.flags or entry.edits or entry.done):
                del batch.entries[owner]
        if not batch.entries and not batch.requests:
            return None
        batch.number, self._in_flight, self._seconds_in_flight = number, batch, 0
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

    def pass_second(self) -> bool:
        """Whether the batch on its way has just been given up for lost."""
        self._pause_seconds = max(0, self._pause_seconds - 1)
        self._seconds_in_flight += 1
        if self._in_flight is None or self._seconds_in_flight <= ACK_SECONDS:
            return False
        self._in_flight.requests = []  # they may have been carried out
        self.acknowledge(self._in_flight.number, ok=False)
        return True

    def _deeds(self, token: str) -> Document:
        deeds = self.stored.get(token, {}).get("deeds")
        return deeds if isinstance(deeds, dict) else {}

    def _unfinished(self, owner: Owner) -> list[Entry]:
        return [batch.entries[owner] for batch in (self._in_flight, self._waiting) if batch and owner in batch.entries]

    def _put_back(self, rejected: Batch) -> None:
        later, self._waiting = self._waiting, rejected
        for entry in rejected.entries.values():
            entry.is_in_doubt = True
        for owner, entry in later.entries.items():
            rejected.entry(owner).add(entry)
        self.request(later.requests)
