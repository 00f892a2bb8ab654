"""Feats and abilities, one file to each."""
