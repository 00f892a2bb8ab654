"""The rulings that a table can change. Ranges are in feet."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Rulings:
    hearing_range: float = 30
    light: Literal["actual", "perceived"] = "actual"
    ties: Literal["hider", "observer"] = "hider"
    flank_range: float = 60
    flank_angle: float = 120
    vigilance_floor: Literal["die", "total"] = "die"
    reroll: Literal["ask", "auto", "never"] = "ask"
    dash: Literal["exempt", "doubles"] = "exempt"
    cover_at_initiative: bool = False
