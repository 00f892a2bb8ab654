"""Any other sense on a sheet, such as spiritsense: it needs range and a line. Darkness sources stop it only in 5e."""

from rules.common.senses.sense import UNNAMED, Sense, along_a_line, through_any_darkness

FIFTH_EDITION = Sense(UNNAMED, reaches=along_a_line)
PATHFINDER = Sense(UNNAMED, reaches=through_any_darkness)
