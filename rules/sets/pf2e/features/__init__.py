"""Feats and abilities, one file to each. Close kin share one."""
