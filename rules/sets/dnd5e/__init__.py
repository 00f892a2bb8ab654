"""D&D 5e. `editions.py` lists the rules of 2014 and 2024, and those that the homebrew shares with them."""
