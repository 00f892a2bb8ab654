"""The 5e homebrew: alertness, Vigilance, passive Stealth from cover, held breath. `rule_set.py` lists its rules."""
