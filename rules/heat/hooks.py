"""What a heat map asks of the rules, besides `TOTAL_NEEDED`."""

from collections.abc import Container

from rules.engine.parts import Question
from rules.engine.place import Place

# The observers whose notice does not count as being found in this place.
OVERLOOKED = Question[set[str], [Place]]()
# In combat: those who would find the token here whatever its total, given the enemies that know of it.
GIVEN_AWAY_IN_A_FIGHT = Question[set[str], [Place, Container[str]]]()
