"""Sneak Savant: a failure on a Sneak is a success. A critical failure stays."""

from rules.engine.parts import Feature
from rules.sets.pf2e.degrees import Degree
from rules.sets.pf2e.sneaking import SNEAK_DEGREE, Attempt, the_sneaker


def _lifted(degree: Degree, attempt: Attempt) -> Degree:
    return Degree.SUCCESS if degree is Degree.FAILURE else degree


FEATURE = Feature("sneak-savant", SNEAK_DEGREE.changed_by(_lifted, of=the_sneaker))
