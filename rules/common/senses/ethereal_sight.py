"""Ethereal Sight: the eyes see an ethereal creature wherever they would see another."""

from rules.common.senses.sense import Sense

SENSE = Sense("ethereal-sight", sees_ethereal=True)
