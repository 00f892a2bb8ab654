"""Clues, traps and secret doors. Each rule set says who finds them; what follows from that is the same in all."""
