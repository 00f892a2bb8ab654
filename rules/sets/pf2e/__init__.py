"""Pathfinder 2e: initiative with hidden enemies, and the official stealth actions. `rule_set.py` lists its rules."""
