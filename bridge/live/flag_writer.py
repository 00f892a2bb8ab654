"""What a scene's flags hold, what they should hold, and the one batch of writes that is on its way."""

from bridge.live.batches import Batch, Edit, Entry, Owner
from bridge.live.keyed_sets import with_keyed_sets, with_listed_sets
from bridge.live.patches import patch_between
from bridge.protocol.outgoing import AnyRequest, MoveRequest
from bridge.reading.fields import Document

LONGEST_RETRY_SECONDS = 30
# While Foundry rejects every write, only the latest cards are worth keeping.
MOST_WAITING_REQUESTS = 2_500
# The module gives up on a write long before this, and says so.
ACK_SECONDS = 90
DELETIONS_REMEMBERED = 100


class FlagWriter:
    """Writes one scene's flags. `may_patch` says that the module takes partial writes."""

    def __init__(self, *, may_patch: bool) -> None:
        self._may_patch = may_patch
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
        before = self.stored.get(owner, {})
        self.stored[owner] = flags if isinstance(flags, dict) else {}
        if owner in self._deleted:
            self._waiting.entries[owner], self._handled[owner] = self._deleted.pop(owner)
        if self._may_patch:
            self._doubt_raced_writes(owner, before)
        return self.current(owner)

    @property
    def is_settled(self) -> bool:
        """Whether the passing of time changes nothing here."""
        return not (self._in_flight or self._pause_seconds)

    @property
    def has_waiting(self) -> bool:
        return bool(self._waiting.entries or self._waiting.requests)

    def current(self, owner: Owner) -> Document:
        flags = self.stored.get(owner, {})
        for batch in (self._in_flight, self._waiting):
            if batch and (entry := batch.entries.get(owner)) and entry.edits:
                flags = entry.edited(flags)
        return flags

    def memory(self, owner: Owner) -> object:
        """The `memory` flag, as it will be once all is written."""
        flags = self.stored[owner].copy()
        for entry in self._unfinished(owner):
            flags |= entry.flags
        return with_listed_sets(flags.get("memory"))

    def will_move(self, token: str) -> bool:
        """Whether a request to move the token has yet to be acknowledged."""
        requests = [*self._waiting.requests, *(self._in_flight.requests if self._in_flight else ())]
        return any(isinstance(request, MoveRequest) and request.token == token for request in requests)

    def new_deeds(self, token: str) -> list[tuple[str, object]]:
        """The token's stored deeds that have not been judged."""
        handled = self._handled.get(token, ())
        return [(token, deed) for id, deed in self._deeds(token).items() if id not in handled]

    def settle_deeds(self, token: str) -> None:
        """Notes that the token's deeds have been judged. Each is deleted with the next batch."""
        self._handled.pop(token, None)
        if deeds := self._deeds(token).keys():
            self._handled[token] = set(deeds)
            going = {id for entry in self._unfinished(token) for id in entry.done}
            self._waiting.entry(token).done.update(deeds - going)

    def forget(self, token: str) -> None:
        """Notes that a token is deleted. Its unfinished writes are kept, in case that is undone."""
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
        """Set the service's own flags. Those that Foundry already holds will not be written."""
        if self._may_patch and (memory := flags.get("memory")):
            flags = flags | {"memory": with_keyed_sets(memory)}
        self._waiting.entry(owner).flags.update(flags)

    def edit(self, owner: Owner, key: str, value: object) -> None:
        """Changes a flag that people set too, provided that it still holds what it holds at present."""
        edit = Edit((self.current(owner).get(key),), value)
        self._waiting.entry(owner).add_edit(key, edit)

    def request(self, requests: list[AnyRequest]) -> None:
        self._waiting.requests += requests
        del self._waiting.requests[:-MOST_WAITING_REQUESTS]

    def next_batch(self, number: int) -> Batch | None:
        """What differs from the stored flags, unless a batch is on its way or was just rejected."""
        if self._in_flight or self._pause_seconds:
            return None
        batch, self._waiting = self._waiting, Batch()
        for owner, entry in list(batch.entries.items()):
            entry.patches = {}
            if owner in self.stored and not entry.is_in_doubt:
                self._pare_down(owner, entry)
            if owner not in self.stored or not (entry.flags or entry.edits or entry.done):
                del batch.entries[owner]
        if not batch.entries and not batch.requests:
            return None
        batch.number, self._in_flight, self._seconds_in_flight = number, batch, 0
        return batch

    def acknowledge(self, number: int, *, ok: bool) -> None:
        """Takes the module's answer to a batch. A rejected one is sent again after a pause."""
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
        """Lets a second pass, and says whether the batch on its way has just been given up for lost."""
        self._pause_seconds = max(0, self._pause_seconds - 1)
        self._seconds_in_flight += 1
        if self._in_flight is None or self._seconds_in_flight <= ACK_SECONDS:
            return False
        self._in_flight.requests = []  # they may have been carried out
        self.acknowledge(self._in_flight.number, ok=False)
        return True

    def _pare_down(self, owner: Owner, entry: Entry) -> None:
        stored = self.stored[owner]
        for key, value in list(entry.flags.items()):
            if (old := stored.get(key)) == value:
                del entry.flags[key]
            elif self._may_patch and owner is not None and (patch := patch_between(key, old, value)):
                entry.patches[key] = patch

    def _doubt_raced_writes(self, owner: Owner, before: Document) -> None:
        """Writes a flag again, whole, that somebody else has changed while ours was on its way.

        Nobody knows which landed first, and a patch mends nothing that it does not name.
        """
        sent = self._in_flight.entries.get(owner) if self._in_flight else None
        for key, value in sent.flags.items() if sent else ():
            if self.stored[owner].get(key) not in (before.get(key), value):
                entry = self._waiting.entry(owner)
                entry.flags.setdefault(key, value)
                entry.is_in_doubt = True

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
