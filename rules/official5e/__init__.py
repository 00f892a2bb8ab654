"""D&D 5e by the book: no alertness, no passive Stealth, no flat bonus for special senses."""

from collections.abc import Mapping

from rules.cover import GOOD
from rules.creatures import is_asleep
from rules.fifth_edition.base import FifthEdition
from rules.fifth_edition.contest import Standoff, Terms, mode_terms, ordinary_passive, total
from rules.geometry.parts import Brightness, Sound
from rules.model.lines import say
from rules.model.scene import State, Token
from rules.table import Table

HIDE_DC_2024 = 15


class Rules2014(FifthEdition):
    name = "dnd5e-2014"

    def perception(self, standoff: Standoff) -> Terms:
        """By whichever sense serves best: dim light hampers only the eyes, and a closed door only ears and nose."""
        observer, contact = standoff.observer, standoff.contact
        stats, muffled = observer.stats, standoff.view.sound == Sound.MUFFLED
        ways = []  # advantage, disadvantage
        if contact.by_eye:
            ways.append(("sight" in stats.keen, contact.light is Brightness.DIM))
        if contact.hears:
            ways.append(("hearing" in stats.keen, muffled or is_asleep(observer)))
        ways += [("smell" in stats.keen, muffled) if sense == "scent" else (False, False) for sense in contact.special]
        modes = [mode_terms(stats, advantage=helped, disadvantage=hampered) for helped, hampered in ways]
        best = max(modes, key=total, default=mode_terms(stats, advantage=False, disadvantage=False))
        return [("passive", ordinary_passive(stats)), *best]

    def stealth(self, standoff: Standoff) -> Terms | None:
        sneak = standoff.place.token.sneak
        return None if sneak is None or sneak.result is None else [("rolled", sneak.result)]

    def is_exposed(self, standoff: Standoff) -> bool:
        return standoff.cover is None and standoff.contact.light is Brightness.BRIGHT


class Rules2024(Rules2014):
    name = "dnd5e-2024"

    def stealth(self, standoff: Standoff) -> Terms | None:
        rolled = super().stealth(standoff)
        return rolled if rolled and total(rolled) >= HIDE_DC_2024 else None

    def is_exposed(self, standoff: Standoff) -> bool:
        """Dim light and half cover are not enough."""
        return standoff.cover is None or standoff.cover.value < GOOD

    def roll_needed(self, standoff: Standoff, stealth: int) -> float:
        return max(stealth, HIDE_DC_2024)

    def ties_go_to_observer(self, table: Table) -> bool:
        """The total is a DC, and meeting a DC succeeds."""
        return True

    def on_hide(self, table: Table, token: Token, located_by: Mapping[str, State]) -> None:
        super().on_hide(table, token, located_by)
        if token.sneak and token.sneak.result is not None and token.sneak.result < HIDE_DC_2024:
            if token.is_player_character:
                table.journal.tell_players(token.id, say("card.missed-dc", names=token.name, dc=HIDE_DC_2024))
            else:
                table.journal.list_for_gm("card.missed-dc", token.name, dc=HIDE_DC_2024)
