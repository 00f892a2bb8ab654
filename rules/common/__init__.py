"""Rules that the rule sets share. `every_set.py` lists those that all of them have."""
