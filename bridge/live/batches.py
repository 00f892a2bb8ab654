"""Writes and requests that go to Foundry together, and how later ones merge into them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bridge.protocol.outgoing import AnyRequest, FlagEdit, Patch, VerdictsMessage, Write
from bridge.reading.fields import Document

Owner = str | None  # a token's id, or None for the scene


class Edit(NamedTuple):
    """A new value for a flag that people set too, and the values that it may replace."""

    was: tuple[object, ...]  # several after a failed batch, since its value may have been stored all the same
    value: object


@dataclass
class Entry:
    """The writes for one owner."""

    flags: Document = field(default_factory=dict)
    patches: dict[str, Patch] = field(default_factory=dict)  # for those of `flags` that are on their way in part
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

    def write(self, owner: Owner) -> Write:
        edits = [FlagEdit(key=key, was=was, value=edit.value) for key, edit in self.edits.items() for was in edit.was]
        return Write(
            token=owner,
            flags={key: value for key, value in self.flags.items() if key not in self.patches},
            patches=list(self.patches.values()),
            edits=edits,
            done=sorted(self.done),
        )


@dataclass
class Batch:
    """All that one `verdicts` message will hold."""

    entries: dict[Owner, Entry] = field(default_factory=dict)
    requests: list[AnyRequest] = field(default_factory=list)
    number: int = 0

    def entry(self, owner: Owner) -> Entry:
        if owner not in self.entries:
            self.entries[owner] = Entry()
        return self.entries[owner]

    def message(self, scene: str) -> VerdictsMessage:
        writes = [entry.write(owner) for owner, entry in self.entries.items()]
        return VerdictsMessage(scene=scene, batch=self.number, writes=writes, requests=self.requests)
