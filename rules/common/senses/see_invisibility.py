"""See Invisibility: the eyes see an invisible or ethereal creature wherever they would see another."""

from rules.common.senses.sense import Sense

SENSE = Sense("see-invisibility", sees_invisible=True, sees_ethereal=True)
