"""Sight, sound, light and distance on a map. `space.Space` answers the questions; `parts` holds the values."""
