"""What the D&D 5e rule sets share: senses, the contest, hiding, searching, attacks and surprise."""
