"""The one search for shortest ways, under sound, the heat map's route and a guard's walk.

A label is one way to one node. A node keeps each label that no other beats, so a longer way survives beside a shorter
one that has spent something, such as a closed door. A caller fills in the `draft`, and offers it.
"""

from math import inf

from rules.geometry.kernel.compiling import inner, shared
from rules.geometry.kernel.layouts import NOTHING, Row, Search

LABELS, WAITING = 0, 1  # in `Search.counts`

_SAME_COST = 1e-9


@inner
def draft(search: Search) -> Row:
    return search.labels[search.counts[LABELS]]


@inner
def is_beaten(search: Search, label: Row, own: int) -> bool:
    """Whether another way to a label's node is as good in every respect. `own` is its number, if it has one."""
    number = search.heads[label.node]
    while number != NOTHING:
        other = search.labels[number]
        is_alike = (other.layer == label.layer) & (other.spent & ~label.spent == 0) & (other.limit >= label.limit)
        if is_alike & (other.cost <= label.cost + _SAME_COST) & (number != own):
            return True
        number = other.rival
    return False


@inner
def _precedes(one: Row, other: Row) -> bool:
    return bool((one.rank < other.rank) | ((one.rank == other.rank) & (one.tie < other.tie)))


@shared
def offer(search: Search) -> bool:
    """Keep the draft, unless it is beaten or there is no room."""
    labels, heads, heap, counts = search
    number = counts[LABELS]
    label = labels[number]
    if number + 1 == len(labels) or is_beaten(search, label, number):
        return False
    label.rival, heads[label.node] = heads[label.node], number
    place = counts[WAITING]
    counts[LABELS], counts[WAITING] = number + 1, place + 1
    while place and _precedes(label, labels[heap[place - 1 >> 1]]):
        heap[place] = heap[place - 1 >> 1]
        place = place - 1 >> 1
    heap[place] = number
    return True


@shared
def take(search: Search) -> int:
    """The waiting label of the lowest rank that is not beaten; or NOTHING."""
    labels, _, heap, counts = search
    while counts[WAITING]:
        size = counts[WAITING] = counts[WAITING] - 1
        first, last = heap[0], heap[size]
        place, child = 0, 1
        while child < size:
            child += child + 1 < size and _precedes(labels[heap[child + 1]], labels[heap[child]])
            if not _precedes(labels[heap[child]], labels[last]):
                break
            heap[place], place, child = heap[child], child, 2 * child + 1
        heap[place] = last
        if not is_beaten(search, labels[first], first):
            return int(first)
    return NOTHING


@shared
def begin(search: Search, node: int, cost: float) -> None:
    """Drop the last search, and set out from a node."""
    labels, heads, _, counts = search
    for number in range(counts[LABELS]):
        heads[labels[number].node] = NOTHING
    counts[LABELS] = counts[WAITING] = 0
    label = labels[0]
    label.node, label.parent, label.spent = node, NOTHING, 0
    label.cost, label.rank, label.tie, label.layer, label.limit = cost, cost, 0.0, 0.0, inf
    offer(search)
