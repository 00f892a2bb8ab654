"""What waits for a decision of the GM's. The rule that has put a matter to the GM says whether it still stands."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.parts import Question
from rules.engine.queries import Queries
from rules.model.lines import Line
from rules.model.outcome import Button


@dataclass(frozen=True, slots=True)
class Matter:
    key: str  # the same for as long as it is the same decision, so that the GM can put it aside
    lines: Sequence[Line]
    buttons: Sequence[Button]


AWAITING = Question[list[Matter], [Queries]]()
